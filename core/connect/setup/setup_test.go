//go:build unix

package setup

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/tailscale/hujson"

	"redline/core/connect/hook"
	"redline/core/connect/launch/launchtest"
	"redline/core/doc/text"
	"redline/core/sys/testkit"
)

func connection(t *testing.T, agent string) Connection {
	c := Connection{Program: launchtest.Program(t), Agent: agent}
	for _, name := range []string{"CLAUDE_CONFIG_DIR", "GEMINI_CLI_HOME", "CODEX_HOME", "COPILOT_HOME"} {
		t.Setenv(name, "")
	}
	c.Executable = testkit.Script(t, filepath.Join(t.TempDir(), "my bin", "redline"), "")
	return c
}

func inHome(name string) string { return filepath.Join(os.Getenv("HOME"), name) }

// home is every file of the scratch home.
func home(t *testing.T) map[string]string {
	files := map[string]string{}
	testkit.Must(t, fs.WalkDir(os.DirFS(inHome("")), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[name] = launchtest.Read(inHome(name))
		}
		return err
	}))
	return files
}

func do(t *testing.T, makePlan func() (Plan, error)) Plan {
	t.Helper()
	plan, err := makePlan()
	testkit.Must(t, err)
	testkit.Must(t, plan.Apply())
	return plan
}

// keepsEveryByte reports whether after is before with only insertions.
func keepsEveryByte(before, after string) bool {
	for i := 0; i < len(after) && before != ""; i++ {
		if after[i] == before[0] {
			before = before[1:]
		}
	}
	return before == ""
}

var settings = map[string]string{
	"empty":        "",
	"blank":        " \n",
	"no keys":      "{}",
	"open braces":  "{\n}\n",
	"only comment": "// nothing yet",
	"one line":     `{"a":1e400,"hooks":{},"mcpServers":{"db":{"command":"db"}}}`,
	"commented":    "/* mine */\n{\n\t\"theme\": \"dark\" // not light  \n\t// the end\n}\n// after",
	"last comma":   "{\n    \"hooks\": {\"Stop\": [], \"PreToolUse\": [ /* none */ ], \"BeforeTool\": [{\"hooks\": [{\"command\": \"lint\"}]},],},\n}\n",
	"windows":      "\ufeff{\r\n  \"name\": \"\\u00e9 é <&>\" // me\r\n}\r\n",
	"repeated key": `{"hooks": 1, "hooks": {}}`,
}

func TestAddingKeepsEveryByteAndRemovingUndoesIt(t *testing.T) {
	for _, agent := range hook.Agents {
		for name, src := range settings {
			t.Run(agent+"/"+name, func(t *testing.T) {
				c := connection(t, agent)
				file := testkit.Write(t, c.layout().hook.file, src)
				before := home(t)
				testkit.Holds(t, do(t, c.Add).Diff(), "+++ "+file, "hook "+agent, "--- /dev/null")
				added := launchtest.Read(file)
				if !keepsEveryByte(src, added) || strings.Contains(src, "\r") && strings.Count(added, "\r\n") != strings.Count(added, "\n") {
					t.Errorf("the settings became:\n%s", added)
				}
				if !do(t, c.Add).IsEmpty() || !c.report().Connected {
					t.Error("once was not enough")
				}
				do(t, c.Remove)
				if diff := cmp.Diff(before, home(t)); diff != "" {
					t.Error(diff)
				}
			})
		}
	}
}

func TestMissingSettingsAreMadeAndRemoved(t *testing.T) {
	for agent, want := range map[string]map[string]string{
		"claude": {
			".claude/settings.json": `{"hooks":{"PreToolUse":[{"matcher":"ExitPlanMode","hooks":[{"type":"command","command":"'BIN' hook claude","timeout":345600}]}]}}`,
			".claude.json":          `{"mcpServers":{"redline":{"command":"BIN","args":["mcp"]}}}`,
		},
		"gemini": {".gemini/settings.json": `{"hooks":{"BeforeTool":[{"matcher":"exit_plan_mode","hooks":[{"type":"command","command":"'BIN' hook gemini","timeout":345600000}]}]},"mcpServers":{"redline":{"command":"BIN","args":["mcp"]}}}`},
		"codex":  {".codex/hooks.json": `{"hooks":{"Stop":[{"hooks":[{"type":"command","command":"'BIN' hook codex","timeout":345600}]}]}}`},
		"copilot": {
			".copilot/hooks/redline.json": `{"version":1,"hooks":{"preToolUse":[{"type":"command","bash":"'BIN' hook copilot || true","timeoutSec":345600}]}}`,
			".copilot/mcp-config.json":    `{"mcpServers":{"redline":{"type":"local","command":"BIN","args":["mcp"],"tools":["*"]}}}`,
		},
	} {
		c := connection(t, agent)
		c.StateDir = ""
		testkit.Holds(t, fmt.Sprint(do(t, c.Add).Steps), "left to you: restart")
		for name, content := range want {
			got, _ := hujson.Minimize([]byte(home(t)[name]))
			testkit.Holds(t, string(got), strings.ReplaceAll(content, "BIN", c.Executable))
			if !json.Valid([]byte(home(t)[name])) {
				t.Errorf("%s is not plain JSON", name)
			}
		}
		testkit.Holds(t, home(t)["."+agent+"/skills/redline/SKILL.md"], "name: redline", "open_review")
		alone, file := c.HookSettings()
		testkit.Holds(t, launchtest.JSON(alone)+file, "hook "+agent, "~/."+agent)
		testkit.Holds(t, do(t, c.Remove).Diff(), "+++ /dev/null")
		if left := home(t); len(left) != 0 || !do(t, c.Remove).IsEmpty() {
			t.Errorf("%v is left", left)
		}
	}
}

