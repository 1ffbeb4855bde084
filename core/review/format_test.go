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
	"redline/core/finding"
	"redline/core/review"
	"redline/core/session"
	"redline/core/session/runner"
	"redline/core/session/store"
)

// A record of a released format must open for good, so those in testdata are never made again.
var keep = flag.String("keep", "", "record the story in this `folder`, as the fixture of a new format")

var storyKey = store.Name("plan.md")

// story is a review with every kind of event.
func story(t *testing.T) *rig {
	first, next := revise(zipped, retention, expiry, scanner), revise(owners, metrics, budget)
	r := newRig(t, plan)
	r.other = tasks
	r.open(first).accept("compressed").do(review.Undo(), review.Redo(), reword("retention", "Files are kept for a week."))
	style := review.NewSource("Be brief.")
	r.do(review.Instruct(r.span("nightly"), "Too rare.", review.Directive{Scope: review.ThisRun, Attachments: []review.Input{{Name: "style.md", Hash: style.Hash}}}, style))
	r.do(review.AddNote(r.id("Too rare"), "Hourly?"), review.Decline("scanner", "Known."), review.Distrust(review.Subject{Place: r.span("Anyone can share a link.")}))
	r.ok(r.DoAs(agent, review.RecordTurn(review.Turn{Agent: agent.Name, Mode: review.Revise, Message: "Done.", CostUSD: new(0.02)}, "Done.")))
	r.propose("expiry", "An edit.", "Export plan", "Exports").ok(r.DoAs(agent, review.Doubt("expiry", "That is the title.")))
	r.do(review.Allow("expiry"), review.Decline("expiry", ""), review.SetSeverity("expiry", finding.High))
	r.edit("Export plan", "Exports").edit("share", "send").do(review.Clear(review.Subject{Place: r.span("Anyone ")}, "Read it."))
	r.do(review.ReleaseLocks(r.span("send")), review.ReleaseLocks(r.span("# Exports")), review.Rename(second, "work.md"), sendBack)
	r.disk, r.other = text.WithLineEnd(replaced(t, r.disk, "never", "soon"), "\r\n"), ""
	r.open(next).do(reject).open(next, praise).accept("metrics", "download an").do(review.Accept("budget", "Finance."), markFixed("expiry"))
	return r.do(review.Decide(review.Decision{Outcome: review.Approve, Caller: review.Caller{RunID: "41"}}))
}

func placeOf(r *review.Review) store.Place {
	return store.Place{Root: storyKey, Files: map[string]string{file: r.Document(file).Saved}}
}

// stored puts what a rig has recorded into a real record.
func stored(r *rig, dir string) string {
	record := must(store.Store[json.RawMessage]{Dir: dir}.Open(storyKey, ""))
	for hash, src := range r.record.versions {
		must(0, record.Keep(hash, src))
	}
	for _, line := range r.record.lines {
		var step []json.RawMessage
		r.ok(json.Unmarshal(line, &step))
		r.ok(record.Append(placeOf(r.Review), step...))
	}
	r.ok(record.Close())
	return dir
}

func copyOf(t *testing.T, dir string) string {
	copied := t.TempDir()
	if err := os.CopyFS(copied, os.DirFS(filepath.FromSlash(dir))); err != nil {
		t.Fatal(err)
	}
	return copied
}

func TestARecordOfFormat2OpensWhole(t *testing.T) {
	fresh := *keep
	if fresh == "" {
		fresh = t.TempDir()
	}
	for name, dir := range map[string]string{"as written today": stored(story(t), fresh), "in testdata": "testdata/format2"} {
		t.Run(name, func(t *testing.T) {
			dir := copyOf(t, dir)
			r := checkStory(t, dir, 26)
			same(t, "findings", standings(r), "Answer: accepted|Suggestion: accepted|Directive: |Issue: fixed|Changed: |Reviewer's question: answered")
			for n, raw := range must(store.Store[json.RawMessage]{Dir: dir}.Read(storyKey, "")).Events {
				var written, read any
				r.ok(json.Unmarshal(raw, &written))
				r.ok(json.Unmarshal(must(json.Marshal(r.Events()[n])), &read))
				same(t, "an event, read and written again", fmt.Sprint(read), fmt.Sprint(written))
			}
		})
	}
}

