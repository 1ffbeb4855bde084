package launch

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"redline/core/session/store"
)

// Waiter is a terminal that has offered to show every review. A state folder has one at most.
type Waiter struct {
	screens string
	lock    *flock.Flock
}

func waiterLock(screens string) *flock.Flock { return flock.New(filepath.Join(screens, "waiter")) }

// NewWaiter has reviews come to the caller from now until Close.
func NewWaiter(ctx context.Context, stateDir string) (*Waiter, error) {
	state, err := store.Dir(stateDir)
	if err != nil {
		return nil, err
	}
	w := &Waiter{screens: screens(state), lock: waiterLock(screens(state))}
	if err := os.MkdirAll(w.screens, 0o700); err != nil {
		return nil, err
	}
	// An asker holds the lock for a moment, to see whether anyone waits.
	ctx, stop := context.WithTimeout(ctx, 20*pollTime)
	defer stop()
	_, err = w.lock.TryLockContext(ctx, pollTime)
	if errors.Is(err, context.DeadlineExceeded) {
		return nil, errors.New("redline wait is already running in another terminal; use that one, or quit it first")
	}
	return w, err
}

// Close tells those who are still in line that nobody waits.
func (w *Waiter) Close() error { return w.lock.Close() }

// Next waits for a review, and gives the oldest one's folder for Attend.
func (w *Waiter) Next(ctx context.Context) (string, error) {
	for {
		entries, err := os.ReadDir(w.screens)
		if err != nil {
			return "", err
		}
		for _, entry := range entries {
			r := round(filepath.Join(w.screens, entry.Name()))
			if os.Remove(r.offer()) != nil {
				continue
			}
			if isHeld(r.askerLock()) {
				return string(r), nil
			}
			r.remove()
		}
		if err := pause(ctx); err != nil {
			return "", err
		}
	}
}

// awaitTurn returns once the screen has started. The waiter may be busy with another for any time.
func (r round) awaitTurn(ctx context.Context) error {
	for {
		waiting := isHeld(waiterLock(filepath.Dir(string(r))))
		if r.hasStarted() {
			return nil
		}
		if !waiting {
			return errors.New("redline wait ended before it came to this review")
		}
		if err := pause(ctx); err != nil {
			return err
		}
	}
}

func pause(ctx context.Context) error {
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(4 * pollTime):
		return nil
	}
}
