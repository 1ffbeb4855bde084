package pin

import (
	"cmp"
	"slices"
	"sort"
	"strconv"
	"strings"

	"redline/core/doc/markdown"
	"redline/core/doc/text"
)

// reading is a citation taken apart, once for all the files.
type reading struct {
	Citation
	prose     string // Where, a line end, and Prose without its fences
	files     []fileMention
	named     []int // the files of the review that it names, in order
	elsewhere bool  // it gives a place in a Markdown file that the review lacks, and names none that it has
	lines     []lineMention
	labels    []labelMention
	titles    []titleMention
	quotes    []text.Span
	names     []text.Span
	topics    func() *topics
	ranked    ranking
}

// Where a mention gives no index of a file, it has one of these.
const (
	otherFile = -1
	anyFile   = -2
)

type fileMention struct {
	text.Span
	file int
}

type lineMention struct {
	words       text.Span
	file        int
	first, last int
	doubtful    bool
}

func (f *Finder) readCitation(c Citation) *reading {
	r := &reading{Citation: c, prose: c.Where + "\n" + withoutFences(c.Prose), topics: f.topics}
	for span := range fileNames(r.prose) {
		r.files = append(r.files, fileMention{span, f.File(span.Of(r.prose))})
	}
	r.named = f.namedFiles(r)
	r.readLines(f)
	r.quotes, r.names = mentions(r.prose)
	r.names = append(identifiers(c.Where), r.names...)
	r.labels, r.titles = r.readLabels(), r.readTitles()
	r.elsewhere = r.elsewhere && len(r.named) == 0
	if r.elsewhere {
		r.names = nil
	}
	return r
}

// subject is how well each passage fits the citation's words.
func (r *reading) subject() ranking {
	if r.ranked.topics == nil {
		r.ranked = r.topics().rank(titleOf(r.Prose), r.Quote+"\n"+r.prose)
	}
	return r.ranked
}

// titleOf is the short line or label that opens a finding, if more follows.
func titleOf(prose string) string {
	const longest = 100
	opening := text.Clip(prose, longest)
	for _, end := range []string{": ", "\n"} {
		if title, _, found := strings.Cut(opening, end); found {
			return title
		}
	}
	return ""
}

// namedFiles takes the files from the first of these that has any: a field,
// full names in the prose, short names, and the headings above the finding.
func (f *Finder) namedFiles(r *reading) []int {
	var named []int
	if r.File != "" {
		named = append(named, f.File(r.File))
		r.elsewhere = named[0] < 0
	}
	for _, m := range r.files {
		named = append(named, m.file)
		r.elsewhere = r.elsewhere || m.file < 0 && r.inField(m.Span) && markdown.IsFileName(m.Of(r.prose))
	}
	named = distinctFiles(named)
	if len(named) > 0 || r.elsewhere || len(f.indexes) == 1 {
		return named
	}
	named = f.called(r.prose)
	for _, heading := range r.Headings {
		var above []int
		for span := range fileNames(heading) {
			above = append(above, f.File(span.Of(heading)))
		}
		if above = distinctFiles(append(above, f.called(heading)...)); len(above) == 1 {
			return distinctFiles(append(above, named...))
		}
	}
	return distinctFiles(named)
}

func distinctFiles(files []int) (distinct []int) {
	for _, file := range files {
		if file >= 0 && !slices.Contains(distinct, file) {
			distinct = append(distinct, file)
		}
	}
	return distinct
}

// inField reports whether some words stand in the field that holds only a place.
func (r *reading) inField(span text.Span) bool { return !span.IsZero() && span.End <= len(r.Where) }

// inPassing reports whether some words stand in the prose, and do not open it.
func (r *reading) inPassing(span text.Span) bool {
	const opening = len("\n**In ")
	return span.Start > len(r.Where)+opening
}

var (
	lineAfterFile = text.Pattern(`^(?::L?|#L)(\d{1,7})(?:\s?[-–]\s?L?(\d{1,7}))?`)
	linesFirst    = text.Pattern("^\n`(\\d{1,7})(?:-(\\d{1,7}))?`:")
	lineInProse   = text.Pattern(`\b(?:[Ll]ines? ~?|L)(\d{1,7})(?:\s?(?:[-–]|to)\s?L?(\d{1,7}))?\b`)
)

