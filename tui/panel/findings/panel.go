// Package findings is the panel that lists the findings of a review, shows the
// current one as a card, and decides it.
package findings

import (
	"slices"

	tea "charm.land/bubbletea/v2"

	"redline/core/finding"
	"redline/core/review"
	"redline/core/session"
	"redline/tui/docview"
	"redline/tui/ui/draw"
	"redline/tui/ui/intent"
	"redline/tui/ui/keys"
	"redline/tui/ui/terminal"
)

// Source is what the panel needs of a session.
type Source interface {
	docview.Source
	WhatIf(review.Action) (session.Forecast, error)
	Unsure() int
}

// Panel is the findings beside the page.
type Panel struct {
	list
	decide  decider
	overall overall
}

// overall is how all the findings stand, which is too costly to work out at every key.
type overall struct {
	of                             *review.Review
	done, ready, unfixed, probable bool
}

func overallOf(r *review.Review) overall {
	has := func(holds func(*review.Item) bool) bool { return r.Findings.First(holds) != nil }
	o := overall{of: r, done: !has((*review.Item).Waiting), probable: has((*review.Item).ProbablyFixed)}
	o.ready = o.done && r.Approvable() == nil
	o.unfixed = has(func(i *review.Item) bool {
		return i.Fixable() && i.Offer == nil && i.Weighs() && (i.Kind != finding.Suggestion || i.Fix.Proposal == "") && len(r.Plan(i)) == 0
	})
	return o
}

// New makes the panel for a view of the files.
func New(kit draw.Kit, source Source, view *docview.View, cursor *Cursor) *Panel {
	return &Panel{list: list{kit: kit, source: source, cursor: cursor}, decide: decider{kit: kit, source: source, view: view, cursor: cursor}}
}

// Title names the panel.
func (p *Panel) Title() string { return "Findings" }

// Receive moves the cursor when asked to.
func (p *Panel) Receive(msg tea.Msg) intent.Intent {
	switch msg := msg.(type) {
	case intent.Select:
		p.cursor.Select(string(msg))
		p.decide.view.Refocus()
	case terminal.Repaint:
		p.card = cachedCard{}
	}
	return nil
}

// IsEmpty reports whether the panel has nothing to show, so that the page may take its room.
func (p *Panel) IsEmpty() bool { return p.cursor.Current() == nil && p.source.Unsure() == 0 }

// Commands is what the keys do with the current finding, and with them all. The
// footer keeps to the everyday keys, and names another only where it is the next step.
func (p *Panel) Commands() []intent.Command {
	r, item, d := p.source.Review(), p.cursor.Current(), p.decide
	if item == nil {
		return append(intent.Refusing("there are no findings", onFinding...),
			intent.Pointer(keys.Approve, true, "approve"), intent.Pointer(keys.Select, true, "select"), intent.Pointer(keys.Comment, true, "comment"),
			intent.Pointer(keys.Search, true, "search"), intent.On(keys.Undo, d.undo), intent.On(keys.Redo, d.redo),
			intent.Pointer(keys.Quit, true, "quit"))
	}
	if p.overall.of != r {
		p.overall = overallOf(r)
	}
	done, ready, unfixed, probable := p.overall.done, p.overall.ready, p.overall.unfixed, p.overall.probable
	elsewhere, hidden := d.view.NextPlace()
	changes := r.Spans(r.Plan(item))
	partlyShown := len(changes) > 1 && slices.ContainsFunc(changes, func(l finding.Location) bool { return !d.view.Shows(l) })
	hidden = hidden && (partlyShown || elsewhere.File != d.view.Document().Name)
	return slices.Concat(
		[]intent.Command{intent.Pointer(keys.Approve, ready, "approve")},
		d.commands(item, labelsFor(r, item, done)),
		[]intent.Command{
			intent.On(keys.ConfirmFixed, d.confirmFixed).Unless(!probable, "no finding is probably fixed").Shown(item.ProbablyFixed(), "confirm all fixed"),
			intent.Pointer(keys.FixAll, unfixed && !ready, "draft fixes"),
			intent.Pointer(keys.SendBack, done, "send back"),
			intent.Pointer(keys.Cited, hidden && !done, r.Where(elsewhere)),
			intent.On(keys.Undo, d.undo).Shown(true, "undo"),
			intent.On(keys.Next, func() intent.Intent { return d.move(1) }).Shown(true, "next"),
			intent.On(keys.Previous, func() intent.Intent { return d.move(-1) }),
			intent.On(keys.Redo, d.redo),
			intent.On(keys.Filter, func() intent.Intent { return p.cursor.chooseFilter(p.kit) }),
			intent.Pointer(keys.Quit, true, "quit"),
		},
	)
}

var onFinding = []keys.Action{
	keys.Accept, keys.Reject, keys.Reword, keys.RequestChange, keys.MarkFixed, keys.ConfirmFixed, keys.Reinstate, keys.Expand, keys.Copy,
	keys.AcceptAll, keys.Note, keys.Severity, keys.Pin, keys.WhatIf, keys.Widen, keys.Next, keys.Previous, keys.Filter,
}

// labels is what the keys that matter for a finding do to it, for the footer.
type labels map[keys.Action]string

func labelsFor(r *review.Review, item *review.Item, done bool) labels {
	changes := len(r.Plan(item)) > 0
	switch hold := r.Hold(item); {
	case item.Landing != review.NotLanded, done && !item.Open():
		return nil
	case hold == review.OutOfScope:
		return labels{keys.Widen: "widen", keys.Reject: "reject the fix", keys.Fix: "ask again"}
	case hold == review.OnLock, hold == review.Stale:
		return labels{keys.Reject: "reject the fix", keys.Fix: "ask again"}
	case item.HasOffer():
		return labels{keys.Accept: "accept", keys.Reject: "reject the fix", keys.Reword: "modify"}
	case item.IsUnplaced():
		return labels{keys.Accept: "pick its question", keys.Reject: "reject"}
	case item.IsChange():
		return labels{keys.Accept: "keep", keys.Reject: "revert", keys.AcceptAll: "keep all"}
	case item.IsBrokenLock() && changes:
		return labels{keys.Accept: "put it back", keys.Reject: "allow the change"}
	case item.Accepts() && item.Open():
		return labels{keys.MarkFixed: "fixed", keys.Reword: "modify", keys.Fix: "ask for the rest"}
	case changes:
		return labels{keys.Accept: "accept", keys.Reject: "reject", keys.Reword: "modify"}
	case item.Age == review.Carried && item.Open() && !item.IsHardCall(), item.ProbablyFixed():
		return labels{keys.MarkFixed: "fixed", keys.Accept: "still open", keys.Reject: "drop it"}
	case item.IsComment():
		return labels{keys.Reject: "withdraw", keys.Reword: "edit", keys.MarkFixed: "fixed"}
	case item.Kind == finding.Question:
		return labels{keys.Accept: "answer", keys.Reject: "leave open"}
	case item.Fix.Proposal != "":
		return labels{keys.PutHere: "place its text", keys.Accept: "agree", keys.Reject: "reject", keys.Reword: "edit"}
	case item.Disposition == review.Agreed, item.Drift != review.Unchanged:
		return labels{keys.MarkFixed: "fixed", keys.Reject: "reject", keys.Reword: "edit"}
	}
	return labels{keys.Accept: "agree", keys.Reject: "reject", keys.Reword: "edit"}
}
