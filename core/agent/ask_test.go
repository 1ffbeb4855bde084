//go:build unix

package agent

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"redline/core/finding"
	"redline/core/sys/config"
	"redline/core/sys/process"
)

// fake is an agent that runs a script, with its other arguments as $1 and on.
func fake(name, script string, args ...string) Agent {
	return Agent{Name: name, Args: append([]string{"sh", "-c", script, name}, args...)}
}

func saying(name, output string) Agent { return fake(name, `printf %s "$1"`, output) }

var fixRequest = Request{Mode: Fix, Files: only(draft)}

func TestPresetsMatchTheMakersCommands(t *testing.T) {
	for name, want := range map[string]string{
		"claude":  "claude -p --safe-mode --tools '' --disallowedTools 'mcp__*' --strict-mcp-config --no-session-persistence --output-format stream-json --verbose --include-partial-messages",
		"Gemini":  "gemini --policy deny.toml -e none --output-format json --skip-trust",
		"codex":   "codex exec --sandbox read-only --skip-git-repo-check --ephemeral --color never --json -",
		"codex:m": "codex exec --model m --sandbox read-only --skip-git-repo-check --ephemeral --color never --json -",
		"llm:m":   "llm -m m --no-log",
	} {
		if a, err := Choose(config.Default(), name); err != nil || process.Join(a.Args) != want || a.Timeout != 5*time.Minute {
			t.Errorf("%s: got %+v, %v", name, a, err)
		}
	}
}

func TestChoosing(t *testing.T) {
	dir, c := t.TempDir(), config.Default()
	t.Setenv("PATH", dir)
	t.Chdir(dir)
	names := func(s Selection) any {
		agents, err := s.Critics(c)
		if err != nil {
			return err
		}
		var all []string
		for _, a := range agents {
			all = append(all, a.Name)
		}
		return all
	}
	contains(t, names(Selection{}), "no agent is set up", "None of the presets is on PATH: claude, ")
	_ = os.WriteFile("codex", nil, 0o700)
	if _, err := (Selection{}).One(c); !errors.Is(err, ErrNone) || !strings.HasSuffix(err.Error(), "Available here: codex") {
		t.Errorf("with a preset merely installed, got %v", err)
	}
	c.Agents, c.Agent.Default = map[string]config.Entry{"mine": {Command: "ask"}}, "mine"
	contains(t, names(Selection{}), "[mine]")
	c.Agent.Critics = []string{"codex", "codex"}
	contains(t, names(Selection{}), "[codex codex-2]")
	one, _ := Selection{}.One(c)
	contains(t, one.Args, "[ask]")
	contains(t, names(Selection{Names: []string{"x"}}), "no agent named x. Available here: mine, codex")
	contains(t, names(Selection{Names: []string{"ollama"}}), "write ollama:MODEL")
	contains(t, names(Selection{Names: []string{"llm:--tool"}}), "needs a model")
	contains(t, names(Selection{Commands: []string{"a", "b", "c", "d"}}), "limit of 3")
	contains(t, names(Selection{Commands: []string{"'"}}), "closing")

	_ = os.WriteFile("ask.py", nil, 0o600)
	typed, _ := FromCommand(c, "python3 ask.py codex")
	if want := []string{"python3", filepath.Join(dir, "ask.py"), "codex"}; typed.Name != "ask.py" || !slices.Equal(typed.Args, want) {
		t.Errorf("got %+v", typed)
	}
}

func TestGeminiRunsUnderItsPolicyInAScratchFolder(t *testing.T) {
	a, _ := Choose(config.Default(), "gemini")
	a.Args = fake("gemini", "pwd; ls; cat deny.toml; grep -c @; true").Args
	reply, err := a.Ask(t.Context(), nil, Request{Mode: Advise, Files: only(draft)})
	folder, rest, _ := strings.Cut(reply.Message, "\n")
	if want := "deny.toml\n[[rule]]\ntoolName = \"*\"\ndecision = \"deny\"\npriority = 999\n0"; rest != want || err != nil {
		t.Errorf("got %q, %v", rest, err)
	}
	if _, err := os.Stat(folder); err == nil {
		t.Errorf("%s was left behind", folder)
	}
	t.Setenv("TMPDIR", folder)
	_, err = a.Ask(t.Context(), nil, fixRequest)
	contains(t, err, "check TMPDIR")
}