// readLines finds the line numbers, each with the file that it is counted in.
func (r *reading) readLines(f *Finder) {
	usual := otherFile
	if len(r.named) > 0 {
		usual = r.named[0]
	} else if len(f.indexes) == 1 && !r.elsewhere {
		usual = 0
	}
	add := func(from int, m []int, span text.Span, file int, doubtful bool) {
		first, _ := strconv.Atoi(r.prose[from+m[2] : from+m[3]])                // only digits match
		last, _ := strconv.Atoi(r.prose[from+max(m[4], 0) : from+max(m[5], 0)]) // 0 if there is no range
		r.lines = append(r.lines, lineMention{span, file, first, last, doubtful})
	}
	for _, name := range r.files {
		if m := lineAfterFile().FindStringSubmatchIndex(r.prose[name.End:]); m != nil {
			add(name.End, m, text.Span{Start: name.Start, End: name.End + m[1]}, name.file, false)
			r.elsewhere = r.elsewhere || name.file < 0 && markdown.IsFileName(name.Of(r.prose))
		}
	}
	if m := linesFirst().FindStringSubmatchIndex(r.prose); m != nil {
		add(0, m, text.Span{Start: m[2], End: max(m[3], m[5])}, usual, false)
	}
	if strings.Contains(r.prose, "ine") || strings.Contains(r.prose, "L") {
		for _, m := range lineInProse().FindAllStringSubmatchIndex(r.prose, -1) {
			span := text.Span{Start: m[0], End: m[1]}
			// "L1" by itself is more often the id of a low finding, or a cache.
			if span.Len() == len("L1") && !r.inField(span) {
				continue
			}
			// Without its file, it may be a line of some code.
			file, doubtful := usual, r.inPassing(span)
			if name, ok := r.fileNear(span, true); ok {
				file, doubtful = name.file, false
			}
			number, _ := strconv.Atoi(r.prose[m[2]:m[3]]) // only digits match
			if n := slices.IndexFunc(r.lines, func(l lineMention) bool { return l.first == number }); n >= 0 {
				file = r.lines[n].file // the same line again
			}
			add(0, m, span, file, doubtful)
		}
	}
	if r.Line > 0 && !slices.ContainsFunc(r.lines, func(l lineMention) bool { return l.first == r.Line }) {
		r.lines = slices.Insert(r.lines, 0, lineMention{file: usual, first: r.Line, last: r.EndLine})
	}
}

// fileNear is the file that some words speak of: the one that follows "of" or
// "in", or else the last before them in their sentence. Code has lines, but no sections.
func (r *reading) fileNear(span text.Span, orCode bool) (fileMention, bool) {
	const reach = 80 // bytes
	next := sort.Search(len(r.files), func(i int) bool { return r.files[i].Start >= span.End })
	counts := func(m fileMention) bool { return orCode || m.file >= 0 || markdown.IsFileName(m.Of(r.prose)) }
	if next < len(r.files) && counts(r.files[next]) {
		if between := strings.Trim(r.prose[span.End:r.files[next].Start], " `*()"); between == "of" || between == "in" {
			return r.files[next], true
		}
	}
	if next > 0 && counts(r.files[next-1]) && r.files[next-1].End <= span.Start {
		between := r.prose[r.files[next-1].End:span.Start]
		return r.files[next-1], len(between) < reach && !strings.Contains(between, ". ") && !strings.Contains(between, "\n")
	}
	return fileMention{}, false
}

// cited is the place in the reviewer's own words.
func (r *reading) cited(file int, c cue) string {
	const longest = 120 // characters
	said := cmp.Or(r.Where, c.words.Of(r.prose))
	switch {
	case said != "":
	case c.kind == byQuote:
		said = r.Quote
	case c.kind == byLine:
		said = strings.TrimSpace(r.File + " line " + strconv.Itoa(r.Line))
	case c.IsZero():
		if i := slices.IndexFunc(r.files, func(m fileMention) bool { return m.file == file }); i >= 0 {
			said = r.files[i].Of(r.prose)
		}
	}
	return text.Head(strings.Join(strings.Fields(said), " "), longest)
}
