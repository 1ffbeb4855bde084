package pin

import (
	"iter"
	"math"
	"slices"
	"sort"
	"unicode/utf8"

	"redline/core/doc/text"
	"redline/core/doc/words"
)

// ranking is how well each section and line fits the words of one finding.
type ranking struct {
	*topics
	bySection map[int32]float64
	byLine    map[passage]float64
}

// rank scores sections by BM25, and lines by the weights of the terms that they hold.
// A term of a finding's title counts for more in a heading, which also says what its text is about.
func (t *topics) rank(title, prose string) ranking {
	const searched = 1500 // bytes
	const saturation, lengthWeight, usualLength, everydayWeight = 1.2, 0.75, 170, 0.5
	r := ranking{t, map[int32]float64{}, map[passage]float64{}}
	// Thousands of findings on megabytes of text would take seconds, so past this the subject has no say.
	const mostVisits = 1 << 20
	if t.visited > mostVisits {
		return r
	}
	inTitle := words.Terms(title)
	for _, stem := range words.Terms(text.Clip(prose, searched)) {
		lines := t.linesOf(stem)
		if len(lines) == 0 || len(stem) < 3 && stem[0] < utf8.RuneSelf {
			continue
		}
		t.visited += len(lines)
		sections := 0
		for range eachSection(lines) {
			sections++
		}
		all := float64(len(t.sizes) + 1)
		weight := math.Log(all/float64(sections)) / math.Log(all)
		if !words.IsRare(stem) {
			weight *= everydayWeight
		}
		if slices.Contains(inTitle, stem) && utf8.RuneCountInString(stem) > 1 {
			r.favourHeadings(lines)
		}
		for section, n := range eachSection(lines) {
			length := 1 - lengthWeight + lengthWeight*float64(t.sizes[section])/usualLength
			r.bySection[section] += weight * n * (saturation + 1) / (n + saturation*length)
		}
		for _, line := range lines {
			r.byLine[line] += weight
		}
	}
	return r
}

// eachSection yields the sections of some ordered lines, each with the number of its lines.
func eachSection(lines []passage) iter.Seq2[int32, float64] {
	return func(yield func(int32, float64) bool) {
		n := 0.0
		for i, line := range lines {
			n++
			if i+1 < len(lines) && lines[i+1].section == line.section {
				continue
			}
			if !yield(line.section, n) {
				return
			}
			n = 0
		}
	}
}

func (r ranking) favourHeadings(lines []passage) {
	const bonus = 3.0 // shared between the headings that have the term
	headings := slices.DeleteFunc(slices.Clone(lines), func(line passage) bool { return !r.isSubheading(line) })
	for _, line := range headings {
		r.bySection[line.section] += bonus / float64(len(headings))
	}
}

// under is the score of the section at a place, or of the best one beneath a heading.
func (r ranking) under(file int, place text.Span) float64 {
	const mostSubsections = 100
	sections, own := r.indexes[file].doc.Sections, r.passageAt(file, place.Start).section
	n, score := int(own)-r.firsts[file], r.bySection[own]
	if n == 0 || sections[n-1].Heading.Span != place {
		return score
	}
	for i := n; i < min(len(sections), n+mostSubsections) && sections[i].Start < sections[n-1].End; i++ {
		score = max(score, r.bySection[int32(r.firsts[file]+i+1)])
	}
	return score
}

// match is the best line of the best section, and the margin by which that section leads.
type match struct {
	file          int
	line          text.Span
	score, margin float64
}

// leastScore is that of a section with about three of a finding's rarer words.
const leastScore = 4.0

// best is the match in some files, or in all if none is given.
func (r ranking) best(files []int) match {
	top, next := int32(-1), 0.0
	for section, score := range r.bySection {
		switch {
		case files != nil && !slices.Contains(files, sort.SearchInts(r.firsts, int(section)+1)-1):
		case score > r.bySection[top], score == r.bySection[top] && section < top:
			top, next = section, r.bySection[top]
		default:
			next = max(next, score)
		}
	}
	if top < 0 {
		return match{}
	}
	line, _ := r.bestLine(func(p passage) bool { return p.section == top })
	return match{int(line.file), r.span(line), r.bySection[top], r.bySection[top] - next}
}

// bestLine is the first of the lines that score most, and the score of the next best.
func (r ranking) bestLine(counts func(passage) bool) (best passage, next float64) {
	most := 0.0
	for line, score := range r.byLine {
		switch {
		case !counts(line):
		case score > most, score == most && line.line < best.line:
			best, most, next = line, score, most
		default:
			next = max(next, score)
		}
	}
	return best, next
}

// lineIn is the one line of a stretch that shares far more of a finding's words than any other, if there is one.
func (r ranking) lineIn(file int, within text.Span) text.Span {
	const least, lead = 3.0, 1.3
	heading, last := r.indexes[file].doc.Lines.Range(within)
	best, next := r.bestLine(func(p passage) bool { return int(p.file) == file && heading < int(p.line) && int(p.line) <= last })
	if r.byLine[best] < max(least, lead*next) {
		return text.Span{}
	}
	return r.span(best)
}