func TestBrokenSettingsChangeNothing(t *testing.T) {
	for src, want := range map[string]string{
		"{\n\"a\": }":                    "line 2",
		"[]":                             "not a JSON object",
		`{"hooks": []}`:                  "its hooks is not an object",
		`{"hooks": {"BeforeTool": {}}}`:  "its hooks.BeforeTool is not a list",
		`{"mcpServers": null}`:           "its mcpServers is not an object",
		"\x00\x01":                       "settings.json",
		"{\"a\": 1}\n{\"hooks\": {}}\n ": "not valid JSON",
	} {
		c := connection(t, "gemini")
		file := testkit.Write(t, inHome(".gemini/settings.json"), src)
		_, err := c.Add()
		testkit.Holds(t, fmt.Sprint(err), file, want)
		testkit.Holds(t, Survey(c.Program).String(), want)
		if plan, err := c.Remove(); err == nil && !plan.IsEmpty() {
			t.Errorf("removing would change %q", src)
		}
	}
	c := connection(t, "claude")
	t.Setenv("CLAUDE_CONFIG_DIR", "relative")
	_, err := c.Add()
	testkit.Holds(t, fmt.Sprint(err), "not a full path")
}

func TestRemovingAfterThePersonsOwnChanges(t *testing.T) {
	const ours = `{"command": "redline hook gemini"}`
	for src, want := range map[string]string{
		`{"hooks": {"BeforeTool": [{"hooks": [` + ours + `]}]}}`:                                                    `{"hooks": {"BeforeTool": []}}`,
		`{"hooks": {"BeforeTool": [{"hooks": [` + ours + `,{"command": "lint"},` + ours + `]}]}}`:                   `{"hooks": {"BeforeTool": [{"hooks": [{"command": "lint"}]}]}}`,
		"{\"hooks\": {\"BeforeTool\": [\n  1, // one\n  {\"hooks\": [" + ours + "]}\n]}}":                           "{\"hooks\": {\"BeforeTool\": [\n  1 // one\n]}}",
		"{\"mcpServers\": {\"redline\" /*a*/: {\"args\": [\"mcp\" /*b*/] // c\n}, \"db\": 1}}":                      "{\"mcpServers\": { /*a*/ /*b*/ // c\n \"db\": 1}}",
		`{"hooks": {"BeforeTool": [{"command": "echo hook gemini"}]}, "mcpServers": {"redline": {"url": "other"}}}`: `{"hooks": {"BeforeTool": [{"command": "echo hook gemini"}]}, "mcpServers": {"redline": {"url": "other"}}}`,
	} {
		c := connection(t, "gemini")
		file := testkit.Write(t, inHome(".gemini/settings.json"), src)
		do(t, c.Remove)
		if got := launchtest.Read(file); got != want {
			t.Errorf("got %s\nwant %s", got, want)
		}
	}
}

func TestWhatThePersonSetUpStaysTheirs(t *testing.T) {
	c := connection(t, "claude")
	const hooks = `{"hooks": {"PreToolUse": [{"hooks": [{"command": "env A=1 redline hook claude", "timeout": 9}]}]}}`
	testkit.Write(t, inHome(".claude/settings.json"), hooks)
	testkit.Holds(t, Survey(c.Program).String(), "lacks the MCP server and the skill", "could not open")
	testkit.Write(t, inHome(".claude.json"), `{"mcpServers": {"redline": {"url": "other"}}}`)
	mine := testkit.Write(t, inHome(".claude/skills/redline/SKILL.md"), "mine")
	if plan := do(t, c.Add); !plan.IsEmpty() || len(plan.Steps) != 2 {
		t.Errorf("got %s and %q", plan.Diff(), plan.Steps)
	}
	do(t, c.Remove)
	testkit.Holds(t, launchtest.Read(mine), "mine")
}

