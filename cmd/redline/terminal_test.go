//go:build unix

package main

import (
	"io"
	"os"
	"os/exec"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/charmbracelet/x/vt"
	"github.com/creack/pty"
)

// patience is how long a story waits before it fails. Nothing waits when all is well.
const patience = 30 * time.Second

// terminal is one run of a program in a pseudo-terminal, as a person meets it:
//
//	desk := newDesk(t).WithDemo()
//	desk.Start("draft.md", "verdict.md").
//		Sees("How long should we keep retrying").
//		Press("a", "w", "enter").
//		Press("q").
//		Exits(12)
//	desk.Holds("draft.md", "RESOLVED")
//
// See something before the first key: until then the terminal is not in raw mode.
type terminal struct {
	t      *testing.T
	cmd    *exec.Cmd
	master *os.File
	drawn  chan struct{} // signalled after each write to the screen
	ended  chan struct{} // closed when the program has exited and its output is drawn

	mu     sync.Mutex
	screen *vt.Emulator
}

// openTerminal starts cmd, with the terminal on each stream that it leaves nil.
func openTerminal(t *testing.T, cmd *exec.Cmd, width, height int) *terminal {
	t.Helper()
	const stderr = 2 // the one stream that is never redirected
	blocking, err := pty.StartWithAttrs(cmd, winsize(width, height), &syscall.SysProcAttr{Setsid: true, Setctty: true, Ctty: stderr})
	must(t, err)
	defer blocking.Close()
	term := &terminal{
		t: t, cmd: cmd, master: interruptible(t, blocking), screen: vt.NewEmulator(width, height),
		drawn: make(chan struct{}, 1), ended: make(chan struct{}),
	}
	go func() {
		// The emulator blocks until its replies are read, also after a hang-up.
		_, _ = io.Copy(term.master, term.screen)
		_, _ = io.Copy(io.Discard, term.screen)
	}()
	go func() {
		_, _ = io.Copy(term, term.master) // ends with an error when either side closes
		_ = cmd.Wait()                    // Exits reads the outcome
		close(term.ended)
	}()
	t.Cleanup(func() {
		term.Kill()
		term.screen.InputPipe().(io.Closer).Close()
	})
	return term
}

// interruptible copies a file so that closing it ends a read in progress.
func interruptible(t *testing.T, file *os.File) *os.File {
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	fd, err := syscall.Dup(int(file.Fd()))
	must(t, err)
	syscall.CloseOnExec(fd)
	must(t, syscall.SetNonblock(fd, true))
	return os.NewFile(uintptr(fd), file.Name())
}

func winsize(width, height int) *pty.Winsize {
	return &pty.Winsize{Cols: uint16(width), Rows: uint16(height)}
}

// Write draws the program's output.
func (term *terminal) Write(output []byte) (int, error) {
	term.mu.Lock()
	defer term.mu.Unlock()
	select {
	case term.drawn <- struct{}{}:
	default:
	}
	return term.screen.Write(output)
}

// Screen is the text on the screen now, a line for each row.
func (term *terminal) Screen() string {
	term.mu.Lock()
	defer term.mu.Unlock()
	return term.screen.String()
}

// Styled is Screen with its colours and styles, as escape sequences.
func (term *terminal) Styled() string {
	term.mu.Lock()
	defer term.mu.Unlock()
	return term.screen.Render()
}

// Sees waits until all the texts are on the screen at once. A text cannot span rows.
func (term *terminal) Sees(texts ...string) *terminal {
	term.t.Helper()
	return term.Until("showed "+strings.Join(texts, " and "), func(screen string) bool {
		return len(absent(screen, texts)) == 0
	})
}

// NoLongerSees waits until none of the texts is on the screen.
func (term *terminal) NoLongerSees(texts ...string) *terminal {
	term.t.Helper()
	return term.Until("lost "+strings.Join(texts, " and "), func(screen string) bool {
		return len(absent(screen, texts)) == len(texts)
	})
}

// Until waits for a condition on the screen; what completes "the screen never ...".
func (term *terminal) Until(what string, holds func(screen string) bool) *terminal {
	term.t.Helper()
	for timeout := time.After(patience); !holds(term.Screen()); {
		select {
		case <-term.drawn:
		case <-term.ended:
			if !holds(term.Screen()) {
				term.t.Fatalf("the program ended (%v) and the screen never %s:\n%s", term.cmd.ProcessState, what, term.Screen())
			}
		case <-timeout:
			term.t.Fatalf("the screen never %s:\n%s", what, term.Screen())
		}
	}
	return term
}

// Esc goes in its unambiguous form, or it would join the next key as Alt.
var keySequences = map[string]string{
	"enter": "\r", "esc": "\x1b[27u", "tab": "\t", "shift+tab": "\x1b[Z", "space": " ", "backspace": "\x7f", "delete": "\x1b[3~",
	"up": "\x1b[A", "down": "\x1b[B", "right": "\x1b[C", "left": "\x1b[D",
	"home": "\x1b[H", "end": "\x1b[F", "pgup": "\x1b[5~", "pgdown": "\x1b[6~",
	"wheelup": "\x1b[<64;5;5M", "wheeldown": "\x1b[<65;5;5M",
}

// Press presses keys: a character, "ctrl+" and a letter, or a name in keySequences.
func (term *terminal) Press(keys ...string) *terminal {
	term.t.Helper()
	for _, key := range keys {
		letter, isControl := strings.CutPrefix(key, "ctrl+")
		switch {
		case keySequences[key] != "":
			term.Type(keySequences[key])
		case isControl && len(letter) == 1:
			term.Type(string(rune(letter[0] & 0x1f)))
		case utf8.RuneCountInString(key) == 1:
			term.Type(key)
		default:
			term.t.Fatalf("there is no key %q; use Type for text", key)
		}
	}
	return term
}

// Type types text, key by key.
func (term *terminal) Type(text string) *terminal {
	term.t.Helper()
	_, err := term.master.WriteString(text)
	must(term.t, err)
	return term
}

// Paste pastes text, in brackets if the program asked for them.
func (term *terminal) Paste(text string) *terminal {
	term.t.Helper()
	term.mu.Lock()
	defer term.mu.Unlock()
	term.screen.Paste(text)
	term.screen.SendText("") // returns once the paste is written, so that later keys follow it
	return term
}

// Resize changes the window's size.
func (term *terminal) Resize(width, height int) *terminal {
	term.t.Helper()
	term.mu.Lock()
	defer term.mu.Unlock()
	term.screen.Resize(width, height)
	must(term.t, pty.Setsize(term.master, winsize(width, height)))
	return term
}

// HangUp closes the window.
func (term *terminal) HangUp() *terminal {
	term.master.Close()
	return term
}

// Kill is kill -9, and returns when the program is gone.
func (term *terminal) Kill() {
	_ = term.cmd.Process.Kill() // fails only if it has ended already
	<-term.HangUp().ended
}

// Exits waits for the program to end with a code; that of a signal is -1.
func (term *terminal) Exits(code int) *terminal {
	term.t.Helper()
	select {
	case <-term.ended:
	case <-time.After(patience):
		term.t.Fatalf("the program is still running:\n%s", term.Screen())
	}
	if state := term.cmd.ProcessState; state.ExitCode() != code {
		term.t.Fatalf("the program ended with %v, want exit status %d:\n%s", state, code, term.Screen())
	}
	return term
}
