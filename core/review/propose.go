package review

import (
	"cmp"
	"errors"
	"slices"

	"redline/core/doc/text"
	"redline/core/finding"
)

// Proposal is an agent's edits to the preview as it was when the agent was asked.
type Proposal struct {
	Agent   string
	Finding string // the finding to fix, if any
	Message string
	Asked   string    // the text that the agent saw
	Scope   text.Span // in Asked; the zero span is all of it
	Edits   []text.Edit
}

// Propose makes a finding of each of an agent's edits, carried forward to the
// working text. Those that stray from the scope or onto a lock are held back.
func Propose(p Proposal) Action {
	return func(d *Desk) error {
		for _, e := range p.Edits {
			if inside(p.Asked, e.Span) != nil {
				return errors.New("an edit lies outside the text that the agent was given; ask again")
			}
		}
		if answered := d.Item(p.Finding); answered != nil && answered.IsAgentEdit() {
			p.Finding = answered.Parent // a second try answers the same finding as the first
		}
		through, err := d.catchUp(p)
		if err != nil {
			return err
		}
		scope := through.Span(cmp.Or(p.Scope, text.Span{End: len(p.Asked)}))
		raised := Event{Held: map[string]Hold{}}
		var findings []finding.Finding
		for n, e := range p.Edits {
			f := finding.Finding{
				ID: d.newID(n), Source: finding.FromAgent, Origin: p.Agent, Kind: finding.Suggestion, Severity: finding.Minor,
				Rule: ruleAgentEdit, Parent: p.Finding, Title: headline(p.Message), Place: through.Span(e.Span),
			}
			if through.Touches(e.Span) {
				f.Body, raised.Held[f.ID] = e.New, Stale
			} else if f.Fix = d.narrow(text.Edit{Span: f.Place, New: e.New}); f.Fix == nil {
				continue
			} else if slices.ContainsFunc(f.Fix, func(e text.Edit) bool { return !scope.Contains(e.Span) }) {
				raised.Held[f.ID] = OutOfScope
			}
			findings = append(findings, f)
		}
		return d.raise(raised, findings...)
	}
}

// catchUp leads from the text that the agent saw to the working text. If an edit
// builds on what is accepted, that has to land first.
func (d *Desk) catchUp(p Proposal) (text.Carrier, error) {
	through := text.Through(text.Diff(p.Asked, d.Doc.Text))
	if _, fits := through.Edits(p.Edits); fits {
		return through, nil
	}
	preview, err := d.Preview()
	toPreview := text.Through(text.Diff(p.Asked, preview))
	buildsOn := func(e text.Edit) bool { return through.Touches(e.Span) && !toPreview.Touches(e.Span) }
	if err != nil || !slices.ContainsFunc(p.Edits, buildsOn) {
		return through, err
	}
	return toPreview, d.land()
}

// Widen lets an edit that was held back be decided like any other.
func Widen(id string) Action {
	return onItem(id, func(d *Desk, item *Item) error {
		switch {
		case item.Held == "":
			return errors.New("that is not held back")
		case item.Held == Stale:
			return Stale.refusal()
		case touchesLock(item.Fix, d.Locks):
			return OnLock.refusal()
		}
		d.emit(Event{Kind: Widened, Finding: id})
		return nil
	})
}

func (h Hold) refusal() error {
	switch h {
	case OutOfScope:
		return errors.New("this edit lies outside what the agent was asked to change; widen the scope first")
	case OnLock:
		return errors.New("this edit touches locked text; release the lock, then widen the scope")
	}
	return errors.New("the text has changed under this edit; ask again")
}
