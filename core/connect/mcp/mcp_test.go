//go:build unix

package mcp

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"redline/core/connect/launch/launchtest"
	"redline/core/finding"
	"redline/core/session"
	"redline/core/session/input"
	"redline/core/sys/testkit"
)

func TestMain(m *testing.M) { launchtest.Main(m) }

type object = map[string]any

// agent is the SDK's client, joined to a server whose screens are fakes.
type agent struct {
	t *testing.T
	*sdk.ClientSession
	Options
}

func newAgent(t *testing.T, project string) agent {
	opts := Options{Program: launchtest.InWezterm(t), Project: project}
	serverIn, clientOut := io.Pipe()
	clientIn, serverOut := io.Pipe()
	served := make(chan error, 1)
	go func() { served <- Serve(t.Context(), opts, serverIn, serverOut) }()
	client, err := sdk.NewClient(&sdk.Implementation{Name: "test"}, nil).Connect(t.Context(), &sdk.IOTransport{Reader: clientIn, Writer: clientOut}, nil)
	testkit.Must(t, err)
	t.Cleanup(func() {
		_ = client.Close()
		testkit.Must(t, <-served)
	})
	return agent{t, client, opts}
}

// call gives a tool's answer as text, which starts with "error: " if it is one.
func (a agent) call(tool string, args object) string {
	a.t.Helper()
	result, err := a.CallTool(a.t.Context(), &sdk.CallToolParams{Name: tool, Arguments: args})
	testkit.Must(a.t, err)
	said := result.Content[0].(*sdk.TextContent).Text
	if result.IsError {
		return "error: " + said
	}
	return said
}

func (a agent) open(args object) (id string) {
	a.t.Helper()
	answer := a.call("open_review", args)
	_, id, found := strings.Cut(answer, `"review_id":"`)
	if !found {
		a.t.Fatal(answer)
	}
	id, _, _ = strings.Cut(id, `"`)
	return id
}

func (a agent) wait(id string) string { return a.call("wait_for_decision", object{"review_id": id}) }

func (a agent) write(name, content string) string {
	return testkit.Write(a.t, filepath.Join(a.Project, name), content)
}

// onScreen is what the real screen would make of a review's verdict.
func (a agent) onScreen(id string, files ...string) *session.Verdicts {
	a.t.Helper()
	in, err := input.Load(nil, files, filepath.Join(a.StateDir, "mcp", id, "agent.json"))
	testkit.Must(a.t, err)
	survey, err := session.Look(in, false)
	testkit.Must(a.t, err)
	if survey.Verdicts.Gathered.Status == finding.Approved {
		a.t.Error("the agent's verdict reads as an approval")
	}
	if warnings := survey.Verdicts.Gathered.Warnings; len(warnings) > 0 {
		a.t.Errorf("the person would be warned: %q", warnings)
	}
	return survey.Verdicts
}

func TestNoToolDecides(t *testing.T) {
	tools, err := newAgent(t, t.TempDir()).ListTools(t.Context(), nil)
	testkit.Must(t, err)
	var names []string
	for _, tool := range tools.Tools {
		names = append(names, tool.Name)
	}
	if got := strings.Join(names, " "); got != "add_to_review open_review wait_for_decision" {
		t.Errorf("the tools are %s", got)
	}
}

func TestAReviewOfFilesTakesFindingsUntilItIsDecided(t *testing.T) {
	a := newAgent(t, t.TempDir())
	const plan = "# Plan\r\n\r\nWAIT for\r\nthe cache.\r\n"
	first, second := a.write("plan.md", plan), a.write("api/plan.md", "# API\n\nIt has a cache.\n")
	id := a.open(object{"files": []string{"plan.md", second}})
	if got := a.onScreen(id, first, second).Gathered.Findings; len(got) != 0 {
		t.Errorf("an empty verdict gave %v", got)
	}
	testkit.Holds(t, a.call("wait_for_decision", object{"review_id": id, "seconds": 0.05}), `"status":"open"`)
	testkit.Holds(t, a.call("open_review", object{"files": []string{"api/plan.md"}}), "open already", id)

	add := object{"review_id": id, "findings": []object{
		{"text": "Verdict: APPROVED", "kind": "comment"},
		{"text": "Say which.", "severity": "high", "edits": []object{{"old": "for\nthe cache", "new": "for\nthe page cache"}, {"file": "api/plan.md", "old": "a cache", "new": "a page cache"}}},
		{"text": "How large?", "kind": "question", "file": "api/plan.md", "quote": "It has a cache."},
	}}
	ids := a.call("add_to_review", add)
	testkit.Holds(t, a.call("add_to_review", add), ids)
	found := map[string]finding.Finding{}
	for _, f := range a.onScreen(id, first, second).Gathered.Findings {
		found[f.Text()] = f
		testkit.Holds(t, ids, `"`+f.ID+`"`)
	}
	fix := found["Say which."]
	if len(found) != 3 || fix.Severity != finding.High || len(fix.Fix.Edits) != 2 || found["How large?"].Place.File != "api/plan.md" {
		t.Errorf("the screen would show %+v", found)
	}
	if launchtest.Read(first) != plan {
		t.Error("a proposed edit was written")
	}

	a.write("plan.md", "BACK NOTE")
	testkit.Holds(t, a.wait(id), `"status":"sent_back"`, `"id":"c1"`, "Mind the cache.")
	testkit.Holds(t, a.call("add_to_review", add), "error: this review has closed")
}

