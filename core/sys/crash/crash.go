// Package crash carries a panic from a goroutine to whoever waits for its work.
// Left where it is, a panic ends the program before the screen can give the
// terminal back.
package crash

import (
	"fmt"
	"runtime/debug"
	"sync/atomic"
)

// Relay holds the first panic of some goroutines. Its zero value is ready.
type Relay struct{ caught atomic.Pointer[string] }

// Catch is deferred by each goroutine, and must run before it is known to be done.
func (r *Relay) Catch() {
	if value := recover(); value != nil {
		r.caught.CompareAndSwap(nil, new(fmt.Sprintf("%v\n\n%s", value, debug.Stack())))
	}
}

// Raise panics if any of them did, with the stack that it had.
func (r *Relay) Raise() {
	if caught := r.caught.Load(); caught != nil {
		panic(*caught)
	}
}

// Meanwhile starts some work on another core, and gives the wait for its result.
func Meanwhile[T any](work func() T) func() T {
	var relay Relay
	var result T
	done := make(chan struct{})
	go func() {
		defer close(done)
		defer relay.Catch()
		result = work()
	}()
	return func() T {
		<-done
		relay.Raise()
		return result
	}
}
