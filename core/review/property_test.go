package review_test

import (
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"redline/core/doc/text"
	"redline/core/doc/track"
	"redline/core/finding"
	"redline/core/review"
)

// game plays random moves on a review of one or two files, and checks the promises after each.
type game struct {
	*rig
	*rand.Rand
	verdicts []string
}

var games = flag.Uint64("games", 24, "how many random reviews to play")

func TestRandomReviewsKeepThePromises(t *testing.T) {
	seen, played := map[review.Kind]bool{}, 0
	for seed := range *games {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			g := &game{rig: newRig(t, plan+"\nRetry {~~once~>twice~~}, {++then stop++}.{>>Why?<<}\n"), Rand: rand.New(rand.NewPCG(seed, 0))}
			g.policy.InlineSuggestions, g.policy.Threshold = pick(g, false, true), pick(g, 0, 0.8)
			g.other, g.verdicts = pick(g, "", tasks), g.someVerdicts()
			g.open(g.verdicts...)
			for range 60 {
				g.move()
				checkSheets(t, g.Review, g.anyID())
			}
			played++
			for _, e := range g.Events() {
				seen[e.Kind] = true
			}
		})
	}
	if played >= 24 {
		same(t, "kinds of event played", len(seen) >= 22, true)
	}
}

func pick[T any](g *game, from ...T) T { return from[g.IntN(len(from))] }

func (g *game) someVerdicts() []string {
	verdicts := make([]string, pick(g, 0, 1, 1, 1, 1, 2))
	for n := range verdicts {
		all := []string{zipped, owners, stray, metrics, audit, expiry, retention, archive, budget, scanner}
		verdicts[n] = revise(slices.DeleteFunc(all, func(string) bool { return g.IntN(3) == 0 })...)
	}
	return verdicts
}

func (g *game) anyID() string {
	if items := g.Items(); len(items) > 0 {
		return pick(g, items...).ID
	}
	return ""
}

func (g *game) anyLine(src string) text.Span {
	lines := text.IndexLines(src)
	return lines.Span(1 + g.IntN(lines.Count()))
}

func (g *game) anyEdit(src string) text.Edit {
	line, eol := g.anyLine(src), text.LineEnd(src)
	words := pick(g, "Soon.", "## More", "- [ ] Is it fast?", "```", "Links never expire.", "{--gone--}", "café")
	return pick(g,
		text.Edit{Span: line, New: words},
		text.Edit{Span: text.Span{Start: max(1, line.Start), End: max(1, min(len(src), line.End+len(eol)))}},
		text.Insert(line.Start, words+eol),
		text.Insert(line.End, " "+words),
		text.Insert(len(src), eol+words),
	)
}

func (g *game) edited(src string) string { return must(text.Apply(src, []text.Edit{g.anyEdit(src)})) }

func (g *game) changeOnDisk() {
	if g.other != "" && g.IntN(2) == 0 {
		g.other = g.edited(g.other)
	} else {
		g.disk = g.edited(g.edited(g.disk))
	}
}

func (g *game) onDisk() map[string]string {
	texts := map[string]string{}
	for _, f := range g.files() {
		texts[f.Name] = f.Text
	}
	return texts
}

// raisedAndOpen lists what someone raised and no person has closed. What the
// text itself gives rise to, such as a check or a mark, goes when that text does.
func (g *game) raisedAndOpen() []*review.Item {
	return g.Findings.Where(func(i *review.Item) bool {
		return i.Owed() && i.Source != finding.FromDraft && !i.IsOpenQuestion()
	})
}

func (g *game) move() {
	switch n := g.IntN(20); {
	case g.Decided != nil || n == 0:
		g.restart()
	case n == 1:
		g.changeOnDisk()
		g.unattended(g.raisedAndOpen(), func() { g.notice() })
	case n == 2 && g.IntN(3) == 0:
		g.disk = text.WithLineEnd(g.disk, pick(g, "\n", "\r\n"))
		g.unattended(g.raisedAndOpen(), func() { g.notice() })
	case n == 3:
		before, lines, disk := snapshot(g.Review), len(g.record.lines), g.onDisk()
		if tried, err := g.runner.Try(g.anyAction()); err == nil {
			checkSheets(g.t, tried, "")
		}
		same(g.t, "all after a try", fmt.Sprint(snapshot(g.runner.Review()), len(g.record.lines), g.onDisk()), fmt.Sprint(before, lines, disk))
	default:
		g.act(g.anyAction())
	}
}

