package pin

import (
	"redline/core/doc/text"
	"redline/core/doc/words"
)

// candidate is a place that a finding may be pinned to.
type candidate struct {
	cue
	file int
}

// choose gives the place of a citation; its file is -1 if there is none.
func (f *Finder) choose(r *reading, cues [][]cue) candidate {
	files := r.named
	if len(files) == 0 {
		for file := range f.indexes {
			files = append(files, file)
		}
	}
	var cited []candidate
	for _, file := range files {
		x := f.indexes[file]
		if place := x.quoted(r.Quote, x.whole()); !place.IsZero() {
			return candidate{cue{Span: place, kind: byQuote}, file}
		}
		for _, c := range cues[file] {
			if !c.doubtful || !r.belies(file, c) {
				cited = append(cited, candidate{c, file})
			}
		}
	}
	if len(cited) == 0 && !r.elsewhere {
		cited = f.above(r, files)
	}
	if len(cited) == 0 {
		return f.infer(r, files)
	}
	best := r.likeliest(cited)
	best.Span = f.indexes[best.file].narrowed(r, cues[best.file], best)
	return best
}

// belies reports whether a finding's subject lies plainly elsewhere than at a cue.
func (r *reading) belies(file int, c cue) bool {
	const gap = 1.5
	top, there := r.subject().best(nil).score, r.subject().under(file, c.Span)
	return there < top/2 && top-there >= gap
}

// likeliest picks among the places that are cited. A field outranks the
// prose, which may name some in passing, so there the subject has a say.
func (r *reading) likeliest(cited []candidate) candidate {
	// Each is added to the subject's weight, which runs from 1 to 2.
	const inField, citedFirst, inFirstFile, mayBeStale = 3, 0.4, 0.5, -0.5
	if len(cited) == 1 {
		return cited[0]
	}
	top := r.subject().best(nil)
	best, most := cited[0], 0.0
	for i, c := range cited {
		weight := 1 + r.subject().under(c.file, c.Span)/max(top.score, leastScore)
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

// above is the section that a heading over a finding names, as in a review that
// goes through a draft phase by phase. A review may number its own parts, so a
// bare number does not count, and any words after the number must agree too.
func (f *Finder) above(r *reading, files []int) []candidate {
	for _, heading := range r.Headings {
		l, said := headed(heading)
		if l.family == "" || l.family == dottedFamily {
			continue
		}
		for _, file := range files {
			x := f.indexes[file]
			place := x.labels()[l]
			if _, own := headed(place.Of(x.doc.Text)); !place.IsZero() && (len(said) == 0 || words.Shared(said, own) > 0) {
				return []candidate{{cue{Span: place}, file}}
			}
		}
	}
	return nil
}

// headed is the label that opens a heading, and the terms after it.
func headed(heading string) (label, []string) {
	const longest = 200
	heading = text.Clip(heading, longest)
	l, end := leading(heading, "")
	if end == 0 {
		return label{}, nil
	}
	return l, words.Terms(heading[end:])
}

// infer places a finding that cites nothing: at a name that it uses, if its
// subject bears that out, or else at the passage that clearly has its subject.
// On real reviews, anything weaker is right about half of the time.
func (f *Finder) infer(r *reading, files []int) candidate {
	const mostNames, clearMargin, leadInNamedFile = 8, 2, 0.1
	if r.elsewhere {
		return candidate{file: -1}
	}
	top := r.subject().best(files)
	for _, name := range r.names[:min(len(r.names), mostNames)] {
		for _, file := range files {
			u := f.indexes[file].likeliestUse(r, file, name.Of(r.prose), f.indexes[file].whole())
			if !u.IsZero() && u.isBorneOut(r.subject().under(file, u.Span), top.score) {
				return candidate{cue{Span: u.Span, words: name}, file}
			}
		}
	}
	oneOfSeveral := len(r.named) > 0 && len(f.indexes) > 1
	switch {
	case top.score >= leastScore && top.margin >= clearMargin, oneOfSeveral && top.margin > leadInNamedFile*top.score:
		return candidate{cue{Span: top.line}, top.file}
	case oneOfSeveral:
		return candidate{file: r.named[0]}
	}
	return candidate{file: -1}
}
