package review_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"redline/core/doc/markdown"
	"redline/core/doc/text"
	"redline/core/finding"
	"redline/core/review"
	"redline/core/session/store"
	"redline/core/studio"
	"redline/core/sys/config"
	"redline/core/verdict"
)

// memory is a record that keeps events as JSON, as the journal does.
type memory struct {
	lines                [][]byte
	versions             map[string]string
	failAppend, failKeep bool
}

func (m *memory) Append(events ...*review.Event) error {
	if m.failAppend {
		return errFull
	}
	line, err := json.Marshal(events)
	m.lines = append(m.lines, line)
	return err
}

func (m *memory) Keep(src string) (string, error) {
	if m.failKeep {
		return "", errFull
	}
	m.versions[store.Hash(src)] = src
	return store.Hash(src), nil
}

func (m *memory) Version(hash string) (string, error) {
	src, ok := m.versions[hash]
	if !ok {
		return "", errors.New("no such version")
	}
	return src, nil
}

type tester interface {
	Helper()
	Fatalf(format string, args ...any)
}

// rig is a desk on a file and a record that are both in memory.
type rig struct {
	*review.Desk
	t        tester
	record   *memory
	disk     string
	failSave bool
	settings config.Config
	now      time.Time
	name     string // of the verdicts' files
}

func newRig(t tester, draft string) *rig {
	return &rig{
		t: t, record: &memory{versions: map[string]string{}}, disk: draft, settings: config.Default(),
		now: time.Date(2026, 3, 14, 9, 0, 0, 0, time.UTC), name: "verdict",
	}
}

func begin(t tester, draft string, verdicts ...string) *rig {
	t.Helper()
	return newRig(t, draft).open(verdicts...)
}

// open starts redline anew, with only the record and the file to go by.
func (r *rig) open(verdicts ...string) *rig {
	r.t.Helper()
	inputs := review.Inputs{Draft: "plan.md"}
	var read []verdict.Verdict
	for n, src := range verdicts {
		v := must(verdict.Read(fmt.Sprint(r.name, n), src))
		read, inputs.Verdicts = append(read, v), append(inputs.Verdicts, review.Input{Name: v.Name, Hash: store.Hash(src)})
	}
	doc := must(markdown.Parse(r.disk))
	first := must(studio.Gather(doc, "", read...))
	inputs.Status, inputs.Reviewer, inputs.Confidence = first.Status, first.Reviewer, first.Confidence
	r.Desk = r.resume()
	r.Find = func(doc *markdown.Doc) ([]finding.Finding, error) {
		g, err := studio.Gather(doc, "", read...)
		return g.Findings, err
	}
	r.ok(r.Stage(review.Begin(doc, inputs, verdicts...)))
	return r
}

// resume gives a desk on what the record holds.
func (r *rig) resume() *review.Desk {
	r.t.Helper()
	var events []*review.Event
	for _, line := range r.record.lines {
		var step []*review.Event
		r.ok(json.Unmarshal(line, &step))
		events = append(events, step...)
	}
	d, err := review.Resume(review.Setup{
		Record: r.record, Person: person, Now: func() time.Time { return r.now }, Save: r.save,
		Policy: review.Policy{Shared: r.settings.Shared, Limits: r.settings.Agent.Limits},
	}, events)
	r.ok(err)
	return d
}

func (r *rig) save(old, updated string) error {
	switch {
	case r.failSave:
		return errFull
	case old != r.disk:
		return store.ErrChanged
	}
	r.disk = updated
	return nil
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func (r *rig) ok(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatalf("%v", err)
	}
}

func (r *rig) do(actions ...review.Action) *rig {
	r.t.Helper()
	for _, action := range actions {
		r.ok(r.Do(action))
	}
	return r
}

// refuses checks that an action is refused for a reason, and changes nothing.
func (r *rig) refuses(action review.Action, reason string) {
	r.t.Helper()
	r.refusesAs(person, action, reason)
}

func (r *rig) refusesAs(actor review.Actor, action review.Action, reason string) {
	r.t.Helper()
	before, disk := snapshot(r.Desk), r.disk
	if err := r.DoAs(actor, action); err == nil || !strings.Contains(err.Error(), reason) {
		r.t.Fatalf("got %v, want a refusal that says %q", err, reason)
	}
	same(r.t, "the state after a refusal", snapshot(r.Desk), before)
	same(r.t, "the file after a refusal", r.disk, disk)
}

