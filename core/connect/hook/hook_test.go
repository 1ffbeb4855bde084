//go:build unix

package hook

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"redline/core/connect/launch/launchtest"
	"redline/core/sys/testkit"
)

func TestMain(m *testing.M) { launchtest.Main(m) }

var toJSON, read = launchtest.JSON, launchtest.Read

func newHook(t *testing.T, agent string) Hook {
	return Hook{Program: launchtest.InWezterm(t), Agent: agent}
}

func ask(t *testing.T, h Hook, event string) string {
	answer, _ := h.Answer(t.Context(), strings.NewReader(event))
	return toJSON(answer)
}

func silent(t *testing.T, answer string) {
	t.Helper()
	if answer != "{}" {
		t.Errorf("got %s, want {}", answer)
	}
}

func claudeSends(plan, file string) string {
	return toJSON(Answer{"session_id": "../one", "cwd": "/", "tool_name": claudeTool, "tool_input": Answer{"plan": plan, "planFilePath": file, "n": 1 << 60}})
}

const asks = `"permissionDecision":"ask"`

func TestClaude(t *testing.T) {
	h := newHook(t, "claude")
	for _, c := range []struct {
		plan, file string
		want       []string
	}{
		{"YES thy NOTE", "YES the NOTE", []string{`"permissionDecision":"allow"`, `"n":1152921504606846976,"plan":"YES the NOTE","planFilePath":"/`, "Mind the cache.", "+YES the"}},
		{"YES unchanged", "YES unchanged", []string{`"permissionDecision":"allow"`, `"updatedInput":{"n":1152921504606846976,"planFilePath":"/`}},
		{"after an approval", "after an approval", []string{asks, "closed without a decision"}},
		{"BACK thy NOTE ARGS", "BACK thy NOTE ARGS", []string{`"permissionDecision":"deny"`, `present it again.\n\nA person has decided.`, "Mind the cache.", "+BACK the", "--settings-from=/ "}},
		{"NEVER", "NEVER", []string{`"permissionDecision":"deny"`, "Do not carry it out"}},
		{"CRASH", "CRASH", []string{asks, "out of ink"}},
		{" ", " ", []string{asks, "holds no plan"}},
	} {
		file := testkit.Write(t, filepath.Join(t.TempDir(), "plan.md"), c.plan)
		testkit.Holds(t, ask(t, h, claudeSends(c.plan, file)), c.want...)
		if got := read(file); got != c.file {
			t.Errorf("the plan file holds %q, want %q", got, c.file)
		}
	}
	dirs, _ := filepath.Glob(filepath.Join(h.StateDir, "plans", "*"))
	if info, err := os.Stat(dirs[0]); len(dirs) != 1 || err != nil || info.Mode().Perm() != 0o700 {
		t.Errorf("the rounds of one session lie in %v, want one private folder", dirs)
	}
}

func kept(t *testing.T, h Hook, pattern string) string {
	t.Helper()
	var found []string
	launchtest.Eventually(t, pattern+" is there", func() bool {
		found, _ = filepath.Glob(filepath.Join(h.StateDir, "plans", "*", pattern))
		return found != nil
	})
	return found[0]
}

func TestClaudesPlanFile(t *testing.T) {
	h := newHook(t, "claude")
	file := testkit.Write(t, filepath.Join(t.TempDir(), "plan.md"), "YES thy")
	testkit.Holds(t, ask(t, h, claudeSends("another YES ARGS", file)), `"plan":"another YES ARGS"`, "--notice=The plan file differs", "A copy of it is in")
	testkit.Holds(t, read(kept(t, h, "unreviewed-*.md")), "YES thy")
	testkit.Holds(t, ask(t, h, claudeSends("YES with no file", "")), `"plan":"YES with no file"`)
	_ = os.Chmod(file, 0o400)
	testkit.Holds(t, ask(t, h, claudeSends("", file)), `"plan":"YES the"`, "does not have these changes")
	testkit.Holds(t, read(file), "YES thy")
}