func (g *game) restart() {
	open := g.raisedAndOpen()
	if g.IntN(2) == 0 {
		g.changeOnDisk()
	}
	if g.IntN(2) == 0 {
		g.verdicts = g.someVerdicts()
	}
	// What was only looked at is not kept, and an approval has listed what it left open.
	if len(g.recorded()) < len(g.Events()) || g.Decided != nil && g.Decided.Decision.Outcome == review.Approve {
		open = nil
	}
	g.unattended(open, func() { g.open(g.verdicts...) })
}

// unattended checks that something which the person did not do is not recorded
// as theirs, and closes no finding.
func (g *game) unattended(open []*review.Item, happen func()) {
	lines := len(g.record.lines)
	happen()
	same(g.t, "lines written unasked", len(g.record.lines), lines)
	for name, src := range g.onDisk() {
		same(g.t, "the text on disk", g.Document(name).SavedText(), src)
	}
	for _, e := range g.Events()[len(g.recorded()):] {
		same(g.t, "the actor of "+string(e.Kind), e.Actor.Role, review.BySystem)
	}
	g.checkStillOpen(open, nil)
}

// checkStillOpen checks that findings have left the open set only by a person's decision among some events.
func (g *game) checkStillOpen(open []*review.Item, step []*review.Event) {
	for _, was := range open {
		now := g.Item(was.ID)
		closed := slices.ContainsFunc(step, func(e *review.Event) bool {
			return e.Actor.Role == review.ByPerson && (e.Kind == review.Disposed && e.Finding == was.ID || e.Target != 0)
		})
		if !closed && (now == nil || !now.Open()) {
			g.t.Fatalf("%q slipped out of the open set: %+v", was.Text(), now)
		}
	}
}

func (g *game) anyProposal(id string, d *review.Document) review.Action {
	asked := pick(g, must(g.Preview()).Texts, must(g.Preview()).Texts, g.onDisk())
	fix := finding.Fix{By: agent.Name, Partial: g.IntN(5) == 0, Edits: finding.Edits{}}
	for _, name := range []string{d.Name, file} {
		fix.Edits[name] = []text.Edit{g.anyEdit(asked[name])}
	}
	return review.Propose(review.Proposal{
		Asked: asked, AskedAt: g.NextStep() - 1, Scope: pick(g, nowhere, nowhere, d.At(g.anyLine(asked[d.Name]))),
		Fixes: []review.ProposedFix{{Finding: pick(g, id, id, ""), Fix: fix}},
	})
}

