// Package collector spends some memory on a quicker first answer: collecting
// garbage takes about a sixth of the time to read a large draft.
package collector

import (
	"runtime/debug"
	"sync"
	"time"
)

const (
	relaxedPercent = 300
	longest        = 150 * time.Millisecond
)

var resume = func() {}

// PutOff collects seldom, for a short while or until Resume. Call it before starting any goroutine.
func PutOff() {
	usual := debug.SetGCPercent(relaxedPercent)
	resume = sync.OnceFunc(func() { debug.SetGCPercent(usual) })
	time.AfterFunc(longest, resume)
}

// Resume says that the first answer is out.
func Resume() { resume() }