func TestAPlanFileThatChangesDuringTheReviewIsNotWhatIsApproved(t *testing.T) {
	h := newHook(t, "claude")
	file, answer := testkit.Write(t, filepath.Join(t.TempDir(), "plan.md"), "WAIT"), make(chan string, 1)
	go func() { answer <- ask(t, h, claudeSends("WAIT", file)) }()
	shown := kept(t, h, "plan.md")
	testkit.Holds(t, ask(t, h, claudeSends("YES", file)), asks, "another plan of this session is open")
	testkit.Write(t, file, "something else")
	testkit.Write(t, shown, "YES")
	testkit.Holds(t, <-answer, `"plan":"YES"`, "which was not approved")
	testkit.Holds(t, read(kept(t, h, "unreviewed-*.md")), "something else")
}

func TestGemini(t *testing.T) {
	h, project := newHook(t, "gemini"), t.TempDir()
	dir := filepath.Join(project, "plans")
	file := filepath.Join(dir, "p.md")
	send := func(name, plan string) string {
		testkit.Write(t, file, plan)
		return ask(t, h, toJSON(Answer{"cwd": project, "hook_event_name": "BeforeTool", "tool_name": geminiTool, "tool_input": Answer{"plan_filename": name}}))
	}
	const handsBack = `{"systemMessage":"redline: the plan was not reviewed`
	t.Setenv("GEMINI_PROJECT_DIR", "")
	t.Setenv("GEMINI_PLANS_DIR", "")
	testkit.Holds(t, send("p.md", "YES"), handsBack, "GEMINI_PLANS_DIR is not set")
	t.Setenv("GEMINI_PLANS_DIR", dir)
	for _, name := range []string{file, "plans/p.md", "p.md"} {
		testkit.Holds(t, send(name, "YES"), `"decision":"allow"`, "asks you to confirm")
	}
	outside := testkit.Write(t, filepath.Join(project, "outside.md"), "YES")
	testkit.Must(t, os.Symlink(outside, filepath.Join(dir, "link.md")))
	for _, name := range []string{outside, "../outside.md", "link.md"} {
		testkit.Holds(t, send(name, "YES"), handsBack, "is not in GEMINI_PLANS_DIR")
	}
	testkit.Holds(t, send("p.md", "undecided"), handsBack)
	testkit.Holds(t, send("p.md", "BACK NOTE"), `"decision":"deny"`, "Mind the cache.")
	testkit.Holds(t, send("p.md", "YES thy NOTE\r\n"), `"decision":"allow"`)
	testkit.Holds(t, read(file), "YES the NOTE\r\n\r\n## Notes\r\n\r\nMind the cache.\r\n")

	_ = os.Chmod(testkit.Write(t, filepath.Join(dir, "fixed.md"), "YES thy"), 0o400)
	testkit.Holds(t, send("fixed.md", ""), `"decision":"deny"`, "could not be saved", "+YES the")
}

func TestCopilot(t *testing.T) {
	h := newHook(t, "copilot")
	t.Setenv("COPILOT_HOME", "")
	file := filepath.Join(os.Getenv("HOME"), ".copilot", "session-state", "s1", "plan.md")
	send := func(session, plan string) string {
		testkit.Write(t, file, plan)
		return ask(t, h, toJSON(Answer{"sessionId": session, "timestamp": 1704614600000, "cwd": "/", "toolName": "exit_plan_mode", "toolArgs": `{"summary":"x"}`}))
	}
	testkit.Holds(t, send("s1", "YES thy NOTE\n"), `{"permissionDecision":"allow"`)
	testkit.Holds(t, read(file), "YES the NOTE", "Mind the cache.")
	testkit.Holds(t, send("s1", "BACK NOTE"), `{"permissionDecision":"deny"`, "Mind the cache.")
	testkit.Holds(t, send("s1", "undecided"), asks)
	testkit.Holds(t, send("s2", "YES"), asks, "s2")
	testkit.Holds(t, send("../session-state/s1", "YES"), asks, "not the id of a session")
	t.Setenv("COPILOT_HOME", t.TempDir())
	file = filepath.Join(os.Getenv("COPILOT_HOME"), "session-state", "s1", "plan.md")
	testkit.Holds(t, send("s1", "NEVER"), "Do not carry it out")
}

func said(role, turn string, parts ...string) string {
	var content []Answer
	for _, part := range parts {
		content = append(content, Answer{"type": "output_text", "text": part})
	}
	return toJSON(Answer{"timestamp": "2027-01-01T00:00:00Z", "type": "response_item", "payload": Answer{
		"type": "message", "role": role, "content": content, "internal_chat_message_metadata_passthrough": Answer{"turn_id": turn},
	}}) + "\n"
}

