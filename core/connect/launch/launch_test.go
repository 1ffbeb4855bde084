//go:build unix

package launch_test

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"redline/core/connect/launch"
	"redline/core/connect/launch/launchtest"
	"redline/core/output/report"
	"redline/core/sys/testkit"
)

func TestMain(m *testing.M) { launchtest.Main(m) }

func request(t *testing.T, draft string) launch.Request {
	dir := t.TempDir()
	return launch.Request{Files: []string{testkit.Write(t, filepath.Join(dir, "draft.md"), draft)}, Project: dir}
}

// outcome is the decision's kind and feedback, or the error.
func outcome(ctx context.Context, p launch.Program, r launch.Request) string {
	screen, err := p.Open(ctx, r)
	if err != nil {
		return err.Error()
	}
	d, err := screen.Wait(ctx)
	return fmt.Sprint(d.Kind, d.Feedback, err)
}

func rounds(p launch.Program) []string {
	found, _ := filepath.Glob(filepath.Join(p.StateDir, "screens", "*-*"))
	return found
}

func TestEachMultiplexerIsTriedAfterAStaleTmux(t *testing.T) {
	for variable, want := range map[string]string{
		"ZELLIJ":          "zellij run --floating --width 100% --height 100% -x 0 -y 0 --close-on-exit --name redline --",
		"KITTY_LISTEN_ON": "kitty @ launch --type=overlay --match window_id:7 --cwd=current",
		"WEZTERM_PANE":    "wezterm cli split-pane --bottom --percent 90 --",
	} {
		p := launchtest.Program(t)
		t.Setenv("TMUX", "stale")
		launchtest.Fake(t, "tmux", "exit 1")
		t.Setenv(variable, "0")
		t.Setenv("KITTY_WINDOW_ID", "7")
		program, args, _ := strings.Cut(want, " ")
		log := launchtest.Fake(t, program, launchtest.Attends)
		testkit.Holds(t, outcome(t.Context(), p, request(t, "YES")), report.Approved)
		testkit.Holds(t, launchtest.Read(log), args+" "+p.Executable+" hook attend ")
	}
}

func TestTheScreenGetsTheWholeRequest(t *testing.T) {
	p, r := launchtest.InWezterm(t), request(t, "BACK ARGS")
	r.Files, r.Verdict, r.Notice = append(r.Files, "/b.md"), "/v.json", "-take care"
	testkit.Holds(t, outcome(t.Context(), p, r), report.SentBack, "draft.md /v.json --with=/b.md", "--settings-from="+r.Project, "--notice=-take care")
	if left := rounds(p); left != nil {
		t.Errorf("%v is left behind", left)
	}
}

func TestTheLauncherComesFirstAndMayLastAsLongAsItsWindow(t *testing.T) {
	p, r := launchtest.InWezterm(t), request(t, "WAIT")
	testkit.Write(t, filepath.Join(os.Getenv("HOME"), ".config", "redline", "config.toml"), `launcher = "myterm --title 'a review' -e"`)
	_, err := p.Terminal(r.Project)
	testkit.Holds(t, fmt.Sprint(err, outcome(t.Context(), p, r)), "myterm was not found", "myterm could not open it")

	log := launchtest.Fake(t, "myterm", launchtest.Attends)
	screen, err := p.Open(t.Context(), r)
	testkit.Must(t, err)
	testkit.Write(t, r.Files[0], "YES")
	d, err := screen.Wait(t.Context())
	testkit.Must(t, err)
	where, _ := p.Terminal(r.Project)
	testkit.Holds(t, d.Kind+launchtest.Read(log)+where, report.Approved, "--title a review -e ", "launcher")

	testkit.Write(t, filepath.Join(r.Project, ".redline.toml"), `launcher = "myterm"`)
	testkit.Holds(t, outcome(t.Context(), p, r), "a repository cannot set launcher")
}

