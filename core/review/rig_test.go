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
	"redline/core/doc/track"
	"redline/core/finding"
	"redline/core/review"
	"redline/core/session"
	"redline/core/session/runner"
	"redline/core/session/store"
	"redline/core/sys/config"
	"redline/core/verdict"
)

// memory is a record that keeps events as JSON, as the journal does.
type memory struct {
	lines                [][]byte
	versions             map[string]string
	failAppend, failKeep bool
}

func (m *memory) Append(_ *review.Review, events ...*review.Event) error {
	if m.failAppend {
		return errFull
	}
	line, err := json.Marshal(events)
	m.lines = append(m.lines, line)
	return err
}

func (m *memory) Keep(hash, src string) error {
	if m.failKeep {
		return errFull
	}
	m.versions[hash] = src
	return nil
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

// file is the name of the draft, and second that of the file which some stories add.
const file, second = "plan.md", "tasks.md"

// rig runs a review on files and a record that are all in memory.
type rig struct {
	*review.Review // after the last step
	t              tester
	runner         *runner.Runner
	record         *memory
	disk, other    string // the draft, and the second file if there is one
	language       string
	verdicts       []verdict.Verdict
	read           func(*review.Review) (review.Reading, error) // in place of the verdicts and checks
	onWrite        func()
	failSave       bool
	policy         review.Policy
	now            time.Time
	name           string // of the verdicts' files
	rounds         int
}

func newRig(t tester, draft string) *rig {
	return &rig{
		t: t, record: &memory{versions: map[string]string{}}, disk: draft, policy: session.PolicyOf(config.Default()),
		now: time.Date(2026, 3, 14, 9, 0, 0, 0, time.UTC), name: "verdict",
	}
}

func begin(t tester, draft string, verdicts ...string) *rig {
	t.Helper()
	return newRig(t, draft).open(verdicts...)
}

// open starts redline anew, with only the record and the files to go by.
func (r *rig) open(verdicts ...string) *rig {
	r.t.Helper()
	r.verdicts = nil
	for n, src := range verdicts {
		r.verdicts = append(r.verdicts, must(verdict.Read(fmt.Sprint(r.name, n), src)))
	}
	r.runner = r.resume()
	return r.notice()
}

// notice takes in the files as they are on disk.
func (r *rig) notice() *rig {
	r.t.Helper()
	r.rounds++
	o := review.Opening{RoundID: fmt.Sprint("round", r.rounds), Person: person.Name, Files: r.files()}
	var docs []*markdown.Doc
	for _, f := range o.Files {
		docs = append(docs, must(markdown.ParseFile(text.File{Name: f.Name, Text: f.Text})))
	}
	g := must(session.Gather(docs, "", r.verdicts...))
	o.Inputs = review.Inputs{Status: g.Status, Stated: g.Stated, Reviewer: g.Reviewer, Confidence: g.Confidence}
	for _, v := range r.verdicts {
		o.Inputs.Verdicts = append(o.Inputs.Verdicts, review.Input{Name: v.Name, Hash: text.Hash(v.Text)})
		o.Verdicts = append(o.Verdicts, review.NewSource(v.Text))
	}
	r.ok(r.runner.Begin(o))
	r.Review = r.runner.Review()
	return r
}

func (r *rig) files() []review.File {
	files := []review.File{{Name: file, Language: r.language, Source: review.NewSource(r.disk)}}
	if r.other != "" {
		files = append(files, review.File{Name: second, Source: review.NewSource(r.other)})
	}
	return files
}

func (r *rig) recorded() (events []*review.Event) {
	for _, line := range r.record.lines {
		var step []*review.Event
		r.ok(json.Unmarshal(line, &step))
		events = append(events, step...)
	}
	return events
}

// resume gives a runner on what the record holds.
func (r *rig) resume() *runner.Runner {
	r.t.Helper()
	return must(runner.Resume(runner.Setup{Record: r.record, Policy: r.policy, Now: func() time.Time { return r.now }, Read: r.reading, Write: r.write}, r.recorded()))
}

func (r *rig) reading(now *review.Review) (reading review.Reading, err error) {
	if r.read != nil {
		return r.read(now)
	}
	if r.language != "" {
		return reading, nil
	}
	g, err := session.Gather(now.Markdown(), "", r.verdicts...)
	return review.Reading{Findings: g.Findings}, err
}

func (r *rig) write(writes []review.FileWrite) error {
	disk := map[string]*string{file: &r.disk, second: &r.other}
	if r.failSave {
		return errFull
	}
	if slices.ContainsFunc(writes, func(w review.FileWrite) bool { return w.Old != *disk[w.File] }) {
		return store.ErrChanged
	}
	for _, w := range writes {
		*disk[w.File] = w.New
	}
	if r.onWrite != nil {
		r.onWrite()
	}
	return nil
}

func (r *rig) DoAs(actor review.Actor, action review.Action) error {
	err := r.runner.Do(actor, action)
	r.Review = r.runner.Review()
	return err
}

func (r *rig) Do(action review.Action) error  { return r.DoAs(person, action) }
func (r *rig) Items() []*review.Item          { return r.Findings.All() }
func (r *rig) Item(id string) *review.Item    { return r.Findings.Get(id) }
func (r *rig) doc() *review.Document          { return r.Document(file) }
func (r *rig) sheet(focus string) track.Sheet { return r.Sheet(r.doc(), focus) }
func (r *rig) version(n int) review.Source {
	return review.NewSource(must(r.runner.Text(r.Versions[n].Hash)))
}
func (r *rig) wording(words string) string { return must(r.Wording(r.item(words), nowhere)) }

var nowhere finding.Location

func reword(id, wording string) review.Action { return review.Reword(id, nowhere, wording) }
func markFixed(id string) review.Action       { return review.MarkFixed(id, "") }

func comment(place finding.Location, words string, directive *review.Directive) review.Action {
	if directive != nil {
		return review.Instruct(place, words, *directive)
	}
	return review.Comment(place, words, review.Plain)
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
	before, disk := snapshot(r.Review), r.disk
	if err := r.DoAs(actor, action); err == nil || !strings.Contains(err.Error(), reason) {
		r.t.Fatalf("got %v, want a refusal that says %q", err, reason)
	}
	same(r.t, "the state after a refusal", snapshot(r.Review), before)
	same(r.t, "the file after a refusal", r.disk, disk)
}

// snapshot is all that can be seen of a review, but for the agents' turns.
func snapshot(r *review.Review) string {
	state := *r
	state.Turns, state.Documents = nil, nil
	all := []any{state, r.Findings.All(), must(r.Preview()).Texts, r.Score()}
	for _, d := range r.Documents {
		all = append(all, d.Version, d.Saved, d.Locks, r.Sheet(d, ""))
	}
	return strings.ReplaceAll(string(must(json.Marshal(all))), "[]", "null")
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

func (r *rig) preview() string { return must(r.Preview()).Texts[file] }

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

func (r *rig) span(words string) finding.Location {
	r.t.Helper()
	return r.doc().At(spanOf(r.t, r.doc().Text, words))
}

func replaced(t tester, src, old, updated string) string {
	t.Helper()
	return must(text.Apply(src, []text.Edit{{Span: spanOf(t, src, old), New: updated}}))
}

// edit changes the preview as the person would in their editor.
func (r *rig) edit(old, updated string) *rig {
	r.t.Helper()
	return r.do(review.Rewrite(file, replaced(r.t, r.preview(), old, updated)))
}

// revised changes the file without the review noticing.
func (r *rig) revised(old, updated string) *rig {
	r.t.Helper()
	r.disk = replaced(r.t, r.disk, old, updated)
	return r
}

// proposal is an agent's reply, with a note, to a request to fix a finding.
func (r *rig) proposal(id, note, old, updated string) review.Proposal {
	r.t.Helper()
	asked := must(r.Preview()).Texts
	fix := finding.Fix{By: agent.Name, Note: note, Edits: finding.EditsIn(file, text.Edit{Span: spanOf(r.t, asked[file], old), New: updated})}
	return review.Proposal{Asked: asked, AskedAt: r.NextStep() - 1, Fixes: []review.ProposedFix{{Finding: id, Fix: fix}}}
}

func (r *rig) propose(id, note, old, updated string) *rig {
	r.t.Helper()
	r.ok(r.DoAs(agent, review.Propose(r.proposal(id, note, old, updated))))
	return r
}

// under is the working text under some spans.
func (r *rig) under(spans []text.Span) string {
	var parts []string
	for _, span := range spans {
		parts = append(parts, span.Of(r.doc().Text))
	}
	return strings.Join(parts, "|")
}

func (r *rig) locked() string { return r.under(r.sheet("").Locked) }