func block(plan string) string { return openPlan + "\n" + plan + "\n" + closePlan }

func TestCodex(t *testing.T) {
	h, transcript := newHook(t, "codex"), filepath.Join(t.TempDir(), "rollout.jsonl")
	stop := func(turn string, continued bool, lines ...string) string {
		testkit.Write(t, transcript, read(transcript)+strings.Join(lines, ""))
		return ask(t, h, toJSON(Answer{
			"session_id": "s", "turn_id": turn, "transcript_path": transcript, "cwd": "/", "hook_event_name": "Stop",
			"permission_mode": "default", "stop_hook_active": continued, "last_assistant_message": nil,
		}))
	}
	testkit.Holds(t, stop("t1", false,
		`{"type":"turn_context","payload":{"turn_id":"t1","content":"`+strings.Repeat("x", 1<<20)+`"}}`+"\n",
		said("assistant", "t1", block("YES, at first")),
		said("assistant", "t1", "I put it in "+openPlan+" tags.\n"+openPlan+"\nBACK ", "NOTE\n"+closePlan),
		said("user", "t1", block("YES")),
	), `"decision":"block"`, "Mind the cache.")
	// The turn goes on and ends with a question. Its plan has had its answer.
	silent(t, stop("t1", true, said("assistant", "t1", "Which cache?")))
	testkit.Holds(t, stop("t1", true, said("assistant", "t1", block("BACK NOTE"))), `"decision":"block"`)
	silent(t, stop("t2", false, said("assistant", "t2", "No plan in this turn, unlike t1.")))
	silent(t, stop("t3", false, said("assistant", "t3", block("YES"))))
	testkit.Holds(t, stop("t4", false, said("assistant", "t4", block("undecided"))), `{"systemMessage":"redline:`)

	testkit.Holds(t, stop("t5", false, said("assistant", "t5", block("YES thy NOTE"))), `"decision":"block"`, "approved it", "YES the NOTE", "Mind the cache.")
	// Said again, it is not reviewed again, which would never end.
	silent(t, stop("t5", true, said("assistant", "t5", block("YES the NOTE\n\n## Notes\nMind the cache."))))

	testkit.Holds(t, ask(t, h, toJSON(Answer{"transcript_path": nil, "last_assistant_message": block("BACK")})), `"decision":"block"`)
	testkit.Holds(t, ask(t, h, `{"turn_id": "t", "transcript_path": "/no/such/file"}`), "systemMessage", "/no/such/file")
}

func FuzzTranscriptLine(f *testing.F) {
	f.Add(said("assistant", "t", block("# Plan")))
	f.Fuzz(func(t *testing.T, line string) {
		message := assistantText([]byte(line), "t")
		for _, plan := range plansIn(message) {
			testkit.Holds(t, message, strings.TrimSpace(plan))
		}
	})
}

func TestOtherEventsPassInSilence(t *testing.T) {
	for agent, event := range map[string]string{
		"claude": `{"tool_name": "Bash"}`, "gemini": `{"tool_name": "shell"}`, "codex": `{"last_assistant_message": "no plan"}`,
		"copilot": `{"sessionId": "s", "toolName": "bash", "toolArgs": {"command": "ls"}}`,
	} {
		silent(t, ask(t, newHook(t, agent), event))
	}
}

func TestTroubleNeverApproves(t *testing.T) {
	h, yes := newHook(t, "claude"), claudeSends("YES", "")
	testkit.Holds(t, ask(t, h, "{"), asks, "not the JSON event")
	testkit.Holds(t, ask(t, h, "\x00"), asks)
	answer, _ := h.Answer(t.Context(), nil)
	testkit.Holds(t, toJSON(answer), asks, "crashed")
	launchtest.Fake(t, "wezterm", "exit 1")
	testkit.Holds(t, ask(t, h, yes), asks, "could not open it")
	h.StateDir = testkit.Write(t, filepath.Join(t.TempDir(), "file"), "")
	testkit.Holds(t, ask(t, h, yes), asks, "not a directory")
	t.Setenv("WEZTERM_PANE", "")
	testkit.Holds(t, ask(t, h, yes), asks, "no terminal")
}