func (g *game) anyAction() (review.Actor, review.Action) {
	id, d, words := g.anyID(), pick(g, g.Documents...), pick(g, "", "Fine.", "Fine.", "Two\nlines.")
	if g.IntN(6) == 0 {
		return agent, pick(g, g.anyProposal(id, d), g.anyProposal(id, d), g.anyProposal(id, d), review.Doubt(id, words), review.RecordTurn(review.Turn{Mode: review.Advise}, words))
	}
	line, preview := d.At(g.anyLine(d.Text)), must(g.Preview()).Texts[d.Name]
	subject := pick(g, review.Subject{Place: line}, review.Subject{Place: line}, review.Subject{Finding: id}, review.Subject{Input: pick(g, g.InputNames()...)})
	doubt := finding.Finding{ID: id, Source: finding.FromAgent, Kind: finding.Issue, Severity: finding.Blocking, Body: "A doubt.", Place: line}
	if held := g.Findings.First(func(i *review.Item) bool { return i.HasOffer() }); held != nil && g.IntN(4) == 0 {
		return person, pick(g, review.Allow(held.ID), review.Accept(held.ID, words), review.Decline(held.ID, words), reword(held.ID, words))
	}
	return person, pick(g,
		review.Accept(id, words), review.Accept(id, words), review.Accept(id, words), review.Accept(id, words), review.AcceptAll(),
		review.Decline(id, words), review.Decline(id, words), review.RejectFinding(id, words), reword(id, words), reword(id, words),
		review.RequestChange(id, words), markFixed(id), review.Reinstate(id), review.GiveAnswer(id, g.anyID()), review.AddNote(id, words),
		comment(line, words, pick(g, nil, &review.Directive{Scope: review.ThisRun})), review.EditComment(id, words, review.AsBlocking), review.Raise(doubt),
		pick(g, review.Join(id, g.anyID()), review.Regroup([]string{id}, nil, review.AsRemark)), review.Pin(id, line), review.SetSeverity(id, finding.Minor),
		review.SetLock(line, pick(g, review.FreezeText, review.FreezeLength, review.FreezeTone)), review.ReleaseLocks(d.At(text.Span{End: len(d.Text)})),
		review.Distrust(subject), review.Clear(subject, words), review.Correct(id, d.Name, []text.Edit{g.anyEdit(preview)}, track.Person),
		review.Rewrite(d.Name, g.edited(preview)), review.Replace(d.Name, g.edited(preview), track.Agent), review.Restore(d.Name, g.version(g.IntN(len(g.Versions)))),
		review.Compare(d.Name, g.edited(d.Text)), review.Land(), review.Write(), review.Undo(), review.Undo(), review.Redo(),
		review.Decide(review.Decision{Outcome: review.Approve, Reason: words}), review.Decide(review.Decision{Outcome: review.Approve, Reason: words}),
		pick(g, sendBack, sendBack, reject),
	)
}

func (g *game) act(actor review.Actor, action review.Action) {
	before, known, disk := snapshot(g.Review), len(g.Events()), g.onDisk()
	open, blocked := g.raisedAndOpen(), g.Findings.First((*review.Item).Blocks) != nil
	preview, final := must(g.Preview()).Texts, must(g.Outgoing(review.StampOf(person, g.now)))
	g.record.failAppend, g.record.failKeep, g.failSave = g.IntN(20) == 0, g.IntN(20) == 0, g.IntN(10) == 0
	err := g.DoAs(actor, action)
	g.record.failAppend, g.record.failKeep, g.failSave = false, false, false
	if now := g.onDisk(); !maps.Equal(now, disk) && !maps.Equal(now, preview) && !maps.Equal(now, final) {
		g.t.Fatalf("this was written unseen:\n%s", now)
	}
	if err != nil {
		same(g.t, "the state after "+err.Error(), snapshot(g.Review), before)
		if !maps.Equal(g.onDisk(), disk) { // as after a kill between the write and its record
			same(g.t, "the refusal of a write that was made", strings.Contains(err.Error(), "the file is written"), true)
			g.open(g.verdicts...)
			same(g.t, "the texts after a write that was not recorded", maps.Equal(must(g.Preview()).Texts, g.onDisk()), true)
			same(g.t, "outside changes after it", slices.ContainsFunc(g.Events()[known:], func(e *review.Event) bool { return e.Kind == review.Outside }), false)
		}
		return
	}
	after, step := snapshot(g.Review), g.Events()[known:]
	same(g.t, "the replayed state", snapshot(g.resume().Review()), after)
	g.checkStillOpen(open, step)
	switch {
	case g.Decided != nil:
		same(g.t, "approved past a blocker", blocked && g.Decided.Decision.Outcome == review.Approve, false)
	case len(step) > 0 && actor == person && !slices.ContainsFunc(step, lasts) && g.IntN(2) == 0:
		same(g.t, "the state after undo", snapshot(g.do(review.Undo()).Review), before)
		same(g.t, "the state after redo", snapshot(g.do(review.Redo()).Review), after)
	case g.IntN(4) == 0:
		preview = must(g.Preview()).Texts
		g.unattended(g.raisedAndOpen(), func() { g.open(g.verdicts...) })
		same(g.t, "the previews after reopening", fmt.Sprint(must(g.Preview()).Texts), fmt.Sprint(preview))
	}
}

