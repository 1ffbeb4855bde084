// Package process runs another program for redline: never through a shell,
// within limits of time and output, and leaving none of its children behind.
package process

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"time"
)

const (
	defaultMaxOutput = 16 << 20
	// drainTime is how long a program's output may stay open after it has ended.
	drainTime = 2 * time.Second
)

// The ways that a run is cut short. A cancelled one gives context.Canceled.
var (
	ErrNotFound = errors.New("was not found")
	ErrTimeout  = errors.New("it ran past the time limit")
	ErrFlood    = errors.New("it printed more than the limit")
)

// Command is a program to run.
type Command struct {
	// Args is the program and its arguments. A relative program is found from
	// redline's own folder, not from Dir.
	Args      []string
	Stdin     string
	Dir       string
	Env       []string      // NAME=value, on top of redline's own
	Timeout   time.Duration // none if zero
	MaxOutput int           // bytes on each stream; 16 MB if zero
	// OnOutput gets each piece of standard output as it arrives, in order, from
	// another goroutine and never after Run returns. It must not block.
	OnOutput func(piece string)
}

// Result is what a program printed, also when it failed.
type Result struct {
	Stdout, Stderr string
	ExitCode       int // -1 if it did not start, or was killed
}

// Run runs the command to its end. Any exit status but 0 is an *exec.ExitError.
//
// The program cannot reach the terminal, and so does not see Ctrl-C: cancel ctx
// on a signal.
func Run(ctx context.Context, c Command) (Result, error) {
	program, err := find(c.Args)
	if err != nil {
		return Result{ExitCode: -1}, err
	}
	ctx, stdout := c.limited(ctx)
	defer stdout.stop(nil)
	stderr := &capture{limit: stdout.limit, stop: stdout.stop}

	cmd := exec.CommandContext(ctx, program, c.Args[1:]...)
	cmd.Dir, cmd.WaitDelay = c.Dir, drainTime
	cmd.Env = append(cmd.Environ(), c.Env...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(c.Stdin), stdout, stderr
	err = runGroup(ctx, cmd)

	result := Result{Stdout: stdout.kept.String(), Stderr: stderr.kept.String(), ExitCode: cmd.ProcessState.ExitCode()}
	name := filepath.Base(c.Args[0])
	switch {
	case ctx.Err() != nil:
		return result, stopped(ctx, name)
	case cmd.Process == nil:
		return result, fmt.Errorf("%s could not start: %w", name, err)
	case !cmd.ProcessState.Success():
		return result, fmt.Errorf("%s failed: %w", name, err)
	}
	return result, nil
}

// Capture holds some work that is not a program, such as a request to a server,
// to the Timeout, MaxOutput and OnOutput of c. It gives what the work wrote.
func Capture(ctx context.Context, name string, c Command, work func(context.Context, io.Writer) error) (string, error) {
	ctx, out := c.limited(ctx)
	defer out.stop(nil)
	err := work(ctx, out)
	if ctx.Err() != nil {
		err = stopped(ctx, name)
	}
	return out.kept.String(), err
}

// limited gives a context that ends at the time limit, or when the capture is full or stopped.
func (c Command) limited(ctx context.Context) (context.Context, *capture) {
	ctx, stop := context.WithCancelCause(ctx)
	if c.Timeout > 0 {
		timer := time.AfterFunc(c.Timeout, func() { stop(fmt.Errorf("%w of %v", ErrTimeout, c.Timeout)) })
		context.AfterFunc(ctx, func() { timer.Stop() })
	}
	return ctx, &capture{limit: cmp.Or(c.MaxOutput, defaultMaxOutput), stop: stop, forward: c.OnOutput}
}

func stopped(ctx context.Context, name string) error {
	return fmt.Errorf("%s was stopped: %w", name, context.Cause(ctx))
}

func find(args []string) (string, error) {
	if len(args) == 0 {
		return "", errEmpty
	}
	program, err := exec.LookPath(args[0])
	if errors.Is(err, exec.ErrNotFound) || errors.Is(err, fs.ErrNotExist) {
		return "", fmt.Errorf("%s %w; install it, or give its full path", args[0], ErrNotFound)
	} else if err != nil {
		return "", fmt.Errorf("%s could not start: %w", args[0], errors.Unwrap(err))
	}
	return filepath.Abs(program)
}

// runGroup runs cmd, and ends all that it started once it ends or ctx does.
func runGroup(ctx context.Context, cmd *exec.Cmd) error {
	// Linux ties the child's life to the thread that started it.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	endGroup, err := startGroup(cmd)
	if err != nil {
		return err
	}
	defer endGroup()
	defer context.AfterFunc(ctx, endGroup)()
	return cmd.Wait()
}

// capture keeps a stream up to a limit, and stops the run past it.
type capture struct {
	kept    strings.Builder
	limit   int
	stop    context.CancelCauseFunc
	forward func(string)
}

func (c *capture) Write(data []byte) (int, error) {
	start := c.kept.Len()
	fits, _ := c.kept.Write(data[:min(len(data), c.limit-start)])
	if c.forward != nil && fits > 0 {
		c.forward(c.kept.String()[start:])
	}
	if fits < len(data) {
		c.stop(fmt.Errorf("%w of %d kB", ErrFlood, c.limit>>10))
		return fits, ErrFlood
	}
	return fits, nil
}