func TestARedlineThatHasMovedIsFollowed(t *testing.T) {
	for _, agent := range hook.Agents {
		c := connection(t, agent)
		do(t, c.Add)
		old := c.Executable
		testkit.Must(t, os.Remove(old))
		c.Executable = testkit.Script(t, filepath.Join(t.TempDir(), "redline"), "")
		testkit.Holds(t, c.report().state(), "lacks the hook and the MCP server")
		do(t, c.Add)
		if files := fmt.Sprint(home(t)); strings.Contains(files, old) || strings.Count(files, c.Executable) != 2 {
			t.Errorf("%s has %s", agent, files)
		}
		do(t, c.Remove)
		if files := fmt.Sprint(home(t)); strings.Contains(files, "/redline\"") || strings.Contains(files, " hook ") {
			t.Errorf("%s still has %s", agent, files)
		}
	}
}

func TestCodexsServer(t *testing.T) {
	for _, src := range []string{"# mine\nmodel = 'x'", "[mcp_servers.db]\r\ncommand = \"db\"\r\n"} {
		c := connection(t, "codex")
		file := testkit.Write(t, inHome(".codex/config.toml"), src)
		testkit.Holds(t, fmt.Sprint(do(t, c.Add).Steps), "/hooks")
		added := launchtest.Read(file)
		testkit.Holds(t, added, src, "[mcp_servers.redline]", "'TMUX'", "'XDG_STATE_HOME'")

		testkit.Write(t, file, added+"tool_timeout_sec = 600\n")
		testkit.Holds(t, fmt.Sprint(do(t, c.Remove).Steps)+launchtest.Read(file), "left as it is", added)
		testkit.Write(t, file, added+"[later]\n")
		do(t, c.Remove)
		if got := launchtest.Read(file); !strings.HasPrefix(got, src) || strings.TrimSpace(got[len(src):]) != "[later]" {
			t.Errorf("got %q", got)
		}
	}
	for src, want := range map[string]string{"a = ": "not valid TOML", "mcp_servers = {db = {}}\n": "cannot take another table"} {
		c := connection(t, "codex")
		testkit.Write(t, inHome(".codex/config.toml"), src)
		_, err := c.Add()
		testkit.Holds(t, fmt.Sprint(err), "config.toml", want)
	}
}

func TestALinkAndAModeAreKeptAndALateChangeIsNotOverwritten(t *testing.T) {
	c := connection(t, "claude")
	target := testkit.Write(t, inHome("dotfiles/claude.json"), `{"token": "secret"}`)
	testkit.Must(t, os.Chmod(target, 0o600))
	testkit.Must(t, os.Symlink(target, inHome(".claude.json")))
	plan, err := c.Add()
	testkit.Must(t, err)
	testkit.Write(t, target, `{"token": "secret", "late": 1}`)
	testkit.Holds(t, fmt.Sprint(plan.Apply()), "changed on disk", "1 of 3 files")
	do(t, c.Add)
	info, _ := os.Stat(target)
	testkit.Holds(t, launchtest.Read(target)+info.Mode().String(), `"late": 1`, "mcpServers", "-rw-------")
	if receipt := launchtest.Read(receiptFile(filepath.Join(c.StateDir, "setup"), inHome(".claude.json"))); receipt == "" || strings.Contains(receipt, "secret") {
		t.Errorf("the receipt is %q", receipt)
	}
}

func TestSurvey(t *testing.T) {
	c := connection(t, "claude")
	t.Setenv("PATH", "")
	launchtest.Fake(t, "codex", "")
	launchtest.Fake(t, "tmux", "")
	t.Setenv("TMUX", "a")
	do(t, c.Add)
	testkit.Holds(t, Survey(c.Program).String(), "claude   not on PATH  connected\n", "codex    installed    not connected; run redline setup codex", "would open in tmux")
}

func FuzzSettings(f *testing.F) {
	for _, src := range settings {
		f.Add(strings.TrimPrefix(src, "\ufeff"))
	}
	l := Connection{Agent: "gemini"}.layout()
	l.hook.value = hookGroup{Hooks: []hookCommand{{Command: "redline hook gemini"}}}
	f.Fuzz(func(t *testing.T, src string) {
		for _, each := range []part{l.hook, l.server} {
			added, err := each.add(src)
			if err != nil || strings.Contains(src, "redline") {
				continue
			}
			again, _ := each.add(added)
			removed, err := each.remove(added)
			_, _, unreadable := parseOrStart(removed)
			undone, _ := text.Apply(added, text.Diff(added, src))
			if again != added || undone != src || !keepsEveryByte(src, added) || err != nil || unreadable != nil ||
				strings.Contains(removed, "redline") || !keepsEveryByte(withoutLayout(src), removed) {
				t.Fatalf("%q became %q, and then %q (%v)", src, added, removed, err)
			}
		}
	})
}

func withoutLayout(src string) string {
	return strings.NewReplacer(" ", "", "\t", "", "\r", "", "\n", "", ",", "").Replace(src)
}
