package review

import (
	"redline/core/doc/text"
	"redline/core/doc/track"
	"redline/core/finding"
)

type planKey struct {
	id, proposal string
	place        text.Span
}

// Plan gives the edits that accepting a finding would make to the working text.
func (d *Desk) Plan(item *Item) []text.Edit {
	if item.Landed || item.isMoot() {
		return nil
	}
	return d.plan(item.proposed())
}

func (d *Desk) plan(f finding.Finding) []text.Edit {
	if f.Fix != nil || f.Proposal == "" {
		return f.Fix
	}
	key := planKey{id: f.ID, proposal: f.Proposal, place: f.Place}
	edits, ok := d.plans[key]
	if !ok {
		edits = d.planner.Plan(f)
		d.plans[key] = edits
	}
	return edits
}

// due gives the edits that the decision on a finding asks for.
func (d *Desk) due(item *Item) []text.Edit {
	switch {
	case item.Disposition == Accepted:
		return d.Plan(item)
	case item.Declined():
		return item.Revert
	}
	return nil
}

// decidedParts lists what is decided and has not landed.
func (d *Desk) decidedParts() []Part {
	var parts []Part
	for _, item := range d.Items() {
		if edits := d.due(item); len(edits) > 0 {
			part := Part{Finding: item.ID, Author: item.writer(), Edits: edits}
			if item.Declined() {
				part.Author = track.Person
			}
			parts = append(parts, part)
		}
	}
	return parts
}

// Preview is the text as it would be written now.
func (d *Desk) Preview() (string, error) {
	edits, err := mergeParts(d.decidedParts())
	if err != nil {
		return "", err
	}
	return text.Apply(d.Doc.Text, edits)
}

// InPreview carries a span of the working text to the preview.
func (d *Desk) InPreview(span text.Span) text.Span {
	edits, _ := mergeParts(d.decidedParts()) // no decision is taken that clashes
	return text.Through(edits).Span(span)
}

// Unwritten reports whether writing would change the file.
func (d *Desk) Unwritten() bool { return d.Version != d.Saved || len(d.decidedParts()) > 0 }
