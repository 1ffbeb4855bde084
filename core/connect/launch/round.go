package launch

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"time"

	"github.com/gofrs/flock"

	"redline/core/doc/text"
)

// AttendCommand is the subcommand of "redline hook" that must call Attend.
const AttendCommand = "attend"

const pollTime = 25 * time.Millisecond

// round is the folder through which the asking program and the screen's attendant
// meet. Neither is the other's child, so each holds a lock, which the system drops
// however that side ends. Each showing has a new folder, so that an earlier result
// can never answer a later request.
type round string

func (r round) file(name string) string  { return filepath.Join(string(r), name) }
func (r round) job() string              { return r.file("job.json") }
func (r round) result() string           { return r.file("result.json") }
func (r round) offer() string            { return r.file("offer") }  // for redline wait to take
func (r round) log() string              { return r.file("stderr") } // made once the screen's lock is held
func (r round) launcherLog() string      { return r.file("launcher") }
func (r round) askerLock() *flock.Flock  { return flock.New(r.file("asker")) }
func (r round) screenLock() *flock.Flock { return flock.New(r.file("screen")) }
func (r round) remove()                  { _ = os.RemoveAll(string(r)) } // what is left does no harm

func (r round) hasStarted() bool {
	_, err := os.Stat(r.log())
	return err == nil
}

// screens is the folder of all rounds.
func screens(state string) string { return filepath.Join(state, "screens") }

// newRound gives the round with the asker's lock held. Names sort in the order of asking.
func newRound(state string) (round, *flock.Flock, error) {
	if err := os.MkdirAll(screens(state), 0o700); err != nil {
		return "", nil, err
	}
	dir, err := os.MkdirTemp(screens(state), fmt.Sprintf("%d-", time.Now().UnixNano()))
	if err != nil {
		return "", nil, err
	}
	asking := round(dir).askerLock()
	return round(dir), asking, asking.Lock()
}

// isHeld takes the lock as a reader, so that two who ask do not see each other.
func isHeld(lock *flock.Flock) bool {
	defer lock.Close()
	free, err := lock.TryRLock()
	return err == nil && !free
}

// job is the screen to run.
type job struct {
	Args, Env []string
	Dir       string
}

// Attend runs the screen of a round on this terminal. It closes the screen when
// ctx ends or the asker goes away, since nobody would then hear the decision.
func Attend(ctx context.Context, dir string) error {
	r := round(dir)
	var j job
	encoded, _ := os.ReadFile(r.job()) // it is gone if the asker has given up
	if json.Unmarshal(encoded, &j) != nil || len(j.Args) == 0 {
		return errors.New("no agent is waiting for this review")
	}
	showing := r.screenLock()
	defer showing.Close()
	if err := showing.Lock(); err != nil {
		return err
	}
	log, err := os.Create(r.log())
	if err != nil {
		return err
	}
	defer log.Close()
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	go func() {
		asker := r.askerLock()
		_, _ = asker.TryRLockContext(ctx, 10*pollTime) // any end of the wait closes the screen
		_ = asker.Close()
		stop()
	}()
	j.run(ctx, log)
	if !isHeld(r.askerLock()) {
		r.remove() // a killed asker could not
	}
	return nil
}

func (j job) run(ctx context.Context, log *os.File) {
	screen := exec.CommandContext(ctx, j.Args[0], j.Args[1:]...)
	if text.IsFolder(j.Dir) {
		screen.Dir = j.Dir
	}
	screen.Env = append(screen.Environ(), j.Env...)
	screen.Stdin, screen.Stdout, screen.Stderr = os.Stdin, os.Stdout, log
	screen.Cancel = func() error { return screen.Process.Signal(syscall.SIGTERM) }
	screen.WaitDelay = 2 * time.Second
	// Its exit status adds nothing to the result file.
	if err := screen.Run(); screen.Process == nil {
		fmt.Fprintln(log, err)
	}
}
