package report_test

import (
	"encoding/json"
	"path/filepath"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"redline/core/finding"
	"redline/core/output/report"
	"redline/core/review"
	"redline/core/session"
	"redline/core/session/sessiontest"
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

func newStory(t *testing.T) *sessiontest.Place {
	s := sessiontest.New(t, "owner", plan).Put("verdict.json", verdictJSON)
	s.Options.Config.Tier, s.Options.Config.Routes = "lead", []string{"drafter"}
	s.Options.Config.Gate = config.Gate{Skippable: true, SendBackConfidence: new(0.8)}
	return s.Open("verdict.json")
}

var nowhere finding.Location

func subject(s *sessiontest.Place) report.Subject {
	subject, err := session.Subject(s.Review(), s.Session, "")
	testkit.Must(s, err)
	return subject
}

func decide(s *sessiontest.Place, decision review.Decision) report.Result {
	s.Helper()
	return resultOf(s.Decide(decision))
}

// resultOf gives the result, checked against the published schema.
func resultOf(s *sessiontest.Place) report.Result {
	s.Helper()
	result := report.ResultOf(subject(s))
	data, err := json.Marshal(result)
	testkit.Must(s, err)
	compiler := jsonschema.NewCompiler()
	compiler.AssertFormat()
	schema, err := compiler.Compile(filepath.Join("..", "..", "..", "docs", "result.schema.json"))
	testkit.Must(s, err)
	var value any
	testkit.Must(s, json.Unmarshal(data, &value))
	testkit.Must(s, schema.Validate(value))
	return result
}
