package verdict

import (
	"fmt"
	"slices"
	"strings"

	"redline/core/doc/jsontree"
	"redline/core/doc/patch"
	"redline/core/doc/text"
	"redline/core/finding"
)

// Read reads a review in any form. It fails only past a limit.
func Read(name, src string) (Verdict, error) {
	r := &reader{Verdict: Verdict{Name: name, Text: src}}
	r.read((&text.Source{Text: src}).Plain())
	if r.err != nil {
		return Verdict{Name: name, Text: src, Status: finding.Unknown}, fmt.Errorf("%s: %w", name, r.err)
	}
	r.conclude()
	return r.Verdict, nil
}

// reader gathers what a review says. A finding's severity can depend on the decision,
// and the decision on the findings, so neither is settled until all is read.
type reader struct {
	Verdict
	evidence
	parts   []part
	cuts    []int // where units start within parts
	counted int   // findings and answers
	depth   int
	lines   int // of Markdown, in all the texts read
	json    jsontree.Decoder
	err     error
}

// part is a stretch of the review that runs from its start to that of the next,
// so that no byte can fall between two. With none of its pointers it is frame.
type part struct {
	start  int
	point  *candidate
	answer *Answer
	remark *Remark
	reason float64 // for a remark, how well it would serve as the reason for a refusal
}

func (r *reader) add(p part) {
	if p.point != nil || p.answer != nil {
		r.counted, r.isWeighed = r.counted+1, false
	}
	if r.counted > finding.Max {
		r.err = finding.ErrTooMany
	}
	r.parts = append(r.parts, p)
}

func (r *reader) addRemark(start int, remark Remark) {
	if remark.Text = strings.TrimSpace(remark.Text); remark.Text != "" {
		r.add(part{start: start, remark: &remark})
	}
}

// read reads a whole review, or one that was found inside another text.
func (r *reader) read(src *text.Source) {
	const maxWrapping = 4 // how many fences and JSON strings deep a review may lie
	r.depth++
	inside, outer, wrapped := unwrap(src.Text)
	switch {
	case r.err != nil || strings.TrimSpace(src.Text) == "":
	case r.depth > maxWrapping:
		r.readMarkdown(src, false)
	case jsontree.Opens(src.Text):
		r.readJSON(src)
	case patch.Is(src.Text):
		r.readPatch(src)
	case wrapped:
		r.readAround(src.Slice(0, outer.Start))
		r.add(part{start: src.Origin(outer.Start)})
		r.read(src.Slice(inside.Start, inside.End))
		r.add(part{start: src.Origin(inside.End)})
		r.readAround(src.Slice(outer.End, len(src.Text)))
	default:
		r.readMarkdown(src, false)
	}
	r.depth--
}

// readAround reads the text beside a review. If it is long and has headings it is more of the review, and otherwise chat.
func (r *reader) readAround(src *text.Source) {
	if strings.TrimSpace(src.Text) != "" {
		r.readMarkdown(src, len(src.Text) < 400 || !strings.Contains(src.Text, "\n#"))
	}
}

// conclude settles the status, and gives each part its extent.
func (r *reader) conclude() {
	r.decide()
	parts := slices.Concat(r.parts, []part{{start: len(r.Text)}, {start: len(r.Text)}}) // the first of these takes a text with no other
	parts[0].start = 0
	for i, p := range parts[:len(parts)-1] {
		extent := text.Span{Start: p.start, End: max(p.start, parts[i+1].start)}.Trim(r.Text)
		switch {
		case p.point != nil:
			r.Points = append(r.Points, r.finish(*p.point, extent))
		case p.answer != nil:
			p.answer.Extent = extent
			r.Answers = append(r.Answers, *p.answer)
		case p.remark != nil:
			p.remark.Extent = extent
			r.Remarks = append(r.Remarks, *p.remark)
		case extent.Len() > 0:
			r.Frame = append(r.Frame, extent)
		}
		r.cuts = append(r.cuts, p.start)
	}
	r.cuts = append(r.cuts, len(r.Text))
	slices.Sort(r.cuts)
	r.Units = make([]text.Span, 0, len(r.cuts))
	for i := 1; i < len(r.cuts); i++ {
		if unit := (text.Span{Start: r.cuts[i-1], End: r.cuts[i]}).Trim(r.Text); unit.Len() > 0 {
			r.Units = append(r.Units, unit)
		}
	}
}
