package review

import (
	"reflect"
	"slices"

	"redline/core/finding"
	"redline/core/text"
)

// rereading says why the findings are read again.
type rereading struct {
	outside    bool // the file was changed from elsewhere
	newVerdict bool
}

// reconcile reads the findings again, and records how they differ from those
// in the review. One that is both gone and found starts afresh, undecided.
func (d *Desk) reconcile(why rereading) error {
	findings, err := d.Find(d.Doc)
	if err != nil {
		return err
	}
	if len(findings) > finding.Max {
		return finding.ErrTooMany
	}
	found := Event{Kind: Found}
	present := make(map[string]bool, len(findings))
	for _, f := range findings {
		item := d.Item(f.ID)
		present[f.ID] = true
		switch {
		case item == nil && d.inText(f):
		case item == nil:
			found.Findings = append(found.Findings, f)
		case d.startsAfresh(item, f, why):
			found.Gone, found.Findings = append(found.Gone, f.ID), append(found.Findings, f)
		case item.Landed, item.Disposition == Accepted && item.Proposal != "" && f.Proposal == "":
		case d.inText(f):
			found.Gone = append(found.Gone, f.ID)
		default:
			if f.Untrusted = f.Untrusted || item.Untrusted; !reflect.DeepEqual(f, item.Finding) {
				found.Findings = append(found.Findings, f)
			}
		}
	}
	var orphans []finding.Finding
	for _, item := range d.Items() {
		if !item.Derived || present[item.ID] {
			continue
		}
		if !item.Landed && item.IsOpenQuestion() && item.Wording != "" {
			orphans = append(orphans, finding.Finding{Source: finding.FromPerson, Kind: finding.Resolution, Severity: item.Severity, Title: item.Title, Body: item.Wording, Proposal: item.Wording})
		}
		if d.lapses(item) {
			found.Gone = append(found.Gone, item.ID)
		} else if item.Source == finding.FromDraft && !item.Resolved() {
			d.note(Event{Kind: Disposed, Finding: item.ID, Disposition: Fixed})
		}
	}
	if len(found.Findings)+len(found.Gone) > 0 {
		d.note(found)
	}
	return d.raise(Event{}, orphans...)
}

// inText reports whether a suggestion stands in the text already.
func (d *Desk) inText(f finding.Finding) bool {
	return f.Kind == finding.Suggestion && f.Proposal != "" && len(d.plan(f)) == 0
}

// startsAfresh reports whether the decision on an item no longer speaks for the
// finding as it now reads.
func (d *Desk) startsAfresh(item *Item, f finding.Finding, why rereading) bool {
	now := *item
	now.Finding = f
	switch {
	case item.Landed:
		return f.Source == finding.FromDraft || now.IsOpenQuestion() || why.outside && !item.Earlier && len(d.plan(now.proposed())) > 0
	case item.Disposition == Fixed && f.Source == finding.FromDraft:
		return item.Decided.Actor.Role == BySystem || !slices.ContainsFunc(d.Children(item.ID), func(i *Item) bool { return len(d.due(i)) > 0 })
	case item.Earlier && why.newVerdict:
		return !item.Declined() && item.Disposition != ChangeRequested
	case item.Wording != "" || item.Disposition == Open || item.Disposition == ChangeRequested:
		return false
	}
	sameWords := func(a, b text.Edit) bool { return a.New == b.New }
	return f.Proposal != "" && f.Proposal != item.Proposal || item.Disposition == Accepted && !slices.EqualFunc(f.Fix, item.Fix, sameWords)
}

// lapses reports whether a finding that the inputs no longer yield leaves the
// review. A check stays to show that it was fixed, and no decision is dropped
// only because another verdict was given.
func (d *Desk) lapses(item *Item) bool {
	switch {
	case d.ChecksOnly:
		return true
	case item.Earlier:
		return item.Resolved() || d.inText(item.Finding)
	case item.Landed || item.isOwnCheck():
		return false
	}
	return item.Disposition == Open || item.Source == finding.FromDraft || item.IsOpenQuestion() || d.inText(item.proposed())
}
