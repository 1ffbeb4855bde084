package verdict

import (
	"cmp"
	"strings"

	"redline/core/doc/markdown"
	"redline/core/doc/text"
)

// labelled is one value of a finding: a labelled line, a cell or a JSON member.
type labelled struct {
	field        field
	label, value string
	verbatim     bool // from a fence or a block quote, so its quotation marks are its own
}

// fieldsIn finds the labelled lines among blocks. A label with nothing after it
// takes the lines or the block below. Unless deep, items in items are left out.
func (p page) fieldsIn(blocks []*markdown.Block, deep bool) []labelled {
	var found []labelled
	waiting := false
	for b := range markdown.Walk(blocks) {
		switch {
		case waiting && (b.Kind == markdown.Code || b.Kind == markdown.Quote):
			last := &found[len(found)-1]
			last.value, last.verbatim, waiting = p.verbatim(b), true, false
		case b.Kind == markdown.Quote && b.Parent == nil:
			found = append(found, labelled{field: quoteField, value: p.verbatim(b), verbatim: true})
		case b.Kind == markdown.Paragraph && (deep || b.Parent == nil || b.Parent.Parent == nil || b.Parent.Parent.Parent == nil):
			wraps := false
			for _, span := range b.Lines {
				line := strings.TrimSpace(span.Of(p.doc.Text))
				label, value, _ := cutLabel(line)
				if f := fieldOf(label); f != unlabelled {
					found = append(found, labelled{field: f, label: label, value: value})
					waiting, wraps = value == "", f == oldField || f == newField || f == quoteField
				} else if last := len(found) - 1; waiting || wraps && len(found[last].value) < 4000 {
					found[last].value, waiting = strings.TrimSpace(found[last].value+"\n"+line), false
				}
			}
		}
	}
	return found
}

// verbatim is the text in a fence or a block quote.
func (p page) verbatim(b *markdown.Block) string {
	if b.Kind == markdown.Code {
		return p.doc.Content(b)
	}
	lines := strings.Split(b.Of(p.doc.Text), "\n")
	for i, line := range lines {
		lines[i] = strings.TrimPrefix(strings.TrimPrefix(strings.TrimLeft(line, " "), ">"), " ")
	}
	quoted, _ := unquote(strings.Join(lines, "\n"))
	return quoted
}

// fill takes from a finding's fields what is not prose.
func (c *candidate) fill(values []labelled) {
	old := ""
	for _, v := range values {
		value, quoted := v.value, v.verbatim
		if !quoted {
			value, quoted = unquote(value)
		}
		switch v.field {
		case idField:
			c.marks.id = strings.Join(words(value), "")
		case severityField:
			c.Severity = cmp.Or(c.Severity, severities.find(words(text.Clip(value, maxLabel))))
		case placeField:
			if isNumber(text.Clip(value, 1)) && !strings.EqualFold(v.label, "location") {
				value = v.label + " " + value
			}
			c.cite(value)
		case quoteField:
			c.Quote = cmp.Or(c.Quote, value)
		case stateField:
			c.state = cmp.Or(c.state, value)
		case oldField:
			_, aside := cutAside(v.label)
			c.cite(aside)
			old, c.Quote = value, cmp.Or(c.Quote, value)
		case newField, remedyField:
			// A remedy describes the change, unless it is set off as text.
			if old != "" && value != "" && (v.field == newField || quoted) {
				c.Replacements, old = append(c.Replacements, Replacement{Old: old, New: value}), ""
			}
		}
	}
}

// replacementInProse reads a sentence such as: Replace "this" with "that". The
// verb may also follow: "This" is wrong. Replace it with "that".
func replacementInProse(body string) []Replacement {
	parts := strings.Split(strings.ReplaceAll(strings.ReplaceAll(text.Clip(body, 4000), "“", `"`), "”", `"`), `"`)
	var found []Replacement
	for i := 1; i+3 < len(parts); i += 2 {
		before, between := words(parts[i-1]), words(parts[i+1])
		n := len(before)
		swaps := n > 0 && !denied(before, n-1) && replacing.whole(append(before[n-1:], between...))
		for at := range replacingIt.all(between) {
			swaps = swaps || replacingIt.whole(between[at:]) && !denials.find(between[max(0, at-1):at])
		}
		if r := (Replacement{Old: parts[i], New: parts[i+2]}); swaps && r.Old != "" {
			if !strings.HasSuffix(r.Old, ".") { // the stop ends the reviewer's sentence
				r.New = strings.TrimSuffix(r.New, ".")
			}
			found = append(found, r)
		}
	}
	return found
}

func (c *candidate) cite(place string) {
	if c.Cites != "" && place != "" && len(c.Cites) < 1000 {
		c.Cites += "; " + place
	}
	c.Cites = cmp.Or(c.Cites, place)
}
