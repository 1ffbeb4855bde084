package verdict

import (
	"cmp"
	"path"
	"strconv"
	"strings"

	"redline/core/markdown"
)

// labelled is one value of a finding: a labelled line, a cell or a JSON member.
type labelled struct {
	field        field
	label, value string
}

// fieldsIn finds the labelled lines among blocks. A label with nothing after it
// takes the lines or the block below. Unless deep, items in items are left out.
func (p page) fieldsIn(blocks []*markdown.Block, deep bool) []labelled {
	var found []labelled
	waiting := false
	for b := range markdown.Walk(blocks) {
		switch {
		case waiting && (b.Kind == markdown.Code || b.Kind == markdown.Quote):
			found[len(found)-1].value, waiting = p.verbatim(b), false
		case b.Kind == markdown.Paragraph && (deep || b.Parent == nil || b.Parent.Parent == nil || b.Parent.Parent.Parent == nil):
			wraps := false
			for _, span := range b.Lines {
				line := strings.TrimSpace(span.Of(p.doc.Text))
				label, value, _ := cutLabel(line)
				if f := fieldOf(label); f != unlabelled {
					found = append(found, labelled{f, label, value})
					waiting, wraps = value == "", f == oldField || f == newField || f == quoteField
				} else if last := len(found) - 1; waiting || wraps && len(found[last].value) < 4000 {
					found[last].value, waiting = strings.TrimSpace(found[last].value+"\n"+line), false
				}
			}
		}
	}
	return found
}

// verbatim is the text in a fence or a block quote, in quotation marks so that
// its own are not taken for the reviewer's.
func (p page) verbatim(b *markdown.Block) string {
	if b.Kind == markdown.Code {
		return "「" + p.doc.Content(b) + "」"
	}
	lines := strings.Split(b.Of(p.doc.Text), "\n")
	for i, line := range lines {
		lines[i] = strings.TrimPrefix(strings.TrimPrefix(strings.TrimLeft(line, " "), ">"), " ")
	}
	quoted, _ := unquote(strings.Join(lines, "\n"))
	return "「" + quoted + "」"
}

// fill takes from a finding's fields what is not prose.
func (c *candidate) fill(values []labelled) {
	old := ""
	for _, v := range values {
		text, quoted := unquote(v.value)
		switch v.field {
		case idField:
			c.marks.id = strings.Join(words(text), "")
		case severityField:
			c.Severity = cmp.Or(c.Severity, severities.find(words(clip(text, maxLabel))))
		case placeField:
			if isNumber(clip(text, 1)) && !strings.EqualFold(v.label, "location") {
				text = v.label + " " + text
			}
			c.cite(text)
		case quoteField:
			c.Quote = cmp.Or(c.Quote, text)
		case stateField:
			c.state = cmp.Or(c.state, text)
		case oldField:
			_, aside := cutAside(v.label)
			c.cite(aside)
			old, c.Quote = text, cmp.Or(c.Quote, text)
		case newField, remedyField:
			// A remedy describes the change, unless it is set off as text.
			if old != "" && text != "" && (v.field == newField || quoted) {
				c.Replacements, old = append(c.Replacements, Replacement{old, text}), ""
			}
		}
	}
}

// replacementInProse reads a sentence such as: Replace "this" with "that".
func replacementInProse(body string) []Replacement {
	parts := strings.Split(strings.ReplaceAll(strings.ReplaceAll(clip(body, 4000), "“", `"`), "”", `"`), `"`)
	var found []Replacement
	for i := 1; i+3 < len(parts); i += 2 {
		before := words(parts[i-1])
		if len(before) == 0 || parts[i] == "" || denied(before, len(before)-1) {
			continue
		}
		if replacing.whole(append(before[len(before)-1:], words(parts[i+1])...)) {
			found = append(found, Replacement{parts[i], parts[i+2]})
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

// lineRange is the first line or lines that s names, as in "plan.md:12-14",
// "L6" or "lines 3 to 5". Lines of source code are not the draft's.
func lineRange(s string) (first, last int) {
	s = clip(s, 1000)
	if !strings.ContainsFunc(s, isDigit) {
		return 0, 0
	}
	if opening, _, ok := strings.Cut(s, "`:"); ok && strings.HasPrefix(s, "`") && isNumber(strings.Replace(opening[1:], "-", "", 1)) {
		return numberRange(opening[1:])
	}
	tokens := strings.FieldsFunc(strings.ReplaceAll(s, " to ", "-"), func(r rune) bool { return strings.ContainsRune(" \n\t`*()[],;\"", r) })
	namesCode := false
	for i, token := range tokens {
		file, at, _ := strings.Cut(strings.Replace(token, "#", ":", 1), ":")
		ext := path.Ext(strings.TrimRight(file, "."))
		switch word := strings.ToLower(file); {
		case len(ext) > 2 && !isNumber(ext[1:2]) && !isProse(file):
			namesCode = true
		case isProse(file):
			if from, to := numberRange(at); from > 0 {
				return from, to
			}
		case first == 0 && (word == "line" || word == "lines") && i+1 < len(tokens):
			first, last = numberRange(tokens[i+1])
		case first == 0 && strings.HasPrefix(token, "L") && len(token) > 2:
			first, last = numberRange(token)
		}
	}
	if namesCode {
		return 0, 0
	}
	return first, last
}

func numberRange(s string) (first, last int) {
	from, to, _ := strings.Cut(strings.ReplaceAll(strings.TrimRight(s, ".:"), "–", "-"), "-")
	from, _, _ = strings.Cut(from, ":") // a column
	first, _ = strconv.Atoi(strings.TrimPrefix(from, "L"))
	last, _ = strconv.Atoi(strings.TrimPrefix(to, "L"))
	if first <= 0 {
		return 0, 0
	}
	return first, max(first, last)
}

// isProse reports whether a file could be the draft.
func isProse(file string) bool {
	switch strings.ToLower(path.Ext(file)) {
	case ".md", ".markdown", ".mdx", ".txt":
		return true
	}
	return false
}
