// Package pin finds the place in a review's files that a reviewer's words cite:
// a file, a line, a section, an id, a quote or a backticked name. A finding that
// cites none of them goes to the passage that clearly shares its rarer words,
// and otherwise has no place: a wrong pin is worse than none.
package pin

import (
	"slices"

	"redline/core/doc/text"
	"redline/core/finding"
)

// Citation is all that a finding says about its place.
type Citation struct {
	File          string   // a field that holds only a file's name
	Where         string   // a field that holds only a place, such as "§2.3" or "plan.md:L4"
	Quote         string   // a field that holds only words of the draft
	Prose         string   // the finding's title and body
	Line, EndLine int      // 0 if no field names one
	Headings      []string // that the finding stands under in its review, the nearest first
}

// Pin is where a citation points.
type Pin struct {
	Place finding.Location
	Also  []finding.Location // the other places that it cites
	Cited string             // the words that name Place; empty if only the subject led there
}

// Finder pins the findings of one review to some files. It serves one goroutine.
type Finder struct {
	*Files
	alias string // the name under which the review knows the only file
	read  int    // bytes of citations so far
}

// maxAlso bounds the further places of one finding.
const maxAlso = 8

// Place pins one citation.
func (f *Finder) Place(c Citation) Pin {
	c.Where, c.Quote, c.Prose = f.opening(c.Where), f.opening(c.Quote), f.opening(c.Prose)
	r := f.readCitation(c)
	cues := make([][]cue, len(f.indexes))
	for file, x := range f.indexes {
		cues[file] = x.cues(r, file)
	}
	best := f.choose(r, cues)
	file := best.file
	if file < 0 {
		return Pin{}
	}
	pin := Pin{Place: f.location(file, best.Span), Cited: r.cited(file, best.cue)}
	for other := range cues {
		meant := slices.DeleteFunc(cues[other], func(c cue) bool { return c.doubtful && r.belies(other, c) })
		pin.Also = f.appendOthers(pin.Also, pin.Place, other, meant, slices.Contains(r.named, other))
	}
	pin.Also = pin.Also[:min(len(pin.Also), maxAlso)]
	return pin
}

// appendOthers adds the places in one file that are plainly cited, or else the
// file itself if it is named.
func (f *Finder) appendOthers(also []finding.Location, place finding.Location, file int, cues []cue, named bool) []finding.Location {
	before := len(also)
	for _, c := range cues {
		other := f.location(file, c.Span)
		same := func(l finding.Location) bool { return l.File == other.File && l.Overlaps(other.Span) }
		// Every file has a section 2, so that counts only in a file that the finding is about.
		plain := c.kind > bySection || c.kind == bySection && (named || other.File == place.File)
		if plain && len(also) <= maxAlso && !same(place) && !slices.ContainsFunc(also, same) {
			also = append(also, other)
		}
	}
	if whole := f.location(file, text.Span{}); named && len(also) == before && whole.File != place.File {
		also = append(also, whole)
	}
	return also
}

// opening is as much of a citation as is searched. A place is named early, and
// megabytes of review would take seconds.
func (f *Finder) opening(s string) string {
	const most, budget, mostPastBudget = 16 << 10, 1 << 20, 160
	n := min(len(s), most)
	f.read += n
	if f.read > budget {
		n = min(n, mostPastBudget)
	}
	return s[:n]
}
