// Package sessiontest gives tests a scratch folder with a draft under review.
package sessiontest

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"redline/core/doc/text"
	"redline/core/finding"
	"redline/core/review"
	"redline/core/session"
	"redline/core/session/input"
	"redline/core/sys/config"
	"redline/core/sys/testkit"
)

// Draft is the name of a place's first file.
const Draft = "plan.md"

// Place is one person's folder and records.
type Place struct {
	testing.TB
	Dir     string
	Drafts  []string // the files to open, from Dir
	Options session.Options
	Session *session.Session // the last that was opened
}

// New makes a place with a draft.
func New(t testing.TB, person, draft string) *Place {
	p := &Place{TB: t, Dir: t.TempDir(), Drafts: []string{Draft}, Options: session.Options{StateDir: filepath.Join(t.TempDir(), "state"), Config: config.Default()}}
	p.Options.Config.Name = person
	t.Cleanup(p.Close)
	return p.Put(Draft, draft)
}

// Path is where a file of the place lies.
func (p *Place) Path(name string) string {
	if name == input.Stdin {
		return name
	}
	return filepath.Join(p.Dir, name)
}

// Put writes a file.
func (p *Place) Put(name, content string) *Place {
	testkit.Write(p, p.Path(name), content)
	return p
}

// Get reads a file.
func (p *Place) Get(name string) string {
	data, err := os.ReadFile(p.Path(name))
	testkit.Must(p, err)
	return string(data)
}

// Try opens another session on the files. Standard input holds the draft.
func (p *Place) Try(verdicts ...string) (*session.Session, error) {
	var paths []string
	for _, name := range slices.Concat(p.Drafts, verdicts) {
		paths = append(paths, p.Path(name))
	}
	piped, _ := os.ReadFile(p.Path(Draft)) // the draft may have another name by now
	in, err := input.Load(strings.NewReader(string(piped)), paths[:len(p.Drafts)], paths[len(p.Drafts):]...)
	testkit.Must(p, err)
	return session.Open(in, p.Options)
}

// Open ends the last session and opens the next.
func (p *Place) Open(verdicts ...string) *Place {
	p.Helper()
	p.Close()
	var err error
	p.Session, err = p.Try(verdicts...)
	testkit.Must(p, err)
	return p
}

// Close ends the last session.
func (p *Place) Close() {
	if p.Session != nil {
		testkit.Must(p, p.Session.Close())
	}
}

// Review is the review of the last session.
func (p *Place) Review() *review.Review { return p.Session.Review() }

// Do makes a step of each action.
func (p *Place) Do(actions ...review.Action) *Place {
	p.Helper()
	for _, action := range actions {
		testkit.Must(p, p.Session.Do(action))
	}
	return p
}

// Decide ends the round.
func (p *Place) Decide(decision review.Decision) *Place {
	p.Helper()
	testkit.Must(p, p.Session.Decide(p.Session.Person, decision))
	return p
}

// Item is the first finding that has this id, or says these words.
func (p *Place) Item(words string) *review.Item {
	p.Helper()
	item := p.Review().Findings.First(func(i *review.Item) bool { return i.ID == words || strings.Contains(i.Text(), words) })
	if item == nil {
		p.Fatalf("no finding says %q", words)
	}
	return item
}

// ID is that of Item.
func (p *Place) ID(words string) string {
	p.Helper()
	return p.Item(words).ID
}

// At is where some words stand in the first file's working text.
func (p *Place) At(words string) finding.Location {
	d := p.Review().Documents[0]
	start := strings.Index(d.Text, words)
	return d.At(text.Span{Start: start, End: start + len(words)})
}

// Preview is the first file with all that is accepted.
func (p *Place) Preview() string {
	preview, err := p.Review().Preview()
	testkit.Must(p, err)
	return preview.Texts[p.Review().Documents[0].Name]
}

// Edit changes the preview as the person would in their editor.
func (p *Place) Edit(old, updated string) *Place {
	p.Helper()
	return p.Do(review.Rewrite(p.Review().Documents[0].Name, strings.Replace(p.Preview(), old, updated, 1)))
}

// Propose has an agent offer one edit for a finding.
func (p *Place) Propose(id, old, updated string, cost *float64) *Place {
	p.Helper()
	agent, d := review.Actor{Role: review.ByAgent, Name: "fixer"}, p.Review().Documents[0]
	fix := finding.Fix{By: agent.Name, Edits: finding.EditsIn(d.Name, text.Edit{Span: p.At(old).Span, New: updated})}
	testkit.Must(p, p.Session.DoAs(agent, review.Propose(review.Proposal{Asked: map[string]string{d.Name: d.Text}, Fixes: []review.ProposedFix{{Finding: id, Fix: fix}}})))
	testkit.Must(p, p.Session.DoAs(agent, review.RecordTurn(review.Turn{Agent: agent.Name, Mode: review.Revise, Message: "Here.", CostUSD: cost}, "raw")))
	return p
}

// Same ends the test unless two values are equal.
func (p *Place) Same(what string, got, want any) {
	p.Helper()
	if got != want {
		p.Fatalf("%s: got %#v, want %#v", what, got, want)
	}
}

// Fails ends the test unless an error says some words.
func (p *Place) Fails(err error, words string) {
	p.Helper()
	if err == nil || !strings.Contains(err.Error(), words) {
		p.Fatalf("got %v, want an error that says %q", err, words)
	}
}

// Told ends the test unless the person was told some words on opening. "" means nothing at all.
func (p *Place) Told(words string) *Place {
	p.Helper()
	if told := strings.Join(p.Session.Notices, " "); !strings.Contains(told, words) || words == "" && told != "" {
		p.Fatalf("told %q, want %q", told, words)
	}
	return p
}
