//go:build unix

package hook

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"redline/core/sys/testkit"
)

// The test binary stands in for redline: as the attendant, and as a screen that
// does what its plan says.
func TestMain(m *testing.M) {
	switch {
	case len(os.Args) == 4 && os.Args[1] == "hook":
		_ = Attend(context.Background(), os.Args[3])
	case len(os.Args) == 6 && os.Args[2] == "--result":
		fakeScreen(os.Args[1], os.Args[3])
	default:
		os.Exit(m.Run())
	}
}

func fakeScreen(path, result string) {
	plan, _ := os.ReadFile(path)
	says := func(word string) bool { return strings.Contains(string(plan), word) }
	kind, feedback := "", "# Review\n\nA person has decided.\n"
	if says("WAIT") {
		fmt.Println("showing", path)
		_, _ = fmt.Scanln(&kind)
	}
	if says("CRASH") {
		fmt.Fprintln(os.Stderr, "redline: out of ink")
		os.Exit(2)
	}
	if says("NOTE") {
		feedback += "\n## Notes\n\nMind the cache.\n"
	}
	for word, named := range map[string]string{"YES": "approve_proceed", "BACK": "send_to_revisor", "NEVER": "reject", "ODD": "approve"} {
		if says(word) {
			kind = named
		}
	}
	_ = os.WriteFile(path, []byte(strings.ReplaceAll(string(plan), "thy", "the")), 0o600)
	if kind != "" {
		_ = os.WriteFile(result, []byte(toJSON(Answer{"kind": kind, "feedback": feedback})), 0o600)
	}
}

func toJSON(value any) string {
	encoded, _ := json.Marshal(value)
	return string(encoded)
}

func read(path string) string {
	content, _ := os.ReadFile(path)
	return string(content)
}

func eventually(t *testing.T, what string, happened func() bool) {
	t.Helper()
	for deadline := time.Now().Add(30 * time.Second); !happened(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("gave up waiting until " + what)
		}
	}
}

// newHook is a hook outside any multiplexer.
func newHook(t *testing.T, agent string) Hook {
	for _, l := range launchers {
		t.Setenv(l.variable, "")
	}
	t.Setenv("GORACE", "atexit_sleep_ms=0")
	self, _ := os.Executable()
	return Hook{Agent: agent, Executable: self, StateDir: filepath.Join(t.TempDir(), "it's my; state")}
}

// fakeProgram puts a script on PATH, and gives the file that its arguments go to.
func fakeProgram(t *testing.T, name, script string) (log string) {
	dir := t.TempDir()
	t.Setenv("PATH", dir+":"+os.Getenv("PATH"))
	return testkit.Script(t, filepath.Join(dir, name), "echo \"$*\" > \"$0.log\"\n"+script) + ".log"
}

const runLastFour = `shift $(($# - 4)); exec "$@"`

func inWezterm(t *testing.T, agent string) Hook {
	h := newHook(t, agent)
	t.Setenv("WEZTERM_PANE", "0")
	fakeProgram(t, "wezterm", runLastFour)
	return h
}

func ask(ctx context.Context, h Hook, event string) string {
	answer, _ := h.Answer(ctx, strings.NewReader(event))
	return toJSON(answer)
}

func claudeSends(plan, file string) string {
	return toJSON(Answer{"session_id": "../one", "cwd": "/", "tool_name": claudeTool, "tool_input": Answer{"plan": plan, "planFilePath": file, "n": 1 << 60}})
}

func codexSends(message string) string {
	return toJSON(Answer{"session_id": "s", "permission_mode": "plan", "last_assistant_message": message})
}

const asks = `"permissionDecision":"ask"`

func TestClaude(t *testing.T) {
	h := inWezterm(t, "claude")
	for _, c := range []struct {
		plan, file string
		want       []string
	}{
		{"YES thy NOTE", "YES the NOTE", []string{`"permissionDecision":"allow"`, `"n":1152921504606846976,"plan":"YES the NOTE","planFilePath":"/`, "Mind the cache.", "+YES the"}},
		{"after an approval", "after an approval", []string{asks, "closed without a decision"}},
		{"BACK thy NOTE", "BACK thy NOTE", []string{`"permissionDecision":"deny"`, "sent it back", "Mind the cache.", "+BACK the"}},
		{"NEVER", "NEVER", []string{`"permissionDecision":"deny"`, "Do not carry it out"}},
		{"CRASH", "CRASH", []string{asks, "out of ink"}},
		{"ODD", "ODD", []string{asks}},
		{" ", " ", []string{asks, "holds no plan"}},
	} {
		file := testkit.Write(t, filepath.Join(t.TempDir(), "plan.md"), c.plan)
		testkit.Holds(t, ask(t.Context(), h, claudeSends(c.plan, file)), c.want...)
		if got := read(file); got != c.file {
			t.Errorf("the plan file holds %q, want %q", got, c.file)
		}
	}
	dirs, _ := filepath.Glob(filepath.Join(h.StateDir, "plans", "*"))
	if info, err := os.Stat(dirs[0]); len(dirs) != 1 || err != nil || info.Mode().Perm() != 0o700 {
		t.Errorf("the rounds of one session lie in %v, want one private folder", dirs)
	}
}

