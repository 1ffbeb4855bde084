// Package collector spends some memory on a quicker first answer: collecting
// garbage takes about a sixth of the time to read a large draft.
package collector

import (
	"runtime"
	"runtime/debug"
	"sync"
	"time"
)

const (
	firstPercent = 400 // lets a draft of 200 KB open with no collection at all
	laterPercent = 200 // keeps the peak down for a larger one
	longest      = 150 * time.Millisecond
)

var state struct {
	sync.Mutex
	putOff bool
	usual  int
}

// PutOff collects seldom, for a short while or until Settle.
func PutOff() {
	state.Lock()
	defer state.Unlock()
	state.putOff, state.usual = true, debug.SetGCPercent(firstPercent)
	runtime.AddCleanup(new(*int), lowerTo, laterPercent) // the first collection finds this unused
	time.AfterFunc(longest, resume)
}

func lowerTo(percent int) {
	state.Lock()
	defer state.Unlock()
	if state.putOff {
		debug.SetGCPercent(percent)
	}
}

func resume() {
	state.Lock()
	defer state.Unlock()
	if state.putOff {
		state.putOff = false
		debug.SetGCPercent(state.usual)
	}
}

// Settle is for a program that stays open after its first answer. It collects
// as usual from now on, and gives back the memory that only opening needed.
func Settle() {
	resume()
	go debug.FreeOSMemory()
}