func TestTroubleIsNeverADecision(t *testing.T) {
	p := launchtest.InWezterm(t)
	testkit.Holds(t, outcome(t.Context(), p, request(t, "CRASH")), "closed without a decision: out of ink")
	testkit.Holds(t, outcome(t.Context(), p, request(t, "ODD")), "closed without a decision")
	launchtest.Fake(t, "wezterm", `shift $(($# - 3)); exec '`+p.Executable+`' "$@"`)
	missing := launch.Program{Executable: "/no/such/redline", StateDir: p.StateDir}
	testkit.Holds(t, outcome(t.Context(), missing, request(t, "YES")), "closed without a decision", "/no/such/redline")

	yes := request(t, "YES")
	launchtest.Fake(t, "wezterm", "echo no session >&2; exit 1")
	testkit.Holds(t, outcome(t.Context(), p, yes), "wezterm could not open it", "no session")

	launchtest.Fake(t, "wezterm", "")
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	testkit.Holds(t, outcome(ended, p, yes), "canceled")
	defer func(usual time.Duration) { *launch.StartTime = usual }(*launch.StartTime)
	*launch.StartTime = 100 * time.Millisecond
	testkit.Holds(t, outcome(t.Context(), p, yes), "did not open the screen")

	p.StateDir = yes.Files[0]
	testkit.Holds(t, outcome(t.Context(), p, yes), "not a directory")
	t.Setenv("WEZTERM_PANE", "")
	testkit.Holds(t, outcome(t.Context(), p, yes), "no terminal", "redline wait")
	testkit.Holds(t, fmt.Sprint(launch.Attend(t.Context(), t.TempDir())), "no agent is waiting")
}

func TestAWaiterShowsReviewsInTurn(t *testing.T) {
	p := launchtest.InWezterm(t)
	waiter, err := launch.NewWaiter(t.Context(), p.StateDir)
	testkit.Must(t, err)
	_, err = launch.NewWaiter(t.Context(), p.StateDir)
	where, _ := p.Terminal("/")
	testkit.Holds(t, fmt.Sprint(err, where), "already running", "the terminal of redline wait")
	testkit.Write(t, filepath.Join(p.StateDir, "screens", "0-its asker was killed", "offer"), "")

	var screens []*launch.Screen
	for _, draft := range []string{"YES", "BACK", "YES", "YES"} {
		screen, err := p.Open(t.Context(), request(t, draft))
		testkit.Must(t, err)
		screens = append(screens, screen)
	}
	for n, want := range []string{report.Approved, report.SentBack} {
		round, err := waiter.Next(t.Context())
		testkit.Must(t, err)
		testkit.Must(t, launch.Attend(t.Context(), round))
		d, _ := screens[n].Wait(t.Context())
		testkit.Holds(t, d.Kind, want)
	}
	soon, cancel := context.WithTimeout(t.Context(), 150*time.Millisecond)
	defer cancel()
	_, err = screens[2].Wait(soon)
	testkit.Holds(t, fmt.Sprint(err), "deadline")
	testkit.Must(t, waiter.Close())
	_, err = screens[3].Wait(t.Context())
	testkit.Holds(t, fmt.Sprint(err), "redline wait ended")
	if _, err := waiter.Next(soon); err == nil || rounds(p) != nil {
		t.Errorf("got %v, with %v left behind", err, rounds(p))
	}
}

func TestUnderTmux(t *testing.T) {
	if _, err := exec.LookPath("tmux"); err != nil {
		t.Skip("tmux is not installed")
	}
	p, socket := launchtest.Program(t), filepath.Join(t.TempDir(), "s")
	tmux := func(args ...string) string {
		out, _ := exec.Command("tmux", append([]string{"-S", socket, "-f", os.DevNull}, args...)...).Output()
		return strings.TrimSpace(string(out))
	}
	t.Setenv("TMUX_PANE", tmux("new-session", "-d", "-P", "-F", "#{pane_id}", "cat"))
	defer tmux("kill-server")
	t.Setenv("TMUX", socket+",0,0")
	for want, act := range map[string]func(draft string, cancel func()){
		report.Approved:      func(draft string, _ func()) { testkit.Write(t, draft, "YES") },
		"without a decision": func(string, func()) { tmux("kill-window") },
		"canceled":           func(_ string, cancel func()) { cancel() },
	} {
		ctx, cancel := context.WithCancel(t.Context())
		r, got := request(t, "WAIT"), make(chan string, 1)
		go func() { got <- outcome(ctx, p, r) }()
		launchtest.Eventually(t, "the draft shows", func() bool { return strings.Contains(tmux("capture-pane", "-p"), "showing") })
		act(r.Files[0], cancel)
		testkit.Holds(t, <-got, want)
		launchtest.Eventually(t, "the window closes", func() bool { return tmux("display", "-p", "#{session_windows}") == "1" })
		cancel()
	}
}
