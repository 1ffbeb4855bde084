//go:build unix

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// desk is where a story happens: a scratch folder with its own home, state and
// settings. Its fields apply to each later Start, so a story can quit and resume.
type desk struct {
	t             *testing.T
	Dir           string
	Width, Height int
	Env           []string // NAME=value, on top of a bare environment
	Stdin, Stdout string   // files in Dir; "" is the terminal
}

func newDesk(t *testing.T) *desk {
	return &desk{t: t, Dir: t.TempDir(), Width: 80, Height: 24}
}

// WithDemo lays out the sample's draft.md and verdict.md.
func (d *desk) WithDemo() *desk {
	d.t.Helper()
	must(d.t, os.CopyFS(d.Dir, os.DirFS(filepath.Join("..", "..", "testdata", "demo"))))
	return d
}

// Write saves a file. One that starts with #! can be run, as a fake editor or agent.
func (d *desk) Write(name, content string) *desk {
	d.t.Helper()
	mode := os.FileMode(0o644)
	if strings.HasPrefix(content, "#!") {
		mode = 0o755
	}
	must(d.t, os.MkdirAll(filepath.Dir(d.Path(name)), 0o755))
	must(d.t, os.WriteFile(d.Path(name), []byte(content), mode))
	return d
}

// Path is where a file of the desk lies.
func (d *desk) Path(name string) string { return filepath.Join(d.Dir, name) }

// Read is a file's content.
func (d *desk) Read(name string) string {
	d.t.Helper()
	content, err := os.ReadFile(d.Path(name))
	must(d.t, err)
	return string(content)
}

// Holds checks that a file holds all the texts.
func (d *desk) Holds(name string, texts ...string) *desk {
	d.t.Helper()
	if lacks := absent(d.Read(name), texts); len(lacks) > 0 {
		d.t.Fatalf("%s lacks %q:\n%s", name, lacks, d.Read(name))
	}
	return d
}

// Start runs redline in a new terminal.
func (d *desk) Start(args ...string) *terminal {
	d.t.Helper()
	return d.StartProgram("redline", args...) // TestMain put it on PATH
}

// Command is a program in the desk's folder and environment, with no terminal.
func (d *desk) Command(name string, args ...string) *exec.Cmd {
	cmd := exec.Command(name, args...)
	cmd.Dir = d.Dir
	cmd.Env = append([]string{
		"PATH=" + os.Getenv("PATH"), "GOCOVERDIR=" + os.Getenv("GOCOVERDIR"), "GORACE=atexit_sleep_ms=0",
		"HOME=" + d.Dir, "XDG_STATE_HOME=" + d.Path(".state"), "XDG_CONFIG_HOME=" + d.Path(".config"),
		"TERM=xterm-256color", "LANG=C.UTF-8", "USER=sam",
	}, d.Env...)
	return cmd
}

// StartProgram runs any program in a new terminal, such as sh for a pipeline.
func (d *desk) StartProgram(name string, args ...string) *terminal {
	d.t.Helper()
	cmd := d.Command(name, args...)
	if d.Stdin != "" {
		cmd.Stdin = strings.NewReader(d.Read(d.Stdin))
	}
	if d.Stdout != "" {
		file, err := os.Create(d.Path(d.Stdout))
		must(d.t, err)
		defer file.Close()
		cmd.Stdout = file
	}
	return openTerminal(d.t, cmd, d.Width, d.Height)
}

func absent(whole string, texts []string) []string {
	return slices.DeleteFunc(slices.Clone(texts), func(text string) bool { return strings.Contains(whole, text) })
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Stories can only be trusted if the terminal does what it says, so a shell checks it.

func TestTerminalDeliversKeysPastesAndSizes(t *testing.T) {
	t.Parallel()
	term := newDesk(t).StartProgram("sh", "-c", `stty -echo; printf '\033[?2004h\033[31mready\033[m\n'
		read -r line; printf '\033[2J%s\n' "$line" | tr '\033' E; printf '\033[1;1H\033[2K'
		read -r line; stty size; exit 3`).
		Sees("ready")
	if !strings.Contains(term.Styled(), "\x1b[31mready") {
		t.Errorf("no red in %q", term.Styled())
	}
	term.Type("x").Press("ctrl+u", "a", "up").Paste("two words").Press("z", "enter").
		Sees("aE[AE[200~two wordsE[201~z").
		NoLongerSees("ready").
		Resize(100, 30).Press("enter").
		Sees("30 100").
		Exits(3)
}

func TestTerminalStaysReachableWhenStreamsAreRedirected(t *testing.T) {
	t.Parallel()
	desk := newDesk(t).WithDemo()
	desk.Stdin, desk.Stdout, desk.Env = "draft.md", "out", []string{"GREETING=hello"}
	desk.StartProgram("sh", "-c", `cat; echo $GREETING >/dev/tty; head -1 /dev/tty`).
		Sees("hello").
		Type("typed").Press("enter").
		Exits(0)
	desk.Holds("out", "Open Questions", "typed")
}

func TestTerminalHangsUpAndKills(t *testing.T) {
	t.Parallel()
	desk := newDesk(t).Write("wait.sh", "trap 'exit 7' HUP; echo ready; while :; do read -r line; done")
	desk.StartProgram("sh", "wait.sh").Sees("ready").HangUp().Exits(7)
	term := desk.StartProgram("sh", "wait.sh").Sees("ready")
	term.Kill()
	term.Exits(-1)
}

func TestAnEscapeInAMessageStaysText(t *testing.T) {
	t.Parallel()
	newDesk(t).Start("--\x1b[2J").Exits(2).Sees(`unknown flag: --\x1b[2J`)
}
