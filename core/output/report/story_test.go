package report_test

import (
	"encoding/json"
	"path/filepath"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"redline/core/doc/text"
	"redline/core/output/report"
	"redline/core/review"
	"redline/core/session/input"
	"redline/core/studio"
	"redline/core/sys/config"
	"redline/core/sys/testkit"
)

const plan = `# Cache plan

## Open Questions

- [ ] How long do entries live?

## Storage

Entries are kept in one file.

## Eviction

The oldest entry goes first.
`

const verdictJSON = `{"status": "revise", "confidence": 0.9,
 "answers": [{"question": "How long do entries live?", "answer": "One hour."}],
 "findings": [
  {"kind": "issue", "severity": "blocking", "text": "One file cannot be shared.", "quote": "kept in one file"},
  {"kind": "question", "severity": "high", "text": "Who owns the cache?"},
  {"kind": "check", "severity": "high", "text": "A link is dead.", "authority": "tool_verification", "sections": ["Eviction"]}
 ]}`

// story is a draft in a scratch folder, under review.
type story struct {
	*studio.Session
	t   *testing.T
	dir string
}

func newStory(t *testing.T) *story {
	s := &story{t: t, dir: t.TempDir()}
	return s.save("plan.md", plan).save("verdict.json", verdictJSON).open()
}

func (s *story) save(name, content string) *story {
	testkit.Write(s.t, filepath.Join(s.dir, name), content)
	return s
}

func (s *story) open() *story {
	s.t.Helper()
	if s.Session != nil {
		testkit.Must(s.t, s.Close())
	}
	in, err := input.Load(nil, filepath.Join(s.dir, "plan.md"), filepath.Join(s.dir, "verdict.json"))
	testkit.Must(s.t, err)
	settings := config.Default()
	settings.Name, settings.Tier, settings.Routes = "owner", "lead", []string{"drafter"}
	settings.Gate = config.Gate{Skippable: true, SendBackConfidence: new(0.8)}
	session, err := studio.OpenDraft(in, studio.Options{StateDir: filepath.Join(s.dir, "state"), Config: settings})
	testkit.Must(s.t, err)
	s.Session = session
	s.t.Cleanup(func() { _ = session.Close() })
	return s
}

// id finds the finding whose text holds some words.
func (s *story) id(words string) string {
	s.t.Helper()
	for _, item := range s.Items() {
		if strings.Contains(item.Text(), words) {
			return item.ID
		}
	}
	s.t.Fatalf("no finding says %q", words)
	return ""
}

func (s *story) span(words string) text.Span {
	at := strings.Index(s.Doc.Text, words)
	return text.Span{Start: at, End: at + len(words)}
}

func (s *story) do(action review.Action) *story {
	s.t.Helper()
	testkit.Must(s.t, s.Do(action))
	return s
}

func (s *story) edit(old, updated string) *story {
	s.t.Helper()
	preview, err := s.Preview()
	testkit.Must(s.t, err)
	return s.do(review.Rewrite(strings.Replace(preview, old, updated, 1)))
}

// propose has an agent offer one edit for a finding.
func (s *story) propose(id, old, updated string, cost *float64) *story {
	s.t.Helper()
	agent := review.Actor{Role: review.ByAgent, Name: "fixer"}
	testkit.Must(s.t, s.DoAs(agent, review.RecordTurn(review.Turn{Agent: "fixer", Mode: review.Revise, Message: "Here.", CostUSD: cost}, "raw")))
	edits := []text.Edit{{Span: s.span(old), New: updated}}
	testkit.Must(s.t, s.DoAs(agent, review.Propose(review.Proposal{Agent: "fixer", Finding: id, Asked: s.Doc.Text, Scope: s.span(old), Edits: edits})))
	return s
}

func (s *story) decide(decision review.Decision) report.Result {
	s.t.Helper()
	return s.do(review.Decide(decision)).result()
}

// result gives the result, checked against the published schema.
func (s *story) result() report.Result {
	s.t.Helper()
	result := report.ResultOf(s.Desk)
	data, err := json.Marshal(result)
	testkit.Must(s.t, err)
	compiler := jsonschema.NewCompiler()
	compiler.AssertFormat()
	schema, err := compiler.Compile(filepath.Join("..", "..", "docs", "result.schema.json"))
	testkit.Must(s.t, err)
	var value any
	testkit.Must(s.t, json.Unmarshal(data, &value))
	testkit.Must(s.t, schema.Validate(value))
	return result
}