func lasts(e *review.Event) bool {
	return slices.Contains([]review.Kind{review.Written, review.Distrusted, review.Undone, review.Redone}, e.Kind)
}

// checkSheets makes the decided changes as they are drawn, which also fails if
// they are out of order or overlap.
func checkSheets(t tester, r *review.Review, focus string) {
	t.Helper()
	for _, d := range r.Documents {
		sheet := r.Sheet(d, focus)
		var edits []text.Edit
		for _, change := range sheet.Changes {
			shown := map[track.State]string{track.Pending: change.Of(sheet.Text), track.Accepted: change.After, track.Rejected: change.Before}
			edits = append(edits, text.Edit{Span: change.Span, New: shown[change.State]})
		}
		same(t, "the sheet with its decided changes made", must(text.Apply(sheet.Text, edits)), must(r.Preview()).Texts[d.Name])
		spans := slices.Concat(sheet.Locked, sheet.Untrusted)
		for _, pin := range sheet.Pins {
			spans = append(spans, pin.Span)
		}
		for _, region := range sheet.Authors {
			spans = append(spans, region.Span)
		}
		for _, span := range spans {
			same(t, fmt.Sprint(span, " lies in the text"), span.Len() >= 0 && text.Span{End: len(sheet.Text)}.Contains(span), true)
		}
	}
}

func TestAcceptingInAnyOrderGivesWhatPolicyGives(t *testing.T) {
	src := verdictOf("approved", audit, owners, retention, metrics, zipped)
	random := rand.New(rand.NewPCG(1, 2))
	for _, inline := range []bool{false, true} {
		for _, start := range []string{plan, strings.TrimSpace(plan), text.WithLineEnd(plan, "\r\n"), plan + "\n## Review Log\n"} {
			open := func() *rig {
				r := newRig(t, start)
				r.policy.InlineSuggestions = inline
				return r.open(src)
			}
			r := open()
			r.ok(r.DoAs(policy, review.Sequence(review.AcceptVerdict(), review.WriteUnattended(nil))))
			want := r.disk
			same(t, "all at once", open().do(review.AcceptAll(), review.Write()).disk, want)
			r = open()
			for _, item := range r.Items() {
				r.do(review.Accept(item.ID, ""), review.Write())
			}
			same(t, "with a write after each", r.disk, want)
			for range 10 {
				r := open()
				for _, n := range random.Perm(len(r.Items())) {
					r.do(review.Accept(r.Items()[n].ID, ""))
				}
				same(t, "in a random order", r.do(review.Write()).disk, want)
			}
		}
	}
}

func TestPolicyChangesNoByteOutsideTheEditsOfTheVerdict(t *testing.T) {
	changed := 0
	for seed := range uint64(200) {
		g := &game{rig: newRig(t, plan+"\nRetry {~~once~>twice~~}.\n"), Rand: rand.New(rand.NewPCG(seed, 1))}
		for range g.IntN(4) {
			g.changeOnDisk()
		}
		start := text.WithLineEnd(g.disk, pick(g, "\n", "\r\n"))
		all := []string{zipped, owners, stray, metrics, audit, retention, archive}
		g.disk = start
		g.open(verdictOf("approved", slices.DeleteFunc(all, func(string) bool { return g.IntN(3) == 0 })...))
		if g.DoAs(policy, review.AcceptVerdict()) != nil {
			continue
		}
		var reported [][]text.Edit
		for _, item := range g.Findings.Where((*review.Item).IsFromVerdict) {
			if item.Accepts() {
				reported = append(reported, g.Plan(item)[file])
			}
		}
		g.ok(g.DoAs(policy, review.WriteUnattended(nil)))
		same(t, fmt.Sprint("seed ", seed), g.disk, must(text.Apply(start, must(text.Merge(reported...)))))
		changed += min(1, len(reported))
	}
	same(t, "most drafts were changed", changed > 150, true)
}
