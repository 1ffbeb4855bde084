package hook

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"github.com/gofrs/flock"
)

// AttendCommand is the subcommand of "redline hook" that must call Attend.
const AttendCommand = "attend"

const pollTime = 25 * time.Millisecond

// round is the folder through which the hook and the screen's attendant meet.
// The multiplexer starts the attendant and does not wait for it, so each side
// holds a lock, which the system drops however that side ends.
type round string

func (r round) file(name string) string  { return filepath.Join(string(r), name) }
func (r round) job() string              { return r.file("job.json") }
func (r round) result() string           { return r.file("result.json") }
func (r round) log() string              { return r.file("stderr") } // made once the screen's lock is held
func (r round) hookLock() *flock.Flock   { return flock.New(r.file("hook")) }
func (r round) screenLock() *flock.Flock { return flock.New(r.file("screen")) }

// job is the screen to run.
type job struct {
	Args, Env []string
	Dir       string
}

// show opens the screen, and returns when it has gone.
func (r round) show(ctx context.Context, found []launcher, j job) error {
	// A new terminal has the multiplexer's environment, which may be older than the agent's.
	for _, name := range []string{"PATH", "XDG_CONFIG_HOME", "VISUAL", "EDITOR", "NO_COLOR"} {
		if value, ok := os.LookupEnv(name); ok {
			j.Env = append(j.Env, name+"="+value)
		}
	}
	waiting, screen := r.hookLock(), r.screenLock()
	defer waiting.Close()
	defer screen.Close()
	encoded, _ := json.Marshal(j) // strings always encode
	if err := errors.Join(waiting.Lock(), os.WriteFile(r.job(), encoded, 0o600)); err != nil {
		return err
	}
	if err := launch(ctx, found, j.Args[0], "hook", AttendCommand, string(r)); err != nil {
		return err
	}
	for deadline := time.Now().Add(startTime); ctx.Err() == nil; time.Sleep(pollTime) {
		if _, err := os.Stat(r.log()); err == nil {
			break
		} else if time.Now().After(deadline) {
			return fmt.Errorf("the screen did not open within %v", startTime)
		}
	}
	_, err := screen.TryLockContext(ctx, pollTime)
	return err
}

// explain adds the screen's last words, which vanished with its window.
func (r round) explain(err error) error {
	const most = 500
	log, _ := os.ReadFile(r.log())
	if said := strings.TrimSpace(string(log[:min(len(log), most)])); said != "" {
		return fmt.Errorf("%w: %s", err, strings.TrimPrefix(said, "redline: "))
	}
	return err
}

// Attend runs the screen of a round on this terminal. It closes the screen when
// ctx ends or the hook goes away, since nobody would then hear the decision.
func Attend(ctx context.Context, dir string) error {
	r := round(dir)
	var j job
	if encoded, err := os.ReadFile(r.job()); err != nil || json.Unmarshal(encoded, &j) != nil || len(j.Args) == 0 {
		return errors.New("no hook is waiting for this review")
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
		hook := r.hookLock()
		_, _ = hook.TryLockContext(ctx, 10*pollTime) // any end of the wait closes the screen
		_ = hook.Close()
		stop()
	}()

	screen := exec.CommandContext(ctx, j.Args[0], j.Args[1:]...)
	if info, err := os.Stat(j.Dir); err == nil && info.IsDir() {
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
	return nil
}
