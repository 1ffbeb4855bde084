//go:build unix

package hook

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"redline/core/sys/testkit"
)

func TestEachMultiplexerIsTriedAfterAStaleTmux(t *testing.T) {
	for variable, want := range map[string]string{
		"ZELLIJ":          "zellij run --floating --close-on-exit --",
		"KITTY_LISTEN_ON": "kitty @ launch --type=overlay --cwd=current",
		"WEZTERM_PANE":    "wezterm cli split-pane --bottom --percent 90 --",
	} {
		h := newHook(t, "claude")
		t.Setenv("TMUX", "stale")
		fakeProgram(t, "tmux", "exit 1")
		t.Setenv(variable, "0")
		program, args, _ := strings.Cut(want, " ")
		log := fakeProgram(t, program, runLastFour)
		testkit.Holds(t, ask(t.Context(), h, claudeSends("YES", "")), `"allow"`)
		testkit.Holds(t, read(log), args+" "+h.Executable+" hook attend ")
	}
}

func TestAttendReportsAScreenThatCannotStart(t *testing.T) {
	r := round(t.TempDir())
	waiting := r.hookLock()
	_ = waiting.Lock()
	defer waiting.Close()
	testkit.Write(t, r.job(), toJSON(job{Args: []string{"/no/such/redline"}, Dir: "/"}))
	testkit.Holds(t, fmt.Sprint(Attend(t.Context(), string(r)), r.explain(errUndecided)), "<nil>", "/no/such/redline")
}

func TestUnderTmux(t *testing.T) {
	if _, err := exec.LookPath("tmux"); err != nil {
		t.Skip("tmux is not installed")
	}
	h, socket := newHook(t, "claude"), filepath.Join(t.TempDir(), "s")
	tmux := func(args ...string) string {
		out, _ := exec.Command("tmux", append([]string{"-S", socket, "-f", os.DevNull}, args...)...).Output()
		return strings.TrimSpace(string(out))
	}
	t.Setenv("TMUX_PANE", tmux("new-session", "-d", "-P", "-F", "#{pane_id}", "cat"))
	defer tmux("kill-server")
	t.Setenv("TMUX", socket+",0,0")
	event := claudeSends("WAIT", "")
	for _, c := range []struct {
		want string
		act  func(cancel func())
	}{
		{`"allow"`, func(func()) { tmux("send-keys", "approve_proceed", "Enter") }},
		{`"deny"`, func(func()) {
			testkit.Holds(t, ask(t.Context(), h, event), asks, "another plan of this session is open")
			tmux("send-keys", "send_to_revisor", "Enter")
		}},
		{asks, func(func()) { tmux("kill-window") }},
		{asks, func(cancel func()) { cancel() }},
	} {
		ctx, cancel := context.WithCancel(t.Context())
		answer := make(chan string, 1)
		go func() { answer <- ask(ctx, h, event) }()
		eventually(t, "the plan shows", func() bool { return strings.Contains(tmux("capture-pane", "-p"), "showing") })
		c.act(cancel)
		testkit.Holds(t, <-answer, c.want)
		eventually(t, "the window closes", func() bool { return tmux("display", "-p", "#{session_windows}") == "1" })
		cancel()
	}
}
