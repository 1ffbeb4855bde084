// Package finding holds the one type that verdicts, checks, people and agents
// all produce: something to decide about a text, with the fix if there is one.
package finding

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"strconv"
	"strings"

	"redline/core/doc/text"
)

// Max is the most findings that one review may hold.
const Max = 10_000

// ErrTooMany is the refusal past Max.
var ErrTooMany = errors.New("there are more than the limit of 10,000 findings; split the review")

// Source is who raised a finding.
type Source string

// The sources. Our own checks, and a draft's open questions, are FromDraft.
const (
	FromVerdict Source = "verdict"
	FromDraft   Source = "draft"
	FromPerson  Source = "person"
	FromAgent   Source = "agent"
)

// Kind is what a finding asks for.
type Kind string

// The kinds. A Question is a draft's unanswered open question, or a reviewer's own.
const (
	Resolution Kind = "resolution"
	Suggestion Kind = "suggestion"
	Issue      Kind = "issue"
	Question   Kind = "question"
	Check      Kind = "check"
	Comment    Kind = "comment"
)

// Severity is how much a finding matters. For a check, Minor is a warning and
// the others are errors.
type Severity string

// The severities.
const (
	Blocking Severity = "blocking"
	High     Severity = "high"
	Minor    Severity = "minor"
)

// ToolVerification is the Authority of an outside checker that is deterministic.
const ToolVerification = "tool_verification"

// Finding is one thing to decide. Its JSON form is part of the journal's format.
type Finding struct {
	ID       string   `json:"id"`
	Source   Source   `json:"source"`
	Origin   string   `json:"origin,omitempty"` // the verdict's file name, or the agent's name
	Kind     Kind     `json:"kind"`
	Severity Severity `json:"severity"`
	Title    string   `json:"title,omitempty"`
	Body     string   `json:"body,omitempty"`
	// Place is where in the text the finding points; zero means the whole text.
	Place text.Span `json:"place,omitzero"`

	// Proposal is the Markdown of an answer or a suggestion. Its edits are not
	// stored, but planned against whatever the text is by then.
	Proposal string `json:"proposal,omitempty"`
	// Fix is ready-made edits that land together when the finding is accepted.
	Fix []text.Edit `json:"fix,omitempty"`
	// Revert lands when the finding is rejected: its change is already in the text.
	Revert []text.Edit `json:"revert,omitempty"`

	Critics    []string `json:"critics,omitempty"`   // who raised it, in a verdict that joins several reviews
	Rule       string   `json:"rule,omitempty"`      // of a check
	Test       string   `json:"test,omitempty"`      // name or Class::name, in a test file
	Subject    string   `json:"subject,omitempty"`   // what a check found missing: a name, a scenario id
	Authority  string   `json:"authority,omitempty"` // as an outside checker declares it
	Confidence *float64 `json:"confidence,omitempty"`
	Sections   []string `json:"sections,omitempty"` // what an outside check depends on
	Parent     string   `json:"parent,omitempty"`   // the finding that this proposal answers
	Untrusted  bool     `json:"untrusted,omitempty"`
}

// Text is the title and the body together.
func (f Finding) Text() string {
	if f.Title == "" || f.Body == "" {
		return f.Title + f.Body
	}
	if strings.ContainsAny(f.Title[len(f.Title)-1:], ".?!:") {
		return f.Title + " " + f.Body
	}
	return f.Title + ": " + f.Body
}

// IsError reports whether a check's finding fails the check, rather than warns.
func (f Finding) IsError() bool { return f.Severity != Minor }

// IsOwnCheck reports whether one of redline's own checks raised the finding.
func (f Finding) IsOwnCheck() bool { return f.Kind == Check && f.Source == FromDraft }

// Identify gives each finding that has no id one made from its content, so
// that it stays the same when the text moves. Equal findings are told apart by
// their order.
func Identify(findings []Finding) {
	seen := map[string]int{}
	for i := range findings {
		f := &findings[i]
		if f.ID == "" {
			f.ID = ID(string(f.Source), string(f.Kind), f.Rule, f.Test, f.Parent, f.Title, f.Body)
		}
		for id := f.ID; seen[f.ID] > 0; {
			seen[id]++
			f.ID = id + "-" + strconv.Itoa(seen[id])
		}
		seen[f.ID] = 1
	}
}

// ID is a short, stable id for some content.
func ID(parts ...string) string {
	sum := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
	return hex.EncodeToString(sum[:6])
}
