package review

import (
	"slices"

	"redline/core/doc/markdown"
	"redline/core/doc/text"
	"redline/core/doc/track"
	"redline/core/draft"
	"redline/core/finding"
)

// plans remembers what was worked out against one set of working texts. The
// reviews that share it must be used from one goroutine.
type plans struct {
	planner   *draft.Planner
	proposals map[proposalKey]finding.Edits
	located   map[*Quote]finding.Edits // by the first of the quotes
	unsaved   map[[2]string][]text.Edit
	stamped   *markdown.Doc // the last preview that was parsed for a stamp, which is likely to land next
}

type proposalKey struct {
	kind     finding.Kind
	proposal string
	place    finding.Location
}

func remembered[K comparable, V any](cache *map[K]V, key K, work func() V) V {
	value, known := (*cache)[key]
	if !known {
		if *cache == nil {
			*cache = map[K]V{}
		}
		value = work()
		(*cache)[key] = value
	}
	return value
}

// Markdown lists the working texts that are Markdown.
func (r *Review) Markdown() []*markdown.Doc {
	var docs []*markdown.Doc
	for _, d := range r.Documents {
		if d.Markdown != nil {
			docs = append(docs, d.Markdown)
		}
	}
	return docs
}

// Plan gives the edits that accepting a finding would make to the working texts.
func (r *Review) Plan(item *Item) finding.Edits {
	switch {
	case item.Landing != NotLanded:
		return nil
	case item.Taken != nil:
		return item.Taken
	case item.HasOffer() && item.Offer.Edits != nil:
		return item.Offer.Edits
	case item.HasOffer():
		return locate(r, item.Offer.Quotes)
	case item.isMoot():
		return nil
	}
	if item.Wording != "" {
		f := item.Finding
		f.Fix = finding.Fix{Proposal: item.Wording}
		if item.IsOpenQuestion() {
			f.Kind = finding.Resolution
		}
		return planFor(r, &f)
	}
	if item.Fix.Edits == nil && item.Fix.Proposal == "" {
		return locate(r, item.quotes)
	}
	return planFor(r, &item.Finding)
}

// expect makes room for the proposals of so many findings.
func (p *plans) expect(findings int) {
	if p.proposals == nil {
		p.proposals = make(map[proposalKey]finding.Edits, findings)
	}
}

func planFor(r *Review, f *finding.Finding) finding.Edits {
	if f.Fix.Edits != nil || f.Fix.Proposal == "" {
		return f.Fix.Edits
	}
	p := r.plans
	return remembered(&p.proposals, proposalKey{f.Kind, f.Fix.Proposal, f.Place}, func() finding.Edits {
		if p.planner == nil {
			p.planner = draft.NewPlanner(r.Markdown(), draft.Options{Inline: r.Policy.InlineSuggestions})
		}
		return p.planner.Plan(*f)
	})
}

// due gives the edits that the decision on a finding asks for.
func due(r *Review, item *Item) finding.Edits {
	switch {
	case item.Accepts():
		return r.Plan(item)
	case item.Declined():
		return item.Fix.Revert
	}
	return nil
}

// decidedParts lists what is decided and has not landed, by file.
func decidedParts(r *Review) map[string][]Part {
	parts := map[string][]Part{}
	for n, item := range r.Findings.All() {
		for file, edits := range due(r, item) {
			part := Part{Finding: item.ID, Author: item.Writer(), Edits: edits}
			if item.Declined() {
				part.Author = track.Person
			}
			if parts[file] == nil && len(r.Documents) == 1 {
				parts[file] = make([]Part, 0, len(r.Findings.All())-n)
			}
			parts[file] = append(parts[file], part)
		}
	}
	return parts
}

// Preview is the files as they would be written now.
type Preview struct {
	Texts map[string]string
	edits finding.Edits
}

// Preview makes all that is decided.
func (r *Review) Preview() (Preview, error) {
	p := Preview{Texts: map[string]string{}, edits: finding.Edits{}}
	parts := decidedParts(r)
	for _, d := range r.Documents {
		edits, err := mergeParts(parts[d.Name])
		if err != nil {
			return Preview{}, err
		}
		p.edits[d.Name] = edits
		if p.Texts[d.Name], err = text.Apply(d.Text, edits); err != nil {
			return Preview{}, err
		}
	}
	return p, nil
}

// Unchanged is the working texts in the form of a preview, with nothing made.
func (r *Review) Unchanged() Preview {
	p := Preview{Texts: map[string]string{}}
	for _, d := range r.Documents {
		p.Texts[d.Name] = d.Text
	}
	return p
}

// Place carries a place in the working text to the preview.
func (p Preview) Place(place finding.Location) finding.Location {
	return place.Through(text.Through(p.edits[place.File]))
}

// Unwritten reports whether writing would change any file.
func (r *Review) Unwritten() bool {
	return slices.ContainsFunc(r.Documents, func(d *Document) bool { return d.Version != d.Saved }) ||
		r.Findings.First(func(i *Item) bool { return len(due(r, i)) > 0 }) != nil
}

// Spans lists the places of some edits, in the order of the text.
func (r *Review) Spans(fix finding.Edits) []finding.Location {
	var places []finding.Location
	for _, d := range r.Documents {
		for _, e := range fix[d.Name] {
			places = append(places, d.At(e.Span))
		}
	}
	return places
}
