//go:build unix

package process

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func sh(script string) Command { return Command{Args: []string{"sh", "-c", script}} }

func TestRunPassesEverythingAsItIs(t *testing.T) {
	c := sh(`cat; ls; echo "$0 $WORD" >&2`)
	c.Args = append(c.Args, "$(id); *")
	c.Stdin, c.Dir, c.Env = "in\n", t.TempDir(), []string{"WORD=word"}
	_ = os.WriteFile(filepath.Join(c.Dir, "here"), nil, 0o600)
	streamed := ""
	c.OnOutput = func(piece string) { streamed += piece }
	got, err := Run(t.Context(), c)
	if want := (Result{Stdout: "in\nhere\n", Stderr: "$(id); * word\n"}); got != want || err != nil || streamed != want.Stdout {
		t.Errorf("got %+v, %v, and streamed %q", got, err, streamed)
	}
}

func TestAFailureKeepsItsOutput(t *testing.T) {
	c := sh("echo so far; exit 3")
	c.Stdin = strings.Repeat("never read", 100_000)
	got, err := Run(t.Context(), c)
	if _, ok := errors.AsType[*exec.ExitError](err); !ok || got.ExitCode != 3 || got.Stdout != "so far\n" {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestFindingTheProgram(t *testing.T) {
	t.Chdir(t.TempDir())
	_ = os.WriteFile("good", []byte("#!/bin/sh\n"), 0o700)
	_ = os.WriteFile("plain", []byte("#!/bin/sh\n"), 0o600)
	_ = os.WriteFile("junk", []byte("junk"), 0o700)
	if _, err := Run(t.Context(), Command{Args: []string{"./good"}, Dir: t.TempDir()}); err != nil {
		t.Error(err)
	}
	for program, want := range map[string]string{
		"": "empty", "good": "good was not found", "./gone": "was not found", "./plain": "permission denied", "./junk": "could not start",
	} {
		if got, err := Run(t.Context(), Command{Args: strings.Fields(program)}); err == nil || !strings.Contains(err.Error(), want) || got.ExitCode != -1 {
			t.Errorf("%s: got %+v, %v", program, got, err)
		}
	}
}

func TestNoChildOutlivesARun(t *testing.T) {
	const spawn = "trap '' TERM; sleep 600 & echo $!; "
	for name, c := range map[string]struct {
		script  string
		timeout time.Duration
		want    error
	}{
		"cancelled":       {script: spawn + "wait", want: context.Canceled},
		"hangs":           {script: spawn + "wait", timeout: time.Second, want: ErrTimeout},
		"floods":          {script: spawn + "yes", want: ErrFlood},
		"floods stderr":   {script: spawn + "yes >&2", want: ErrFlood},
		"ends before it":  {script: "sleep 600 >/dev/null 2>&1 & echo $!"},
		"holds its pipes": {script: spawn},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			command := sh(c.script)
			command.Timeout, command.MaxOutput = c.timeout, 4096
			if name == "cancelled" {
				command.OnOutput = func(string) { cancel() }
			}
			got, err := Run(ctx, command)
			if !errors.Is(err, c.want) || max(len(got.Stdout), len(got.Stderr)) > 4096 {
				t.Fatalf("got %v, with %d and %d bytes", err, len(got.Stdout), len(got.Stderr))
			}
			child, _, _ := strings.Cut(got.Stdout, "\n")
			for deadline := time.Now().Add(20 * time.Second); isAlive(t, child); time.Sleep(10 * time.Millisecond) {
				if time.Now().After(deadline) {
					t.Fatalf("process %s is still running", child)
				}
			}
		})
	}
}

// isAlive does not count a zombie, which a container may never reap.
func isAlive(t *testing.T, pid string) bool {
	state, err := exec.Command("ps", "-o", "stat=", "-p", pid).Output()
	if errors.Is(err, exec.ErrNotFound) {
		t.Skip("ps is not installed")
	}
	return err == nil && !strings.Contains(string(state), "Z")
}