func TestARecordOfFormat1OpensWholeBeforeAndAfterItsMigration(t *testing.T) {
	dir := copyOf(t, "testdata/format1")
	journal := must(filepath.Glob(filepath.Join(dir, "reviews", "*", "journal.jsonl")))[0]
	old := string(must(os.ReadFile(journal)))
	before := checkStory(t, dir, 20)
	same(t, "findings", standings(before), "Answer: accepted|Suggestion: accepted|Directive: |Blocking issue: probably fixed|Changed: |Reviewer's question: answered")

	record := must(session.Records(dir).Open(storyKey, ""))
	before.ok(record.Append(placeOf(before.Review), &review.Event{Kind: review.AgentTurn, Step: before.NextStep(), Turn: &review.Turn{}}))
	before.ok(record.Close())
	after := checkStory(t, dir, 20)
	same(t, "events", len(after.Events()), len(before.Events())+1)
	same(t, "the state", snapshot(after.Review), snapshot(before.Review))
	same(t, "the old journal", string(must(os.ReadFile(journal))), old)
}

func standings(r *rig) string {
	var all []string
	for _, item := range r.Items() {
		all = append(all, item.Heading()+": "+item.Standing())
	}
	return strings.Join(all, "|")
}

// checkStory checks what the stories of all formats have in common.
func checkStory(t *testing.T, dir string, kindsOfEvent int) *rig {
	same(t, "versions", must(store.Verify(dir, storyKey, "")).Versions >= 10, true)
	log, r := must(session.Records(dir).Read(storyKey, "")), newRig(t, "")
	kinds := map[review.Kind]bool{}
	for _, e := range log.Events {
		kinds[e.Kind] = true
		for _, hash := range e.Texts() {
			if hash != "" {
				r.record.versions[hash] = must(log.Version(hash))
			}
		}
	}
	same(t, "kinds of event", len(kinds), kindsOfEvent)
	r.runner = must(runner.Resume(runner.Setup{Record: r.record, Policy: r.policy}, log.Events))
	r.Review = r.runner.Review()
	same(t, "the first version", r.version(0).Text, plan)
	for _, words := range []string{"# Exports\r\n", "Approved (Ada, 2026-03-14)", "Yes, with gzip.", "Owners only.", "for a week", "Links soon", "- Count the failures."} {
		r.shows(words)
	}
	same(t, "locked", r.locked(), "Files are kept for a week.")
	same(t, "untrusted", r.untrusted(), "can send a link.")
	same(t, "the round", r.Round, 2)
	same(t, "the decision", fmt.Sprint(r.Decided.Decision.Outcome, r.Decided.Decision.Score, r.Decided.Decision.Caller), "approve1 { 41 }")
	same(t, "written", r.doc().Saved, r.doc().Version)
	return r
}

func TestAFindingThatFormat1ClosedForAnAgentsEditsOpensWhenTheLastIsTakenBack(t *testing.T) {
	const src = "Kept forever.\n"
	edit := func(id string, start, end int) string {
		return fmt.Sprintf(`{"id":%q,"source":"agent","kind":"suggestion","rule":"redline/agent-edit","parent":"grows","fix":[{"start":%d,"end":%d,"new":"x"}]}`, id, start, end)
	}
	var raw []json.RawMessage
	for n, e := range []string{
		`"kind":"review_opened","review_id":"one","inputs":{"draft":"plan.md"},"version":"` + text.Hash(src) + `"`,
		`"kind":"findings_raised","findings":[{"id":"grows","source":"agent","kind":"issue","severity":"blocking","body":"It grows."}]`,
		`"kind":"findings_raised","findings":[` + edit("a", 0, 4) + "," + edit("b", 5, 12) + `]`,
		`"kind":"finding_decided","finding":"a","disposition":"accept"`,
		`"kind":"finding_decided","finding":"b","disposition":"accept"`,
		`"kind":"finding_decided","finding":"grows","disposition":"human_resolved","author":"agent"`,
	} {
		raw = append(raw, json.RawMessage(fmt.Sprintf(`{"step":%d,"actor":{"role":"person"},%s}`, n+1, e)))
	}
	r := newRig(t, src)
	r.record.versions[text.Hash(src)] = src
	r.record.lines = [][]byte{must(json.Marshal(must(review.FromFormat1(file, raw))))}
	blocks := func() bool { return r.Findings.Get("grows").Blocks() }
	r.open().do(review.Decline("a", ""))
	same(t, "it blocks while one edit stands", blocks(), false)
	r.do(review.Decline("b", ""))
	same(t, "it blocks with none", blocks(), true)
}