// snapshot is all that can be seen of a review, but for the agents' turns.
func snapshot(d *review.Desk) string {
	state := *d.State
	state.Turns = nil
	seen := must(json.Marshal([]any{state, d.Items(), must(d.Preview()), d.Sheet(""), d.Score()}))
	return strings.ReplaceAll(string(seen), "[]", "null")
}

func same[T comparable](t tester, what string, got, want T) {
	t.Helper()
	if got == want {
		return
	}
	a, b := fmt.Sprint(got), fmt.Sprint(want)
	const context = 300
	from := 0
	for from+context < min(len(a), len(b)) && a[from+context] == b[from+context] && a[:context] == b[:context] {
		from++
	}
	t.Fatalf("%s:\n got %.600s\nwant %.600s", what, a[from:], b[from:])
}

func (r *rig) preview() string { return must(r.Preview()) }

func (r *rig) shows(words string) {
	r.t.Helper()
	if !strings.Contains(r.preview(), words) {
		r.t.Fatalf("the preview lacks %q:\n%s", words, r.preview())
	}
}

// all lists the findings that say some words.
func (r *rig) all(words string) []*review.Item {
	return slices.DeleteFunc(slices.Clone(r.Items()), func(i *review.Item) bool { return i.ID != words && !strings.Contains(i.Text(), words) })
}

// item is the one finding that has this id, or says these words.
func (r *rig) item(words string) *review.Item {
	r.t.Helper()
	found := r.all(words)
	same(r.t, "findings that say "+words, len(found), 1)
	return found[0]
}

func (r *rig) id(words string) string {
	r.t.Helper()
	return r.item(words).ID
}

func (r *rig) is(words string, want review.Disposition) {
	r.t.Helper()
	same(r.t, "the disposition of "+words, r.item(words).Disposition, want)
}

func (r *rig) accept(words ...string) *rig {
	r.t.Helper()
	for _, each := range words {
		r.do(review.Accept(r.id(each), ""))
	}
	return r
}

func spanOf(t tester, src, words string) text.Span {
	t.Helper()
	at := strings.Index(src, words)
	if at < 0 {
		t.Fatalf("%q is not in:\n%s", words, src)
	}
	return text.Span{Start: at, End: at + len(words)}
}

func (r *rig) span(words string) text.Span {
	r.t.Helper()
	return spanOf(r.t, r.Doc.Text, words)
}

func replaced(t tester, src, old, updated string) string {
	t.Helper()
	return must(text.Apply(src, []text.Edit{{Span: spanOf(t, src, old), New: updated}}))
}

// edit changes the preview as the person would in their editor.
func (r *rig) edit(old, updated string) *rig {
	r.t.Helper()
	return r.do(review.Rewrite(replaced(r.t, r.preview(), old, updated)))
}

// revised changes the file without the review noticing.
func (r *rig) revised(old, updated string) *rig {
	r.t.Helper()
	r.disk = replaced(r.t, r.disk, old, updated)
	return r
}

func (r *rig) notice() *rig {
	r.t.Helper()
	r.ok(r.Stage(review.Notice(r.disk)))
	return r
}

// proposal is an agent's reply, as message, to a request to fix a finding.
func (r *rig) proposal(finding, message, old, updated string) review.Proposal {
	r.t.Helper()
	asked := r.preview()
	return review.Proposal{Agent: agent.Name, Finding: finding, Message: message, Asked: asked, Edits: []text.Edit{{Span: spanOf(r.t, asked, old), New: updated}}}
}

func (r *rig) propose(finding, message, old, updated string) *rig {
	r.t.Helper()
	r.ok(r.DoAs(agent, review.Propose(r.proposal(finding, message, old, updated))))
	return r
}

// under is the working text under some spans.
func (r *rig) under(spans []text.Span) string {
	var parts []string
	for _, span := range spans {
		parts = append(parts, span.Of(r.Doc.Text))
	}
	return strings.Join(parts, "|")
}

func (r *rig) locked() string { return r.under(r.Sheet("").Locked) }
