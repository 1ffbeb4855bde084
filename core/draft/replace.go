package draft

import (
	"errors"
	"slices"
	"strings"

	"redline/core/finding"
	"redline/core/pin"
	"redline/core/text"
	"redline/core/verdict"
)

// replace turns a finding's replacement text into its fix. The replacements
// land together or not at all; without a fix, a suggestion stays a suggestion.
func (g *gatherer) replace(v verdict.Verdict, f *finding.Finding, replacements []verdict.Replacement) {
	if len(replacements) == 0 {
		return
	}
	var fixes [][]text.Edit
	for _, r := range replacements {
		place, edits, err := g.locate(r)
		if err != nil {
			g.unplaced++
			g.warn(v, "cannot replace %s: %v; make the change by hand", excerpt(r.Old), err)
			// A deletion that has been made looks the same, and must not come back as a suggestion.
			if errors.Is(err, pin.ErrMissing) && slices.ContainsFunc(replacements, deletes) {
				f.Proposal = ""
			}
			return
		}
		if fixes = append(fixes, edits); f.Place.IsZero() {
			f.Place = place
		}
	}
	fix, err := text.Merge(fixes...)
	if err != nil {
		g.unplaced++
		g.warn(v, "cannot replace %s: %v; make the change by hand", excerpt(replacements[0].Old), err)
		return
	}
	if f.Proposal, f.Fix = "", clearOfEnd(g.doc.Text, fix); len(fix) > 0 {
		f.Place = text.Span{Start: fix[0].Start, End: fix[0].End}
		first, last := g.doc.Lines.Range(f.Place)
		f.Place = text.Span{Start: g.doc.Lines.Span(first).Start, End: g.doc.Lines.Span(last).End}
	}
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
	edits := text.Diff(old.Of(src), text.WithLineEnd(r.New, g.eol))
	for i := range edits {
		edits[i].Start += old.Start
		edits[i].End += old.Start
	}
	return old, edits, nil
}