const (
	claudeStatus = `{"type":"system","subtype":"session_state_changed","state":"idle","session_id":"s"}` + "\n"
	codexStart   = `{"type":"thread.started","thread_id":"t"}` + "\n" + `{"type":"turn.started"}` + "\n"
)

// codexEvents is a turn that recovers from an error, reasons, and says some messages.
func codexEvents(messages ...string) string {
	events := codexStart + `{"type":"error","message":"Reconnecting... 1/5"}` + "\n" +
		`{"type":"item.completed","item":{"id":"item_0","type":"reasoning","text":"Thinking."}}` + "\n"
	for _, message := range messages {
		events += `{"type":"item.completed","item":{"id":"item_1","type":"agent_message","text":` + toJSON(message) + "}}\n"
	}
	return events + `{"type":"turn.completed","usage":{"input_tokens":120,"cached_input_tokens":100,"output_tokens":9}}` + "\n"
}

func TestAnEventShownInAdviceIsOnlyAnExample(t *testing.T) {
	const advice = "Log this:\n\n```\n{\"type\": \"error\", \"message\": \"gone\"}\n```\n\nThen the caller can tell that the export has expired."
	if reply, err := saying("a", advice).Ask(t.Context(), nil, Request{Mode: Advise}); reply.Message != advice || err != nil {
		t.Errorf("got %q, %v", reply.Message, err)
	}
}

func TestAttachmentsAreDisabledForEveryCommand(t *testing.T) {
	reply, err := fake("a", "echo $CLAUDE_CODE_DISABLE_ATTACHMENTS").Ask(t.Context(), nil, Request{Mode: Advise})
	if reply.Message != "1" || err != nil {
		t.Errorf("got %q, %v", reply.Message, err)
	}
}

func TestTheMeterSeesEachCallAndStopsAtTheBudget(t *testing.T) {
	var calls []Call
	meter := NewMeter(config.Limits{BudgetUSD: new(1.0)}, 0.25, func(c Call) { calls = append(calls, c) })
	request := Request{Mode: Advise, Findings: []finding.Finding{{ID: "f1", Untrusted: true}}}
	_, _ = saying("a", `{"message": "Yes.", "total_cost_usd": 0.25}`).Ask(t.Context(), meter, request)
	_, _ = saying("b", `{"type": "result", "is_error": true, "total_cost_usd": 0.5}`).Ask(t.Context(), meter, request)
	_, err := saying("c", "Yes.").Ask(t.Context(), meter, request)
	contains(t, err, "the budget of $1.00 is spent")
	if len(calls) != 2 || meter.Spent() != 1 || calls[0].Message != "Yes." || !calls[0].Untrusted || calls[0].Findings[0] != "f1" || calls[1].Err == nil || calls[1].Raw == "" {
		t.Errorf("got %+v", calls)
	}
}

func TestRoles(t *testing.T) {
	c := config.Default()
	c.Agent.Default, c.Agent.Critics, c.Agent.Roles = "llm", []string{"claude", "codex"}, []string{"security"}
	for want, s := range map[string]Selection{
		"claude=security codex=":            {},
		"claude=cost codex=":                {Roles: []string{"cost"}},
		"llm=":                              {Names: []string{"llm"}},
		"llm=a llm-2=b":                     {Names: []string{"llm"}, Roles: []string{"a", "b"}},
		"there are 3 roles for 2 critics; ": {Roles: []string{"a", "b", "c"}},
	} {
		agents, err := s.Critics(c)
		var got []string
		for _, a := range agents {
			got = append(got, a.Name+"="+a.Role)
		}
		if strings.Join(got, " ") != want {
			contains(t, err, want)
		}
	}
	if one, err := (Selection{Roles: []string{"a", "b"}}).One(c); one.Name != "llm" || one.Role != "" || err != nil {
		t.Errorf("got %+v, %v", one, err)
	}
}

