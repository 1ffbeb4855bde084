package crash_test

import (
	"strings"
	"sync"
	"testing"

	"redline/core/sys/crash"
)

func TestAPanicReachesTheWaiterWithItsStack(t *testing.T) {
	var relay crash.Relay
	work := func(fault any) {
		var running sync.WaitGroup
		running.Go(func() {
			defer relay.Catch()
			if fault != nil {
				panic(fault)
			}
		})
		running.Wait()
	}
	work(nil)
	relay.Raise()
	work("the first")
	work("the second")
	defer func() {
		if said, _ := recover().(string); !strings.HasPrefix(said, "the first") || !strings.Contains(said, "crash_test.go") {
			t.Errorf("the waiter got %q", said)
		}
	}()
	relay.Raise()
}

func TestMeanwhileGivesTheResultOrThePanic(t *testing.T) {
	if got := crash.Meanwhile(func() int { return 7 })(); got != 7 {
		t.Errorf("got %d", got)
	}
	wait := crash.Meanwhile(func() int { panic("broken") })
	defer func() {
		if said, _ := recover().(string); !strings.HasPrefix(said, "broken") {
			t.Errorf("the waiter got %q", said)
		}
	}()
	wait()
}
