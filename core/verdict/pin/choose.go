package pin

import (
	"cmp"
	"slices"
)

// candidate is a place that a finding may be pinned to.
type candidate struct {
	cue
	file int
}

// choose gives the place of a citation; its file is -1 if there is none.
func (f *Finder) choose(r *reading, cues [][]cue, subject func() ranking) candidate {
	files := r.named
	if len(files) == 0 {
		for file := range f.indexes {
			files = append(files, file)
		}
	}
	var plain []candidate
	for _, file := range files {
		x := f.indexes[file]
		if place := x.quoted(r.Quote, x.whole()); !place.IsZero() {
			return candidate{cue{Span: place, kind: byQuote}, file}
		}
		for _, c := range cues[file] {
			if c.kind > byName {
				plain = append(plain, candidate{c, file})
			}
		}
	}
	if len(plain) == 0 {
		return f.infer(r, cues, files, subject)
	}
	best := f.likeliest(r, plain, subject)
	best.cue = f.indexes[best.file].narrowed(r, cues[best.file], best.cue)
	if body, isHeading := f.indexes[best.file].below(best.Span); isHeading {
		best.Span = cmp.Or(subject().lineIn(best.file, body), best.Span)
	}
	return best
}

// likeliest picks among the places that are plainly cited. A field outranks the
// prose, which may name some in passing, so there the subject has a say.
func (f *Finder) likeliest(r *reading, plain []candidate, subject func() ranking) candidate {
	// Each is added to the subject's weight, which runs from 1 to 2.
	const inField, citedFirst, inFirstFile, mayBeStale = 3, 0.4, 0.5, -0.5
	if len(plain) == 1 {
		return plain[0]
	}
	top, _ := subject().best(nil)
	best, most := plain[0], 0.0
	for i, c := range plain {
		weight := 1 + subject().under(c.file, c.Span)/max(top.score, leastScore)
		if r.inField(c.words) {
			weight += inField
		} else if c.kind == byLine {
			weight += mayBeStale
		}
		if i == 0 {
			weight += citedFirst
		}
		if len(r.named) > 1 && c.file == r.named[0] {
			weight += inFirstFile
		}
		if weight > most {
			best, most = c, weight
		}
	}
	return best
}

// infer places a finding that cites nothing plainly: at a name that it uses, if
// its subject bears that out, or else at the passage that clearly has its subject.
func (f *Finder) infer(r *reading, cues [][]cue, files []int, subject func() ranking) candidate {
	const mostNames, clearMargin, borneOut = 8, 0.5, 0.5
	none := candidate{file: -1}
	if r.elsewhere {
		return none
	}
	var hints []candidate
	for _, name := range r.names[:min(len(r.names), mostNames)] {
		for _, file := range files {
			x := f.indexes[file]
			hints = append(hints, candidate{cue{x.introduced(name.Of(r.prose), x.whole()), byName, name}, file})
		}
	}
	for _, file := range files {
		hints = append(hints, candidate{first(cues[file], byHint, f.indexes[file].whole()), file})
	}
	hints = slices.DeleteFunc(hints, func(c candidate) bool { return c.IsZero() })
	top, margin := subject().best(files)
	for _, c := range hints {
		if subject().under(c.file, c.Span) >= borneOut*top.score {
			return c
		}
	}
	oneOfSeveral := len(r.named) > 0 && len(f.indexes) > 1
	if top.score >= leastScore && margin >= clearMargin || oneOfSeveral && top.score > 0 {
		return candidate{cue{Span: top.line}, top.file}
	}
	if file, heading := f.above(r, files); file >= 0 {
		return candidate{heading, file}
	}
	switch {
	case len(hints) > 0 && top.score < leastScore:
		return hints[0]
	case oneOfSeveral:
		return candidate{file: r.named[0]}
	}
	return none
}

// above is the section that the heading over a finding names, as in a review
// that goes through a draft phase by phase.
func (f *Finder) above(r *reading, files []int) (int, cue) {
	for _, heading := range r.Headings {
		over := &reading{prose: "\n" + heading}
		over.labels = over.readLabels()
		for _, file := range files {
			if found := f.indexes[file].labelled(over, file); len(found) > 0 && !found[0].IsZero() {
				return file, cue{Span: found[0].Span}
			}
		}
	}
	return -1, cue{}
}