func TestEnvelopes(t *testing.T) {
	claude := `{"type":"result","is_error":false,"result":` + toJSON(goodReply) + `,"total_cost_usd":0.25,"usage":{"input_tokens":3,"cache_read_input_tokens":4,"output_tokens":5}}`
	for output, want := range map[string]Usage{
		goodReply:                     {},
		claude:                        {new(7), new(5), new(0.25)},
		deltas(goodReply, 7) + claude: {new(7), new(5), new(0.25)},
		claudeStatus + claude + "\n" + claudeStatus: {new(7), new(5), new(0.25)},
		codexEvents("Let me look.", goodReply):      {new(120), new(9), nil},
		"Loaded credentials.\n{\n\"response\": " + toJSON(goodReply) + `, "stats": {"models": {"m": {"tokens": {"prompt": 2, "candidates": 1}}}}}`: {new(2), new(1), nil},
		`{"total_cost_usd": 0, ` + goodReply[1:]:                                    {CostUSD: new(0.0)},
		`{"total_cost_usd": -1, "usage": {"input_tokens": "few"}, ` + goodReply[1:]: {},
	} {
		reply, err := saying("a", output).Ask(t.Context(), nil, fixRequest)
		if diff := cmp.Diff(want, reply.Usage); diff != "" || err != nil || applied(t, draft, reply.Edits[draftName]) != fixed || reply.Raw != output {
			t.Errorf("%s: %v\n%s", output, err, diff)
		}
	}
}

func TestFailuresAreToldInTheAgentsWords(t *testing.T) {
	const login = `{"type":"result","is_error":true,"result":"Please run /login","total_cost_usd":0.5}`
	slow := fake("a", "echo thinking; sleep 600")
	slow.Timeout = time.Second
	for want, a := range map[string]Agent{
		"a reported an error; it said: Please run /login": saying("a", login),
		"exit status 1; it said: Please run /login":       fake("a", `echo "$1"; exit 1`, login),
		"it said: error_max_turns":                        saying("a", `{"type":"result","subtype":"error_max_turns"}`),
		"it said: Quota used up":                          saying("a", `{"response":"","error":{"message":"Quota used up"}}`),
		`it said: {"code":41}`:                            fake("a", `echo '{"error":{"code":41}}' >&2; exit 41`),
		"signal: killed":                                  fake("a", `echo "$1"; kill -9 $$`, goodReply),
		"a gave no answer":                                saying("a", ""),
		"the answer of a broke off":                       saying("a", deltas(goodReply, 9)),
		"it said: Too many turns; Budget spent":           saying("a", `{"type":"result","subtype":"error_max_turns","is_error":true,"errors":["Too many turns","Budget spent"]}`+"\n"+claudeStatus),
		"it said: Usage limit reached":                    fake("a", `echo "$1"; exit 1`, codexStart+`{"type":"turn.failed","error":{"message":"Usage limit reached"}}`),
		"it said: Not signed in":                          saying("a", codexStart+`{"type":"error","message":"Not signed in"}`),
		"it said: Error: no such model":                   fake("a", `printf %s "$1" >&2; exit 1`, strings.Repeat("\x1b[?2026h\x1b[?25l\x1b[1G⠙ \x1b[K\x1b[?25h", 200)+"\x1b]0;title\a\x1b[31mError:\x1b[0m no such model"),
		"no edits that can be read; it said: Lovely day.": saying("a", "Lovely day."),
		"x the reason":                                    fake("a", `echo "$1 the reason" >&2; exit 1`, strings.Repeat("x", 5000)),
		"limit of 1s (timeout under [agent] in the config file); it said: thinking": slow,
		"printed more than the limit": fake("a", "yes"),
		"no-such-agent was not found": {Args: []string{"no-such-agent"}},
	} {
		reply, err := a.Ask(t.Context(), nil, fixRequest)
		contains(t, err, want)
		if reply.Edits != nil || len(err.Error()) > 800 || (reply.Usage.CostUSD != nil) != strings.Contains(want, "login") {
			t.Errorf("%s: got %v and %v", want, reply.Edits, reply.Usage)
		}
	}
}
