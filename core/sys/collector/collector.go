// Package collector spends some memory on a quicker first answer: collecting
// garbage takes about a sixth of the time to read a large draft.
package collector

import (
	"runtime/debug"
	"sync"
	"time"
)

const (
	relaxedPercent = 400
	longest        = 150 * time.Millisecond
)

var resume = func() {}

// PutOff collects seldom, for a short while or until Settle. Call it before starting any goroutine.
func PutOff() {
	usual := debug.SetGCPercent(relaxedPercent)
	resume = sync.OnceFunc(func() { debug.SetGCPercent(usual) })
	time.AfterFunc(longest, resume)
}

// Settle is for a program that stays open after its first answer. It collects
// as usual from now on, and gives back the memory that only opening needed.
func Settle() {
	resume()
	go debug.FreeOSMemory()
}
