package draft

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"redline/core/doc/markdown"
	"redline/core/doc/text"
	"redline/core/finding"
	"redline/core/verdict"
	"redline/core/verdict/pin"
)

// replace turns a finding's replacement text into its fix. The replacements
// land together or not at all; without a fix, a suggestion stays a suggestion.
func (g *gatherer) replace(f *finding.Finding, replacements []verdict.Replacement) error {
	// Once it has been added as a suggestion, that would be where its old text is found.
	if len(replacements) == 0 || g.planner.holds(contained(f.Fix.Proposal)) {
		return nil
	}
	var fixes [][]text.Edit
	var place text.Span
	for _, r := range replacements {
		found, edits, err := g.locate(r)
		if err != nil {
			// A deletion that has been made looks the same, and must not come back as a suggestion.
			if errors.Is(err, pin.ErrMissing) && slices.ContainsFunc(replacements, deletes) {
				f.Fix.Proposal = ""
			}
			return fmt.Errorf("cannot replace %s: %w", text.Excerpt(r.Old), err)
		}
		fixes, place = append(fixes, edits), cmp.Or(place, found)
	}
	fix, err := text.Merge(fixes...)
	if err != nil {
		return fmt.Errorf("cannot replace %s: %w", text.Excerpt(replacements[0].Old), err)
	}
	if len(fix) > 0 {
		// A diff's old text has lines of context; the place is the first that changes.
		first, last := g.doc.Lines.Range(fix[0].Span)
		place = text.Span{Start: g.doc.Lines.Span(first).Start, End: g.doc.Lines.Span(last).End}
	}
	f.Place = finding.Location{File: g.doc.Name, Span: place}
	f.Fix.Proposal, f.Fix.Edits = "", finding.EditsIn(g.doc.Name, clearOfEnd(g.doc.Text, fix)...)
	return nil
}

func deletes(r verdict.Replacement) bool { return strings.TrimSpace(r.New) == "" }

// locate finds a replacement's text and narrows it to the words that change.
// There are no edits if it has been made already.
func (g *gatherer) locate(r verdict.Replacement) (text.Span, []text.Edit, error) {
	src := g.doc.Text
	// A diff's lines all end, but a draft's last line need not.
	if strings.HasSuffix(r.Old, "\n") && strings.HasSuffix(r.New, "\n") {
		r.Old, r.New = r.Old[:len(r.Old)-1], r.New[:len(r.New)-1]
	}
	old, err := g.index.Quote(r.Old)
	if !deletes(r) {
		made, madeErr := g.index.Quote(r.New)
		switch {
		case err == nil && madeErr == nil && made.Contains(old),
			errors.Is(err, pin.ErrMissing) && !errors.Is(madeErr, pin.ErrMissing),
			errors.Is(err, pin.ErrAmbiguous) && madeErr == nil && strings.Contains(r.New, r.Old):
			return made, nil, nil
		}
	}
	if err != nil {
		return text.Span{}, nil, err
	}
	edits := text.Diff(old.Of(src), text.WithLineEnd(r.New, g.planner.eol))
	for i := range edits {
		edits[i].Start += old.Start
		edits[i].End += old.Start
	}
	return old, edits, nil
}

// Replacements gives a function that states a fix to doc as a verdict would: the
// lines that it changes, with as many around them as make them stand once.
func Replacements(doc *markdown.Doc) func(fix []text.Edit) []verdict.Replacement {
	const mostContext = 20
	index := pin.New(doc)
	return func(fix []text.Edit) []verdict.Replacement {
		if len(fix) == 0 {
			return nil
		}
		first, last := doc.Lines.Number(fix[0].Start), doc.Lines.Number(fix[len(fix)-1].End)
		var old text.Span
		for n := range mostContext {
			old = text.Span{Start: doc.Lines.Span(max(first-n, 1)).Start, End: doc.Lines.Span(min(last+n, doc.Lines.Count())).End}
			old.End = max(old.End, fix[len(fix)-1].End)
			if _, err := index.Quote(old.Of(doc.Text)); err == nil {
				break
			}
		}
		var changed strings.Builder
		at := old.Start
		for _, e := range fix {
			changed.WriteString(doc.Text[at:e.Start] + e.New)
			at = e.End
		}
		return []verdict.Replacement{{Old: old.Of(doc.Text), New: changed.String() + doc.Text[at:old.End]}}
	}
}
