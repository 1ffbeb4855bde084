package pin

import (
	"cmp"
	"iter"
	"slices"
	"sort"
	"strings"

	"redline/core/doc/text"
	"redline/core/doc/words"
)

// topics knows which lines of a review's files use each term.
type topics struct {
	indexes []*Index
	terms   map[string]term
	firsts  []int // for each file, the number of the section before its first heading
	sizes   []int // of each section, in words
	visited int   // uses that ranking has gone through so far
}

// term is the words that have one stem.
type term struct {
	uses  int       // outside what is skipped
	form  *form     // the last of its spellings
	lines []passage // found when first needed
}

// form is one spelling of a term in one file.
type form struct {
	*spelling
	file     int
	previous *form
}

// passage is a line of a section. Sections are numbered through all the files.
type passage struct{ file, section, line int32 }

func newTopics(indexes []*Index) *topics {
	size := 0
	for _, x := range indexes {
		size = max(size, len(x.phrases().spellings))
	}
	t := &topics{indexes: indexes, terms: make(map[string]term, size)}
	for file, x := range indexes {
		t.addTerms(file)
		c := x.phrases()
		t.firsts = append(t.firsts, len(t.sizes))
		counted := 0
		for _, section := range x.doc.Sections {
			before := c.before(section.Start)
			t.sizes = append(t.sizes, before-counted)
			counted = before
		}
		t.sizes = append(t.sizes, len(c.words)-counted)
	}
	return t
}

func (t *topics) addTerms(file int) {
	x := t.indexes[file]
	c, skipped := x.phrases(), map[uint32]int32{}
	for _, span := range x.skipped {
		for _, hash := range words.Spans(span.Of(c.src)) {
			skipped[hash]++
		}
	}
	forms := make([]form, len(c.spellings))
	for n, s := range c.spellings {
		word, uses := strings.ToLower(c.wordAt(s.first)), int(s.uses-skipped[s.hash])
		if uses <= 0 || words.IsCommon(word) {
			continue
		}
		stem := words.Stem(word)
		known := t.terms[stem]
		forms[n] = form{&c.spellings[n], file, known.form}
		t.terms[stem] = term{uses: known.uses + uses, form: &forms[n]}
	}
}

// linesOf lists, in order, the lines that use a term, unless it is too common to point to any.
func (t *topics) linesOf(stem string) []passage {
	known := t.terms[stem]
	if known.uses == 0 || known.uses > tooCommon || known.lines != nil {
		return known.lines
	}
	known.lines = make([]passage, 0, known.uses)
	for f := known.form; f != nil; f = f.previous {
		x := t.indexes[f.file]
		for position := range x.phrases().positions(f.spelling) {
			if at := int(x.phrases().words[position].start); !x.skips(text.Span{Start: at, End: at + 1}) {
				known.lines = append(known.lines, t.passageAt(f.file, at))
			}
		}
	}
	slices.SortFunc(known.lines, func(a, b passage) int { return int(cmp.Or(a.section-b.section, a.line-b.line)) })
	known.lines = slices.Compact(known.lines)
	t.terms[stem] = known
	return known.lines
}

func (t *topics) passageAt(file, offset int) passage {
	doc := t.indexes[file].doc
	n := sort.Search(len(doc.Sections), func(i int) bool { return doc.Sections[i].Start > offset })
	return passage{int32(file), int32(t.firsts[file] + n), int32(doc.Lines.Number(offset))}
}

func (t *topics) span(p passage) text.Span { return t.indexes[p.file].doc.Lines.Span(int(p.line)) }

// isSubheading reports whether a line is a heading other than its file's first.
func (t *topics) isSubheading(p passage) bool {
	doc, n := t.indexes[p.file].doc, int(p.section)-t.firsts[p.file]
	return n > 1 && doc.Lines.Number(doc.Sections[n-1].Start) == int(p.line)
}

// Vocabulary yields each term of the files, and the number of its uses.
func (f *Files) Vocabulary() iter.Seq2[string, int] {
	return func(yield func(string, int) bool) {
		for stem, known := range f.topics().terms {
			if !yield(stem, known.uses) {
				return
			}
		}
	}
}

// Uses reports whether the files have a term.
func (f *Files) Uses(stem string) bool { return f.topics().terms[stem].uses > 0 }
