package review_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"redline/core/doc/text"
	"redline/core/review"
	"redline/core/session/store"
)

// A record of format 1 must open for good, so the one in testdata is never made again.
var keep = flag.String("keep", "", "record the story in this `folder`, as the fixture of a new format")

const formatOne = "testdata/format1"

var storyKey = store.Name("plan.md")

// story is a review with every kind of event.
func story(t *testing.T) *rig {
	first, second := revise(zipped, retention, expiry, scanner), revise(owners, metrics, budget)
	r := begin(t, plan, first).accept("compressed").do(review.Undo(), review.Redo(), review.Reword("retention", "Files are kept for a week."))
	r.do(review.Comment(r.span("nightly"), "Too rare.", &review.Directive{Scope: review.ThisRun, Attachments: []string{"style.md"}}))
	r.do(review.Reply(r.id("Too rare"), "Hourly?"), review.Decline("scanner", "Known."), review.Distrust(review.Subject{Span: r.span("Anyone can share a link.")}))
	r.ok(r.DoAs(agent, review.RecordTurn(review.Turn{Agent: agent.Name, Mode: review.Revise, Message: "Done.", CostUSD: new(0.02)}, "Done.")))
	p := r.proposal("", "An edit.", "Export plan", "Exports")
	p.Scope = text.Span{Start: 20, End: 30}
	r.ok(r.DoAs(agent, review.Propose(p)))
	r.do(review.Widen(r.id("An edit"))).accept("An edit").edit("share", "send").do(review.Clear(review.Subject{Span: r.span("Anyone ")}, "Read it."))
	r.do(review.ReleaseLocks(r.span("send")), sendBack)
	r.disk = text.WithLineEnd(replaced(t, r.disk, "never", "soon"), "\r\n")
	r.open(second).do(reject).open(second, praise).accept("metrics", "download an").do(review.Accept("budget", "Finance."))
	return r.do(review.Decide(review.Decision{Outcome: review.Approve, Caller: review.Caller{RunID: "41"}}))
}

// stored puts what a rig has recorded into a real record.
func stored(r *rig, dir string) {
	record, _, err := store.Open[json.RawMessage](dir, storyKey)
	r.ok(err)
	for _, src := range r.record.versions {
		must(record.Keep(src))
	}
	for _, line := range r.record.lines {
		var step []json.RawMessage
		r.ok(json.Unmarshal(line, &step))
		r.ok(record.Append(step...))
	}
	r.ok(record.Close())
}

func TestARecordOpensWhole(t *testing.T) {
	fresh := *keep
	if fresh == "" {
		fresh = t.TempDir()
	}
	stored(story(t), fresh)
	for name, dir := range map[string]string{"as written today": fresh, "of format 1": filepath.FromSlash(formatOne)} {
		t.Run(name, func(t *testing.T) {
			same(t, "versions", must(store.Verify(dir, storyKey)).Versions >= 10, true)
			copied := t.TempDir()
			if err := os.CopyFS(copied, os.DirFS(dir)); err != nil {
				t.Fatal(err)
			}
			checkStory(t, copied)
		})
	}
}

func checkStory(t *testing.T, dir string) {
	r := newRig(t, "")
	record, events, err := store.Open[*review.Event](dir, storyKey)
	r.ok(err)
	defer record.Close()
	kinds := map[review.Kind]bool{}
	for n, raw := range must(store.Read[json.RawMessage](dir, storyKey)).Events {
		var written, read any
		r.ok(json.Unmarshal(raw, &written))
		r.ok(json.Unmarshal(must(json.Marshal(events[n])), &read))
		same(t, "an event, read and written again", fmt.Sprint(read), fmt.Sprint(written))
		kinds[events[n].Kind] = true
	}
	same(t, "kinds of event", len(kinds), 20)

	r.Desk = must(review.Resume(review.Setup{Record: record}, events))
	for _, version := range r.Versions {
		same(t, "a version's hash", store.Hash(must(r.Text(version.Hash))), version.Hash)
	}
	same(t, "the first version", must(r.Text(r.Versions[0].Hash)), plan)
	for _, words := range []string{"# Exports\r\n", "Approved (Ada, 2026-03-14)", "Yes, with gzip.", "Owners only.", "for a week", "Links soon", "- Count the failures."} {
		r.shows(words)
	}
	var standing []string
	for _, item := range r.Items() {
		standing = append(standing, item.Heading()+": "+item.Standing())
	}
	same(t, "findings", strings.Join(standing, "|"), "Answer: accepted|Suggestion: accepted|Directive: |Blocking issue: |Changed: |Reviewer's question: answered")
	same(t, "the blocker is superseded", r.item("expiry").Superseded, true)
	same(t, "the round", r.Round, 2)
	same(t, "locked", r.locked(), "Files are kept for a week.")
	same(t, "untrusted", r.untrusted(), "can send a link.")
	same(t, "the decision", *r.Decided.Decision, review.Decision{Outcome: review.Approve, Score: 1, Threshold: 0.8, Caller: review.Caller{RunID: "41"}})
	same(t, "written", r.Saved, r.Version)
}
