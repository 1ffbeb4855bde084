package draft

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"sort"
	"strings"

	"redline/core/doc/markdown"
	"redline/core/doc/text"
	"redline/core/finding"
	"redline/core/verdict"
	"redline/core/verdict/pin"
)

var (
	errOtherFile = errors.New("it is in a file that is not under review")
	errCircular  = errors.New("another replacement turns it back")
)

// located is a replacement, and what the files hold of it.
type located struct {
	verdict.Replacement
	file     *file
	old, new text.Span // where each text stands, if it stands once
	err      error     // why it cannot be made
	made     bool      // it has been made already
	next     *located  // the replacement whose old text is this one's new text
}

// locateAll finds the replacements of each point. A point has none if one of them is prose.
func (g *gatherer) locateAll(finder *pin.Finder, points []verdict.Point) [][]*located {
	byPoint := make([][]*located, len(points))
	var all []*located
	for i, point := range points {
		if slices.ContainsFunc(point.Replacements, isProse) {
			continue
		}
		for _, r := range point.Replacements {
			byPoint[i] = append(byPoint[i], g.locate(finder, r, cmp.Or(r.File, point.File)))
		}
		all = append(all, byPoint[i]...)
	}
	for _, f := range g.files {
		followChains(slices.DeleteFunc(slices.Clone(all), func(l *located) bool { return l.file != f }))
	}
	return byPoint
}

// locate looks in the named file, or else in all of them, of which one must hold the text.
func (g *gatherer) locate(finder *pin.Finder, r verdict.Replacement, name string) *located {
	// A diff's lines all end, but a draft's last line need not.
	if strings.HasSuffix(r.Old, "\n") && strings.HasSuffix(r.New, "\n") {
		r.Old, r.New = r.Old[:len(r.Old)-1], r.New[:len(r.New)-1]
	}
	if name != "" {
		if n := finder.File(name); n >= 0 {
			return g.files[n].locate(r)
		}
		return &located{Replacement: r, err: errOtherFile}
	}
	best := &located{Replacement: r, err: pin.ErrMissing}
	for _, f := range g.files {
		switch here := f.locate(r); {
		case errors.Is(here.err, pin.ErrMissing):
		case errors.Is(best.err, pin.ErrMissing), best.made && best.old.IsZero():
			best = here
		case !here.made || !here.old.IsZero():
			return &located{Replacement: r, err: pin.ErrAmbiguous}
		}
	}
	return best
}

func (p *file) locate(r verdict.Replacement) *located {
	l := &located{Replacement: r, file: p}
	l.old, l.err = p.index().Exact(r.Old)
	if deletes(r) {
		return l
	}
	var newErr error
	l.new, newErr = p.index().Exact(r.New)
	if fitted, err := p.fitted(l.old, r.New); l.err == nil && err == nil && errors.Is(newErr, pin.ErrMissing) {
		l.new, newErr = p.index().Exact(fitted)
	}
	l.made = l.err == nil && newErr == nil && l.new.Contains(l.old) ||
		errors.Is(l.err, pin.ErrMissing) && (!errors.Is(newErr, pin.ErrMissing) || p.index().Holds(r.New) && !p.index().Holds(r.Old)) ||
		errors.Is(l.err, pin.ErrAmbiguous) && newErr == nil && strings.Contains(r.New, r.Old)
	if l.made {
		l.err = nil
	}
	return l
}

// followChains keeps a replacement off the text that another has put there:
// after "a" to "b" and "b" to "c", the only "b" is the one that was "a".
func followChains(all []*located) {
	byOld := slices.DeleteFunc(slices.Clone(all), func(l *located) bool { return l.old.IsZero() || l.made })
	slices.SortFunc(byOld, func(a, b *located) int { return a.old.Compare(b.old) })
	for _, l := range all {
		n := sort.Search(len(byOld), func(i int) bool { return byOld[i].old.Start >= l.new.End }) - 1
		if n >= 0 && byOld[n] != l && byOld[n].old.Overlaps(l.new) && byOld[n].old != l.old {
			l.next = byOld[n]
		}
	}
	walked := map[*located]*located{} // to the start of the walk that reached it
	for _, start := range all {
		for l := start; start.made && l.next != nil && !l.next.made && l.next.err == nil; l = l.next {
			if l.next.new.IsZero() && !deletes(l.next.Replacement) {
				l.next.err = pin.ErrMissing
				break
			}
			l.next.made = true
		}
		// Nothing tells a swap that has been made from one that has not.
		l := start
		for ; l != nil && walked[l] == nil; l = l.next {
			walked[l] = start
		}
		for ; l != nil && walked[l] == start && l.err == nil && !l.made; l = l.next {
			l.err = errCircular
		}
	}
}

// replace turns a finding's replacements into its fix. They land together or
// not at all; without a fix, a suggestion stays a suggestion.
func (g *gatherer) replace(f *finding.Finding, replacements []*located) error {
	// Once it has been added as a suggestion, that would be where its old text is found.
	isListed := func(p *file) bool { return f.Fix.Proposal != "" && p.holds(contained(f.Fix.Proposal)) }
	if len(replacements) == 0 || slices.ContainsFunc(g.files, isListed) {
		return nil
	}
	fix := finding.Edits{}
	for _, l := range replacements {
		edits, err := l.edits()
		if err == nil && len(edits) > 0 {
			fix[l.file.doc.Name], err = text.Merge(fix[l.file.doc.Name], edits)
		}
		if err != nil {
			// A deletion that has been made looks the same, and must not come back as a suggestion.
			if errors.Is(err, pin.ErrMissing) && slices.ContainsFunc(replacements, func(l *located) bool { return deletes(l.Replacement) }) {
				f.Fix.Proposal = ""
			}
			return fmt.Errorf("cannot replace %s: %w", text.Excerpt(l.Old), err)
		}
	}
	var places []finding.Location
	for _, p := range g.files {
		if edits := fix[p.doc.Name]; len(edits) > 0 {
			// A diff's old text has lines of context; the place is the first that changes.
			first, last := p.doc.Lines.Range(edits[0].Span)
			lines := text.Span{Start: p.doc.Lines.Span(max(first, 1)).Start, End: p.doc.Lines.Span(max(last, 1)).End}
			places = append(places, finding.Location{File: p.doc.Name, Span: lines})
			fix[p.doc.Name] = clearOfEnd(p.doc.Text, edits)
		}
	}
	f.Fix.Proposal = ""
	if len(places) == 0 {
		f.Place = finding.Location{File: replacements[0].file.doc.Name, Span: replacements[0].new}
		return nil
	}
	f.Place, f.Also, f.Fix.Edits = places[0], append(f.Also, places[1:]...), fix
	return nil
}

func deletes(r verdict.Replacement) bool { return strings.TrimSpace(r.New) == "" }

// edits narrows a replacement to the words that change.
func (l *located) edits() ([]text.Edit, error) {
	if l.made || l.err != nil {
		return nil, l.err
	}
	fitted, err := l.file.fitted(l.old, l.New)
	if err != nil {
		return nil, err
	}
	edits := text.Diff(l.old.Of(l.file.doc.Text), text.WithLineEnd(fitted, l.file.eol))
	for i := range edits {
		edits[i].Start += l.old.Start
		edits[i].End += l.old.Start
	}
	return edits, nil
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
			if _, err := index.Exact(old.Of(doc.Text)); err == nil {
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
