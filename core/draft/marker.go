package draft

import (
	"cmp"
	"slices"
	"sort"
	"strings"

	"redline/core/doc/markdown"
	"redline/core/doc/text"
)

const markerOpening = "[NEEDS CLARIFICATION:"

// markers lists the questions that stand in the text as "[NEEDS CLARIFICATION: ...]",
// outside code, comments and reviewers' words. Without the colon it is only talk of such markers.
func markers(doc *markdown.Doc) (found []Question) {
	if !strings.Contains(doc.Text, markerOpening) {
		return nil
	}
	code, reviews := codeSpans(doc), reviewText(doc)
	for b := range markdown.Walk(doc.Blocks) {
		if b.Kind != markdown.Paragraph && b.Kind != markdown.Table && b.Kind != markdown.Heading || covers(reviews, b.Start) {
			continue
		}
		for at := b.Start; ; {
			n := strings.Index(doc.Text[at:b.End], markerOpening)
			if n < 0 {
				break
			}
			start := at + n
			at = start + len(markerOpening)
			length := bracketLen(doc.Text[start:b.End])
			if length == 0 || covers(code, start) || strings.HasSuffix(doc.Text[:start], `\`) {
				continue
			}
			asked := strings.Join(strings.Fields(doc.Text[at:start+length-1]), " ")
			at = start + length
			found = append(found, Question{Span: text.Span{Start: start, End: at}, Text: cmp.Or(asked, "Needs clarification"), form: marked})
		}
	}
	return found
}

// bracketLen is the length of the bracketed text that opens s, or 0 if nothing closes it soon.
func bracketLen(s string) int {
	const longest = 1000
	depth := 0
	for i, c := range []byte(text.Clip(s, longest)) {
		switch c {
		case '[':
			depth++
		case ']':
			depth--
		}
		if depth == 0 {
			return i + 1
		}
	}
	return 0
}

// withMarkers adds the markers that lie in no other question. Reviewers count
// them only in a draft that lists no questions.
func withMarkers(doc *markdown.Doc, others []Question) []Question {
	all := others
	for i, q := range markers(doc) {
		n := sort.Search(len(others), func(i int) bool { return others[i].Start > q.Start })
		if n > 0 && !others[n-1].settled && others[n-1].Contains(q.Span) {
			continue
		}
		if len(others) == 0 {
			q.number = i + 1
		}
		all = append(all, q)
	}
	slices.SortStableFunc(all, func(a, b Question) int { return cmp.Compare(a.Start, b.Start) })
	return all
}
