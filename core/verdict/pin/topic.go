package pin

import (
	"iter"
	"math"
	"slices"
	"sort"
	"strings"
	"unicode/utf8"

	"redline/core/doc/text"
	"redline/core/doc/words"
)

// topics knows which lines of a review's files use each term.
type topics struct {
	uses     map[string]*[]int32 // indexes into lines, in order
	lines    []passage
	sections []topicSection
	indexes  []*Index
	visited  int   // uses that ranking has gone through so far
	firsts   []int // for each file, the index of the section before its first heading
}

type passage struct {
	start, section int32
}

type topicSection struct {
	file    int
	heading text.Span
	terms   int
}

func newTopics(indexes []*Index) *topics {
	t := &topics{uses: map[string]*[]int32{}, indexes: indexes}
	byHash := map[uint32]*[]int32{} // saves stemming a word again; nil for a common word
	for file, x := range indexes {
		t.firsts = append(t.firsts, len(t.sections))
		t.sections = append(t.sections, topicSection{file: file})
		headings, at := x.doc.Sections, 0
		for line := range strings.Lines(x.doc.Text) {
			span := text.Span{Start: at, End: at + len(line)}
			at = span.End
			if len(headings) > 0 && headings[0].Start < span.End {
				t.sections = append(t.sections, topicSection{file: file, heading: headings[0].Heading.Span})
				headings = headings[1:]
			}
			if !x.skips(span) {
				t.add(line, span.Start, byHash)
			}
		}
	}
	return t
}

func (t *topics) add(line string, start int, byHash map[uint32]*[]int32) {
	number, section := int32(len(t.lines)), len(t.sections)-1
	t.lines = append(t.lines, passage{int32(start), int32(section)})
	for span, hash := range words.Spans(line) {
		uses, seen := byHash[hash]
		if !seen {
			uses = t.entry(strings.ToLower(span.Of(line)))
			byHash[hash] = uses
		}
		if uses != nil && (len(*uses) == 0 || (*uses)[len(*uses)-1] != number) {
			*uses = append(*uses, number)
			t.sections[section].terms++
		}
	}
}

func (t *topics) entry(word string) *[]int32 {
	if words.IsCommon(word) {
		return nil
	}
	stem := words.Stem(word)
	if t.uses[stem] == nil {
		t.uses[stem] = new([]int32)
	}
	return t.uses[stem]
}

// Vocabulary yields each term of the files, and the number of lines that use it.
func (f *Files) Vocabulary() iter.Seq2[string, int] {
	return func(yield func(string, int) bool) {
		for term, uses := range f.topics().uses {
			if !yield(term, len(*uses)) {
				return
			}
		}
	}
}

// Uses reports whether the files have a term.
func (f *Files) Uses(term string) bool { return f.topics().uses[term] != nil }

// ranking is how well each section and line fits the words of one finding.
type ranking struct {
	*topics
	bySection, byLine map[int32]float64
}

// rank scores sections by BM25, and lines by the weights of the terms that they hold.
// A term of a finding's title counts for more in a heading, which also says what its text is about.
func (t *topics) rank(title, prose string) ranking {
	const searched = 1500 // bytes
	const saturation, lengthWeight, usualLength, everydayWeight = 1.2, 0.75, 120, 0.5
	r := ranking{t, map[int32]float64{}, map[int32]float64{}}
	// Thousands of findings on megabytes of text would take seconds, so past this the subject has no say.
	const mostVisits = 1 << 20
	if t.visited > mostVisits {
		return r
	}
	counts, inTitle := map[int32]float64{}, words.Terms(title)
	for _, term := range words.Terms(text.Clip(prose, searched)) {
		uses := t.uses[term]
		if uses == nil || len(*uses) > tooCommon || len(term) < 3 && term[0] < utf8.RuneSelf {
			continue
		}
		t.visited += len(*uses)
		clear(counts)
		for _, line := range *uses {
			counts[t.lines[line].section]++
		}
		weight := math.Log(float64(len(t.sections)+1)/float64(len(counts))) / math.Log(float64(len(t.sections)+1))
		if !words.IsRare(term) {
			weight *= everydayWeight
		}
		for section, n := range counts {
			length := 1 - lengthWeight + lengthWeight*float64(t.sections[section].terms)/usualLength
			r.bySection[section] += weight * n * (saturation + 1) / (n + saturation*length)
		}
		for _, line := range *uses {
			r.byLine[line] += weight
		}
		if slices.Contains(inTitle, term) && utf8.RuneCountInString(term) > 1 {
			r.favourHeadings(*uses)
		}
	}
	return r
}

func (r ranking) favourHeadings(lines []int32) {
	const bonus = 3.0 // shared between the headings that have the term
	headings := slices.DeleteFunc(slices.Clone(lines), func(line int32) bool {
		section := r.sections[r.lines[line].section]
		isTitle := int(r.lines[line].section) == r.firsts[section.file]+1
		return isTitle || section.heading.Len() == 0 || section.heading.Start != int(r.lines[line].start)
	})
	for _, line := range headings {
		r.bySection[r.lines[line].section] += bonus / float64(len(headings))
	}
}

// under is the score of the section at a place, or of the best one beneath a heading.
func (r ranking) under(file int, place text.Span) float64 {
	const mostSubsections = 100
	sections := r.indexes[file].doc.Sections
	n := sort.Search(len(sections), func(i int) bool { return sections[i].Start > place.Start })
	score := r.bySection[int32(r.firsts[file]+n)]
	if n == 0 || sections[n-1].Heading.Span != place {
		return score
	}
	for i := n; i < min(len(sections), n+mostSubsections) && sections[i].Start < sections[n-1].End; i++ {
		score = max(score, r.bySection[int32(r.firsts[file]+i+1)])
	}
	return score
}

type match struct {
	file  int
	line  text.Span
	score float64
}

// leastScore is that of a section with about three of a finding's rarer words.
const leastScore = 4.0

// best is the best line of the best section in some files, or in all if none is
// given, and the margin by which that section leads.
func (r ranking) best(files []int) (match, float64) {
	top, next := int32(-1), 0.0
	for section, score := range r.bySection {
		switch {
		case files != nil && !slices.Contains(files, r.sections[section].file):
		case score > r.bySection[top], score == r.bySection[top] && section < top:
			top, next = section, r.bySection[top]
		default:
			next = max(next, score)
		}
	}
	if top < 0 {
		return match{}, 0
	}
	best := int32(-1)
	for line, score := range r.byLine {
		if r.lines[line].section == top && (best < 0 || score > r.byLine[best] || score == r.byLine[best] && line < best) {
			best = line
		}
	}
	file := r.sections[top].file
	line := text.LineAt(r.indexes[file].doc.Text, int(r.lines[best].start))
	return match{file, line, r.bySection[top]}, r.bySection[top] - next
}

// lineIn is the one line of a stretch that shares far more of a finding's words than any other, if there is one.
func (r ranking) lineIn(file int, within text.Span) text.Span {
	const least, lead = 3.0, 1.3
	best, next := int32(-1), 0.0
	for line, score := range r.byLine {
		at := r.lines[line]
		switch {
		case r.sections[at.section].file != file || !within.Contains(text.At(int(at.start))):
		case score > r.byLine[best]:
			best, next = line, r.byLine[best]
		default:
			next = max(next, score)
		}
	}
	if r.byLine[best] < max(least, lead*next) {
		return text.Span{}
	}
	return text.LineAt(r.indexes[file].doc.Text, int(r.lines[best].start))
}
