package draft

import (
	"errors"
	"slices"
	"strings"

	"redline/core/doc/markdown"
	"redline/core/doc/text"
	"redline/core/verdict"
)

var (
	errBreaksTable = errors.New("the new text would break its table")
	errBreaksFence = errors.New("the new text would break a code fence")
)

var (
	placeholder = text.Pattern(`(?i)\.\.\.|…|\b(?:rest|remainder|everything else)\b[^.\n]{0,30}\b(?:unchanged|same|as is|as before|omitted)\b|` +
		`[(\[<](?:unchanged|same as \w+|as before|as above|existing [^)\]>\n]*|insert [^)\]>\n]*|your [^)\]>\n]*|snip|tbd|todo)[)\]>]`)
	advice = text.Pattern(`(?i)^[\s(*_]*(?:consider|perhaps|maybe|please|clarify|specify|explain|mention|reword|rephrase|rewrite|elaborate|` +
		`something like|e\.g|i(?: would|'d| suggest| recommend)|(?:you|the author) (?:could|should|might|may)|it would be|` +
		`(?:remove|delete|drop|replace|change|move) (?:this|it)|(?:say|state|describe|define) (?:what|how|why|whether|which|who|when))\b`)
)

// isProse reports whether a replacement's new text is advice about the old, or
// stands in for a part of it. Neither belongs in the draft.
func isProse(r verdict.Replacement) bool {
	if advice().MatchString(r.New) && !advice().MatchString(r.Old) {
		return true
	}
	placeholders := len(placeholder().FindAllStringIndex(outsideCodeOf(r.New), -1))
	return placeholders > 0 && placeholders > len(placeholder().FindAllStringIndex(r.Old, -1))
}

func outsideCodeOf(s string) string {
	var prose strings.Builder
	for span := range outsideCode(s) {
		prose.WriteString(span.Of(s))
	}
	return prose.String()
}

// fitted is new text made fit to stand in place of a span, so that the table,
// quote or fence around it stays whole.
func (p *file) fitted(old text.Span, added string) (string, error) {
	src := p.doc.Text
	added = text.WithLineEnd(added, "\n")
	leaf := p.leafAt(old.Start)
	if leaf == nil {
		return added, nil
	}
	lines := text.Span{Start: text.LineAt(src, old.Start).Start, End: text.LineAt(src, old.End).End}
	around := func(s string) string { return src[lines.Start:old.Start] + s + src[old.End:lines.End] }
	if leaf.Kind == markdown.Table && leaf.Contains(old) {
		return p.fittedToTable(leaf, old, added, around)
	}
	before, after := fenceCount(lines.Of(src)), fenceCount(around(added))
	if (after-before)%2 != 0 || leaf.Fenced && before == 0 && after > 0 {
		return "", errBreaksFence
	}
	// The further lines of the new text need the marks of the quote or item that the first is in.
	if len(leaf.Lines) > 0 && old.Start >= leaf.Lines[0].Start && (leaf.Fenced || !strings.Contains(added, "\n>")) {
		prefix := p.prefixAt(leaf.Lines[0].Start)
		if strings.Contains(prefix, ">") || leaf.Fenced && !strings.Contains(old.Of(src), "\n") && old.Start > lines.Start {
			return indent(strings.ReplaceAll(added, "\n"+prefix, "\n"), prefix), nil
		}
	}
	return added, nil
}

func fenceCount(s string) (count int) {
	for line := range strings.Lines(s) {
		if isFence(strings.TrimSpace(strings.TrimLeft(line, "> \t"))) {
			count++
		}
	}
	return count
}

func (p *file) fittedToTable(table *markdown.Block, old text.Span, added string, around func(string) string) (string, error) {
	src := p.doc.Text
	row := text.LineAt(src, old.Start)
	if slices.ContainsFunc(p.doc.Cells(row), func(cell text.Span) bool { return cell.Contains(old) }) {
		return inCell(added), nil
	}
	if old.Start == table.Start && old.End == table.End {
		return added, nil
	}
	width := cellCount(strings.TrimLeft(row.Of(src), "> \t"))
	for line := range strings.Lines(around(added)) {
		if cellCount(strings.TrimLeft(line, "> \t")) != width {
			return "", errBreaksTable
		}
	}
	return added, nil
}

// inCell is s on one line, with the pipes outside its code escaped.
func inCell(s string) string {
	s = strings.ReplaceAll(s, "\n", " ")
	var out strings.Builder
	at := 0
	for span := range outsideCode(s) {
		out.WriteString(s[at:span.Start])
		out.WriteString(strings.ReplaceAll(strings.ReplaceAll(span.Of(s), `\|`, "|"), "|", `\|`))
		at = span.End
	}
	return out.String()
}
