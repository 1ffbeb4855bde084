// Package launchtest lets a test binary stand in for redline: as the attendant,
// and as a screen that does what its draft says.
package launchtest

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"redline/core/connect/launch"
	"redline/core/output/report"
	"redline/core/sys/testkit"
)

// Main is the body of TestMain.
func Main(m *testing.M) {
	switch {
	case len(os.Args) == 4 && os.Args[1] == "hook":
		_ = launch.Attend(context.Background(), os.Args[3])
	case flag("--result") != "":
		screen(os.Args[1])
	default:
		os.Exit(m.Run())
	}
}

func flag(name string) string {
	for _, arg := range os.Args {
		if value, ok := strings.CutPrefix(arg, name+"="); ok {
			return value
		}
	}
	return ""
}

// screen approves a draft that says YES, sends BACK, or rejects with NEVER. WAIT
// holds it until the draft is rewritten. It corrects "thy" as a person would, and
// its feedback gives a NOTE or its own ARGS on request.
func screen(path string) {
	says := func(word string) bool { return strings.Contains(Read(path), word) }
	fmt.Println("showing", path)
	for says("WAIT") || Read(path) == "" {
		time.Sleep(10 * time.Millisecond)
	}
	if says("CRASH") {
		fmt.Fprintln(os.Stderr, "redline: out of ink")
		os.Exit(2)
	}
	d := launch.Decision{Feedback: "# Review\n\nA person has decided.\n"}
	if says("NOTE") {
		d.Feedback += "\n## Notes\n\nMind the cache.\n"
		d.Review.Findings = []report.Disposition{{FindingID: "c1", Disposition: "open", Text: "Mind the cache."}}
	}
	if says("ARGS") {
		d.Feedback += strings.Join(os.Args[1:], " ")
	}
	for word, kind := range map[string]string{"YES": report.Approved, "BACK": report.SentBack, "NEVER": report.Rejected, "ODD": "approve"} {
		if says(word) {
			d.Kind = kind
		}
	}
	_ = os.WriteFile(path, []byte(strings.ReplaceAll(Read(path), "thy", "the")), 0o600)
	if d.Kind != "" {
		_ = os.WriteFile(flag("--result"), []byte(JSON(d)), 0o600)
	}
}

// JSON is a value on one line.
func JSON(value any) string {
	encoded, _ := json.Marshal(value)
	return string(encoded)
}

// Read is a file's content, or "".
func Read(path string) string {
	content, _ := os.ReadFile(path)
	return string(content)
}

// Eventually waits until something has happened.
func Eventually(t *testing.T, what string, happened func() bool) {
	t.Helper()
	for deadline := time.Now().Add(30 * time.Second); !happened(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("gave up waiting until " + what)
		}
	}
}

// Program is the test binary, in a scratch home and outside any multiplexer.
func Program(t *testing.T) launch.Program {
	for _, name := range launch.Variables() {
		if name != "PATH" {
			t.Setenv(name, "")
		}
	}
	t.Setenv("HOME", t.TempDir())
	t.Setenv("GORACE", "atexit_sleep_ms=0")
	self, err := os.Executable()
	testkit.Must(t, err)
	return launch.Program{Executable: self, StateDir: filepath.Join(t.TempDir(), "it's my; state")}
}

// Attends is the script of a multiplexer that runs the attendant.
const Attends = `shift $(($# - 4)); exec "$@"`

// Fake puts a script on PATH, and gives the file that its arguments go to.
func Fake(t *testing.T, name, script string) (log string) {
	dir := t.TempDir()
	t.Setenv("PATH", dir+":"+os.Getenv("PATH"))
	return testkit.Script(t, filepath.Join(dir, name), "echo \"$*\" > \"$0.log\"\n"+script) + ".log"
}

// InWezterm is Program inside a fake multiplexer.
func InWezterm(t *testing.T) launch.Program {
	p := Program(t)
	t.Setenv("WEZTERM_PANE", "0")
	Fake(t, "wezterm", Attends)
	return p
}