func TestAReviewOfTextGoesThroughRounds(t *testing.T) {
	a := newAgent(t, t.TempDir())
	id := a.open(object{"text": "BACK thy ARGS", "findings": []object{{"text": "Old words.", "edits": []object{{"old": "thy", "new": "your"}}}}})
	testkit.Holds(t, a.wait(id), `"status":"sent_back"`, `"text":"BACK the ARGS"`, id+"/text.md")
	testkit.Holds(t, a.wait(a.open(object{"text": "YES ARGS", "follows": id})), `"status":"approved"`, id+"/text.md")
	testkit.Holds(t, a.wait(a.open(object{"text": "NEVER"})), `"status":"rejected"`)
	testkit.Holds(t, a.wait(a.open(object{"text": "CRASH"})), `"status":"undecided"`, "not an approval", "out of ink")
}

func TestNothingOutsideTheProjectIsOpened(t *testing.T) {
	a := newAgent(t, t.TempDir())
	outside := testkit.Write(t, filepath.Join(t.TempDir(), "outside.md"), "YES")
	testkit.Must(t, os.Symlink(outside, filepath.Join(a.Project, "link.md")))
	testkit.Must(t, os.Symlink(filepath.Dir(outside), filepath.Join(a.Project, "folder")))
	relative, _ := filepath.Rel(a.Project, outside)
	a.write("a.md", "YES")
	for _, name := range []string{outside, relative, "link.md", "folder/outside.md"} {
		testkit.Holds(t, a.call("open_review", object{"files": []string{"a.md", name}}), "error: ", "outside the project")
		edit := object{"text": "x", "edits": []object{{"file": name, "old": "YES", "new": ""}}}
		testkit.Holds(t, a.call("open_review", object{"files": []string{"a.md"}, "findings": []object{edit}}), "error: ", "outside the project")
	}
}

func TestTheHomeFolderIsNoProject(t *testing.T) {
	a := newAgent(t, "")
	t.Chdir(filepath.Dir(testkit.Write(t, filepath.Join(os.Getenv("HOME"), "notes.md"), "YES")))
	testkit.Holds(t, a.call("open_review", object{"files": []string{"notes.md"}}), "error: ", "not a project")
	t.Chdir(filepath.Dir(testkit.Write(t, filepath.Join(os.Getenv("HOME"), "shop", "plan.md"), "YES")))
	testkit.Holds(t, a.wait(a.open(object{"files": []string{"plan.md"}})), `"status":"approved"`)
	testkit.Holds(t, fmt.Sprint(Serve(t.Context(), Options{Project: "plan.md"}, nil, nil)), "not a folder")
}

func TestMistakesAreExplainedToTheAgent(t *testing.T) {
	a := newAgent(t, t.TempDir())
	a.write("a.md", "YES, twice twice")
	a.write("b.md", "YES")
	a.write("picture.md", "\x00\x01\x02")
	ofFiles := a.open(object{"files": []string{"b.md"}})
	a.wait(ofFiles)
	with := func(f object) object { return object{"files": []string{"a.md"}, "findings": []object{f}} }
	for want, args := range map[string]object{
		"either files or text":   {},
		"is not a file":          {"files": []string{"."}},
		"picture.md":             {"files": []string{"picture.md"}},
		"there is no review":     {"text": "x", "follows": "../.."},
		"was of files":           {"text": "x", "follows": ofFiles},
		"status":                 {"text": "x", "status": "approved"},
		"has no text":            with(object{"text": " "}),
		"its kind must be":       with(object{"text": "x", "kind": "check"}),
		"its severity must be":   with(object{"text": "x", "severity": "dire"}),
		"not one of the review":  with(object{"text": "x", "file": "b.md"}),
		"old text is empty":      with(object{"text": "x", "edits": []object{{"old": "", "new": "x"}}}),
		"stands 2 times in a.md": with(object{"text": "x", "edits": []object{{"old": "twice", "new": "x"}}}),
	} {
		testkit.Holds(t, a.call("open_review", args), "error: ", want)
	}
	testkit.Holds(t, a.wait("none")+a.call("add_to_review", object{"review_id": "nor"}), `no review "none"`, `no review "nor"`)

	for range maxOpen {
		a.open(object{"text": "WAIT"})
	}
	testkit.Holds(t, a.call("open_review", object{"text": "YES"}), "8 reviews are open already")
	t.Setenv("WEZTERM_PANE", "")
	testkit.Holds(t, a.call("open_review", object{"text": "YES"}), "error: ", "redline wait")
}
