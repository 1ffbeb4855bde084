package review_test

import (
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"redline/core/doc/markdown"
	"redline/core/doc/text"
	"redline/core/doc/track"
	"redline/core/draft"
	"redline/core/finding"
	"redline/core/review"
	"redline/core/session/store"
	"redline/core/verdict"
)

// game plays random moves on a review, and checks the promises after each.
type game struct {
	*rig
	*rand.Rand
	verdicts []string
	owed     map[string]string // the findings that stand in the way of approval, by id
}

func TestRandomReviewsKeepThePromises(t *testing.T) {
	seen, played := map[review.Kind]bool{}, 0
	for seed := range *games {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			g := &game{rig: newRig(t, plan+"\nRetry {~~once~>twice~~}, {++then stop++}.{>>Why?<<}\n"), Rand: rand.New(rand.NewPCG(seed, 0))}
			g.settings.Suggestions = pick(g, "section", "inline")
			g.settings.Approval.Threshold = pick(g, 0, 0.8)
			g.verdicts = g.someVerdicts()
			g.open(g.verdicts...)
			for range 60 {
				g.move()
				checkSheet(t, g.Desk, g.anyID())
				g.checkFixes()
			}
			played++
			for _, e := range g.Events() {
				seen[e.Kind] = true
			}
		})
	}
	if played >= 20 {
		same(t, "kinds of event played", len(seen), 20)
	}
}

var games = flag.Uint64("games", 20, "how many random reviews to play")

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
		text.Edit{Span: text.Span{Start: line.Start, End: min(len(src), line.End+len(eol))}},
		text.Insert(line.Start, words+eol),
		text.Insert(line.End, " "+words),
		text.Insert(len(src), eol+words),
	)
}

func (g *game) edited(src string) string { return must(text.Apply(src, []text.Edit{g.anyEdit(src)})) }

func (g *game) move() {
	g.owed = map[string]string{}
	for _, item := range g.Items() {
		if item.Blocks() && !item.IsAgentEdit() || item.Disposition == review.ChangeRequested {
			g.owed[item.ID] = item.Text()
		}
	}
	switch n := g.IntN(20); {
	case g.Decided != nil || n == 0:
		g.restart()
	case n == 1:
		g.disk = g.edited(g.edited(g.disk))
		g.unattended(func() { g.notice() })
	case n == 2 && g.IntN(3) == 0:
		g.disk = text.WithLineEnd(g.disk, pick(g, "\n", "\r\n"))
		g.unattended(func() { g.notice() })
	case n == 3:
		before, lines, disk := snapshot(g.Desk), len(g.record.lines), g.disk
		_, action := g.anyAction()
		_ = g.Try(action, func() { checkSheet(g.t, g.Desk, "") })
		same(g.t, "all after a try", fmt.Sprint(snapshot(g.Desk), len(g.record.lines), g.disk), fmt.Sprint(before, lines, disk))
	default:
		g.act(g.anyAction())
	}
}

func (g *game) restart() {
	if g.IntN(2) == 0 {
		g.disk = g.edited(g.disk)
	}
	if g.IntN(2) == 0 {
		g.verdicts = g.someVerdicts()
	}
	// What was only looked at is not kept, and a rejected or approved text that changes starts over.
	if recorded := g.resume(); len(recorded.Events()) < len(g.Events()) || g.Decided != nil && g.Decided.Decision.Outcome != review.SendBack {
		clear(g.owed)
	}
	g.unattended(func() { g.open(g.verdicts...) })
}

// unattended checks that something which the person did not do is not recorded
// as theirs, and lifts nothing that they owe without a trace.
func (g *game) unattended(happen func()) {
	lines := len(g.record.lines)
	happen()
	same(g.t, "lines written unasked", len(g.record.lines), lines)
	same(g.t, "the text on disk", g.Saved, store.Hash(g.disk))
	for _, e := range g.Events()[len(g.resume().Events()):] {
		same(g.t, "the actor of "+string(e.Kind), e.Actor.Role, review.BySystem)
	}
	for _, id := range slices.Sorted(maps.Keys(g.owed)) {
		item := g.Item(id)
		if item == nil || !item.Blocks() && !item.Superseded && !item.Landed && (item.Source != finding.FromDraft || item.Disposition != review.Fixed) {
			g.t.Fatalf("%q no longer stands in the way: %+v", g.owed[id], item)
		}
	}
}

func (g *game) anyAction() (review.Actor, review.Action) {
	id, line, words := g.anyID(), g.anyLine(g.Doc.Text), pick(g, "", "Fine.", "Fine.", "Two\nlines.")
	subject := pick(g, review.Subject{Span: line}, review.Subject{Span: line}, review.Subject{Finding: id}, review.Subject{Input: pick(g, g.InputNames()...)})
	asked := pick(g, g.preview(), g.preview(), g.disk)
	proposal := review.Proposal{Finding: id, Asked: asked, Scope: pick(g, text.Span{}, text.Span{}, g.anyLine(asked)), Edits: []text.Edit{g.anyEdit(asked)}}
	if g.IntN(8) == 0 {
		return agent, pick(g, review.Propose(proposal), review.Propose(proposal), review.RecordTurn(review.Turn{Mode: review.Advise}, words))
	}
	return person, pick(g,
		review.Accept(id, words), review.Accept(id, words), review.Accept(id, words), review.Accept(id, words), review.AcceptAll(),
		review.Decline(id, words), review.Decline(id, words), review.Decline(id, words), review.Reword(id, words), review.Reword(id, words),
		review.RequestChange(id, words), review.MarkFixed(id), review.Reinstate(id), review.Place(id, g.anyID()), review.Reply(id, words),
		review.Comment(line, words, pick(g, nil, &review.Directive{Scope: review.ThisRun})), review.Widen(id), g.widenAny,
		review.Raise(finding.Finding{ID: id, Source: finding.FromAgent, Kind: finding.Issue, Severity: finding.Blocking, Body: "A doubt.", Place: line}),
		review.SetLock(line, pick(g, review.FreezeText, review.FreezeLength, review.FreezeTone)), review.ReleaseLocks(text.Span{Start: line.Start, End: len(g.Doc.Text)}),
		review.Distrust(subject), review.Clear(subject, words),
		review.Rewrite(g.edited(g.preview())), review.Replace(g.edited(g.preview()), track.Agent), review.Restore(pick(g, g.Versions...).Hash),
		review.Compare(g.edited(g.Doc.Text)), review.Land(), review.Write(), review.Undo(), review.Undo(), review.Redo(),
		review.Decide(review.Decision{Outcome: review.Approve, Reason: words}), review.Decide(review.Decision{Outcome: review.Approve, Reason: words}),
		pick(g, sendBack, sendBack, reject),
	)
}

