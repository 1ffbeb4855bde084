// Package finding holds the one type that verdicts, checks, people and agents
// all produce: something to decide about a text, with the fix if there is one.
package finding

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"slices"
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
	ID       string     `json:"id"`
	Source   Source     `json:"source"`
	Kind     Kind       `json:"kind"`
	Severity Severity   `json:"severity"`
	Title    string     `json:"title,omitempty"`
	Body     string     `json:"body,omitempty"`
	Place    Location   `json:"place,omitzero"`
	Also     []Location `json:"also,omitempty"`    // the other places that it cites, in any file
	Origins  []Origin   `json:"origins,omitempty"` // several when one point was made several times
	Fix      Fix        `json:"fix,omitzero"`
	Checker
	Confidence *float64 `json:"confidence,omitempty"`
	Untrusted  bool     `json:"untrusted,omitempty"`
}

// Origin is one place where a finding was raised.
type Origin struct {
	Name   string    `json:"name"`             // the verdict's file name, or the agent's name
	Critic string    `json:"critic,omitempty"` // within a verdict that joins several reviews
	Extent text.Span `json:"extent,omitzero"`  // of the verdict's text
	Cited  string    `json:"cited,omitempty"`  // the place, in the reviewer's words
}

// Checker says which mechanical check raised a finding.
type Checker struct {
	Rule      string   `json:"rule,omitempty"`
	Test      string   `json:"test,omitempty"`      // name or Class::name, in a test file
	Subject   string   `json:"subject,omitempty"`   // what it found missing: a name, a scenario id
	Authority string   `json:"authority,omitempty"` // as an outside checker declares it
	Sections  []string `json:"sections,omitempty"`  // what an outside check depends on
}

// Origin is the first place where the finding was raised, if any is known.
func (f Finding) Origin() Origin {
	if len(f.Origins) == 0 {
		return Origin{}
	}
	return f.Origins[0]
}

// Critics lists who raised the finding, in verdicts that join several reviews.
func (f Finding) Critics() (names []string) {
	for _, o := range f.Origins {
		if o.Critic != "" && !slices.Contains(names, o.Critic) {
			names = append(names, o.Critic)
		}
	}
	return names
}

// Raisers lists who raised the finding: each critic, or else each verdict or agent.
func (f Finding) Raisers() (names []string) {
	for _, o := range f.Origins {
		if name := cmp.Or(o.Critic, o.Name); name != "" && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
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
	seen := make(map[string]int, len(findings))
	for i := range findings {
		f := &findings[i]
		if f.ID == "" {
			// Ids are stored, in journals and by code scanners, so the empty part stays.
			f.ID = ID(string(f.Source), string(f.Kind), f.Rule, f.Test, "", f.Title, f.Body)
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
	joined := make([]byte, 0, 256)
	for n, part := range parts {
		if n > 0 {
			joined = append(joined, 0)
		}
		joined = append(joined, part...)
	}
	sum := sha256.Sum256(joined)
	return hex.EncodeToString(sum[:6])
}