func TestClaudesPlanFile(t *testing.T) {
	h := inWezterm(t, "claude")
	file := testkit.Write(t, filepath.Join(t.TempDir(), "plan.md"), "YES thy")
	testkit.Holds(t, ask(t.Context(), h, claudeSends("another YES thy", file)), `"plan":"another YES the"`)
	_ = os.Chmod(file, 0o400)
	testkit.Holds(t, ask(t.Context(), h, claudeSends("", file)), `"plan":"YES the"`, "does not have these changes")
	testkit.Holds(t, read(file), "YES thy")
}

func TestGemini(t *testing.T) {
	h, dir := inWezterm(t, "gemini"), t.TempDir()
	file := filepath.Join(dir, "p.md")
	send := func(name, plan string) string {
		testkit.Write(t, file, plan)
		return ask(t.Context(), h, toJSON(Answer{"tool_name": geminiTool, "tool_input": Answer{"plan_filename": name}}))
	}
	t.Setenv("GEMINI_PLANS_DIR", "")
	testkit.Holds(t, send("p.md", "YES"), "{}")
	t.Setenv("GEMINI_PLANS_DIR", dir)
	testkit.Holds(t, send("../"+filepath.Base(dir)+"/p.md", "YES"), "{}")
	testkit.Holds(t, send("p.md", "undecided"), "{}")
	testkit.Holds(t, send("p.md", "BACK NOTE"), `"decision":"deny"`, "Mind the cache.")
	testkit.Holds(t, send("p.md", "YES thy NOTE\r\n"), `{"decision":"allow"}`)
	testkit.Holds(t, read(file), "YES the NOTE\r\n\r\n## Notes\r\n\r\nMind the cache.\r\n")

	_ = os.Chmod(testkit.Write(t, filepath.Join(dir, "fixed.md"), "YES thy"), 0o400)
	testkit.Holds(t, send("fixed.md", ""), `"decision":"deny"`, "could not be saved", "+YES the")
}

func TestCodex(t *testing.T) {
	h := inWezterm(t, "codex")
	send := func(plan string) string { return ask(t.Context(), h, codexSends("So: "+openPlan+plan+closePlan)) }
	testkit.Holds(t, send("YES"), "{}")
	testkit.Holds(t, send("\nBACK NOTE\n"), `"decision":"block"`, "Mind the cache.")

	edited, _ := h.Answer(t.Context(), strings.NewReader(codexSends(openPlan+"YES thy NOTE"+closePlan)))
	testkit.Holds(t, toJSON(edited), `"decision":"block"`, "approved it", "YES the NOTE", "Mind the cache.")
	// Said again, it is not reviewed again, which would never end.
	testkit.Holds(t, ask(t.Context(), h, codexSends(edited["reason"].(string))), "{}")
}

func TestOtherEventsPassInSilence(t *testing.T) {
	for _, c := range [][2]string{
		{"claude", `{"tool_name": "Bash"}`}, {"gemini", `{"tool_name": "shell"}`}, {"codex", codexSends("no plan")},
		{"codex", `{"last_assistant_message": "<proposed_plan>x</proposed_plan>"}`},
	} {
		if answer, err := newHook(t, c[0]).Answer(t.Context(), strings.NewReader(c[1])); toJSON(answer) != "{}" || err != nil {
			t.Errorf("%s: got %v, %v", c, answer, err)
		}
	}
}

func TestTroubleNeverApproves(t *testing.T) {
	h, yes := newHook(t, "claude"), claudeSends("YES", "")
	testkit.Holds(t, ask(t.Context(), h, yes), asks, "no terminal")
	testkit.Holds(t, ask(t.Context(), h, "{"), asks, "not the JSON event")
	testkit.Holds(t, ask(t.Context(), h, "\x00"), asks)
	answer, _ := h.Answer(t.Context(), nil)
	testkit.Holds(t, toJSON(answer), asks, "crashed")

	t.Setenv("ZELLIJ", "0")
	fakeProgram(t, "zellij", "echo no session >&2; exit 1")
	testkit.Holds(t, ask(t.Context(), h, yes), asks, "no session")

	defer func(usual time.Duration) { startTime = usual }(startTime)
	startTime = time.Second
	fakeProgram(t, "zellij", "")
	testkit.Holds(t, ask(t.Context(), h, yes), asks, "did not open")

	h.StateDir = testkit.Write(t, filepath.Join(t.TempDir(), "file"), "")
	testkit.Holds(t, ask(t.Context(), h, yes), asks, "not a directory")
	if Attend(t.Context(), t.TempDir()) == nil {
		t.Error("attended a round that no hook waits for")
	}
}

func TestSettings(t *testing.T) {
	for agent, want := range map[string]string{
		"claude": `{"hooks":{"PreToolUse":[{"hooks":[{"command":"'/my bin/redline' hook claude --state-dir /s","timeout":345600,"type":"command"}],"matcher":"ExitPlanMode"}]}}`,
		"gemini": `{"hooks":{"BeforeTool":[{"hooks":[{"command":"'/my bin/redline' hook gemini --state-dir /s","timeout":345600000,"type":"command"}],"matcher":"exit_plan_mode"}]}}`,
		"codex":  `{"hooks":{"Stop":[{"hooks":[{"command":"'/my bin/redline' hook codex --state-dir /s","timeout":345600,"type":"command"}]}]}}`,
	} {
		settings, file := Hook{Agent: agent, Executable: "/my bin/redline", StateDir: "/s"}.Settings()
		testkit.Holds(t, toJSON(settings)+file, want+"~/."+agent)
	}
}