func (g *game) widenAny(d *review.Desk) error {
	n := slices.IndexFunc(d.Items(), func(i *review.Item) bool { return i.Held == review.OutOfScope })
	if n < 0 {
		return errFull
	}
	return review.Widen(d.Items()[n].ID)(d)
}

func (g *game) act(actor review.Actor, action review.Action) {
	before, known, disk := snapshot(g.Desk), len(g.Events()), g.disk
	preview, final := g.preview(), must(g.Outgoing(true))
	g.record.failAppend, g.record.failKeep, g.failSave = g.IntN(20) == 0, g.IntN(20) == 0, g.IntN(10) == 0
	err := g.DoAs(actor, action)
	g.record.failAppend, g.record.failKeep, g.failSave = false, false, false
	if g.disk != disk && g.disk != preview && g.disk != final {
		g.t.Fatalf("this was written unseen:\n%s", g.disk)
	}
	if err != nil {
		same(g.t, "the state after "+err.Error(), snapshot(g.Desk), before)
		if g.disk != disk { // as after a kill between the write and its record
			same(g.t, "the refusal of a write that was made", strings.Contains(err.Error(), "the file is written"), true)
			g.open(g.verdicts...)
			same(g.t, "the text after a write that was not recorded", g.preview(), g.disk)
			same(g.t, "outside changes after it", slices.ContainsFunc(g.Events()[known:], func(e *review.Event) bool { return e.Kind == review.Outside }), false)
		}
		return
	}
	after := snapshot(g.Desk)
	same(g.t, "the replayed state", snapshot(g.resume()), after)
	switch step := g.Events()[known:]; {
	case g.Decided != nil:
		if g.Decided.Decision.Outcome == review.Approve {
			same(g.t, "findings that approval passed", fmt.Sprint(g.owed), "map[]")
		}
	case len(step) > 0 && !slices.ContainsFunc(step, lasts) && g.IntN(2) == 0:
		same(g.t, "the state after undo", snapshot(g.do(review.Undo()).Desk), before)
		same(g.t, "the state after redo", snapshot(g.do(review.Redo()).Desk), after)
	case g.IntN(4) == 0:
		known = len(g.Events())
		same(g.t, "the state after reopening", snapshot(g.open(g.verdicts...).Desk), after)
		same(g.t, "events after reopening", len(g.Events()), known)
	}
}

func lasts(e *review.Event) bool {
	return slices.Contains([]review.Kind{review.Written, review.Distrusted, review.AgentTurn, review.Undone, review.Redone}, e.Kind)
}

func (g *game) checkFixes() {
	for _, item := range g.Items() {
		accepted := slices.ContainsFunc(g.Children(item.ID), func(i *review.Item) bool { return i.Disposition == review.Accepted })
		if item.Disposition == review.Fixed && item.Author == track.Agent && item.Decided.Review == g.ID && !accepted {
			g.t.Fatalf("%q is fixed by no edit", item.Text())
		}
	}
}

// checkSheet makes the decided changes as they are drawn, which also fails if
// they are out of order or overlap.
func checkSheet(t tester, d *review.Desk, focus string) {
	t.Helper()
	sheet := d.Sheet(focus)
	var edits []text.Edit
	for _, change := range sheet.Changes {
		shown := map[track.State]string{track.Pending: change.Of(sheet.Text), track.Accepted: change.After, track.Rejected: change.Before}
		edits = append(edits, text.Edit{Span: change.Span, New: shown[change.State]})
	}
	same(t, "the sheet with its decided changes made", must(text.Apply(sheet.Text, edits)), must(d.Preview()))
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

func TestAcceptingInAnyOrderGivesWhatApplyGives(t *testing.T) {
	src := verdictOf("approved", audit, owners, retention, metrics, zipped)
	random := rand.New(rand.NewPCG(1, 2))
	for _, mode := range []string{"section", "inline"} {
		for _, start := range []string{plan, strings.TrimSpace(plan), text.WithLineEnd(plan, "\r\n"), plan + "\nWait {~~1~>2~~} s.\n\n## Review Log\n"} {
			options := draft.ApplyOptions{Options: draft.Options{Inline: mode == "inline"}}
			want := must(draft.Apply(must(markdown.Parse(start)), options, must(verdict.Read("", src)))).Text
			open := func() *rig {
				r := newRig(t, start)
				r.settings.Suggestions = mode
				return r.open(src)
			}
			same(t, "all at once", open().do(review.AcceptAll(), review.Write()).disk, want)
			r := open()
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
