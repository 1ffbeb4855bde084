package verdict

import (
	"cmp"
	"strings"

	"redline/core/doc/patch"
	"redline/core/doc/text"
	"redline/core/verdict/segment"
	"redline/core/verdict/wording"
)

// fieldsIn finds the labelled lines of a finding. A label with nothing after it takes the block below.
// A value is in quotation marks only if the reviewer set it off as exact text.
func fieldsIn(tree *segment.Tree, holder *segment.Unit) (found []segment.Field) {
	for _, u := range tree.Within(holder) {
		switch {
		case u.Shape == segment.Quote && !u.Parent.IsField:
			found = append(found, segment.Field{Means: wording.Quote, Value: exact(u)})
		case u.IsField:
			field := segment.Field{Label: u.Head, Value: u.Rest, Means: u.HeadWords.First(wording.Clause).Means()}
			if field.Value == "" && u.Index < holder.Last {
				field.Value = exact(tree.Units[u.Index+1])
			}
			if _, quoted := unquote(field.Value); !quoted && field.Means&(wording.Old|wording.New) != 0 && runOn(tree, u) != nil {
				field.Value = "" // nothing says where its text ends, so it makes no edit
			}
			found = append(found, field)
		}
	}
	return found
}

// exact is a unit's text, in quotation marks if it is a fence or a block quote.
func exact(u *segment.Unit) string {
	inner := u.Rest
	if u.Shape == segment.Quote {
		inner, _ = unquote(u.Text)
	} else if u.Shape != segment.Code {
		return u.Text
	}
	return "“" + inner + "”"
}

var quotedPattern = text.Pattern("(?s)^(?:\\*?\"([^\"]*)\"\\*?|“(.*)”|`([^`]*)`|「(.*)」|'(.*)')[ .,]*(?:\\(.*\\)[ .,]*)?$")

// unquote removes the quotation marks or backticks around s, and any remark in parentheses after them.
func unquote(s string) (string, bool) {
	if m := quotedPattern().FindStringSubmatch(strings.TrimSpace(s)); m != nil {
		return strings.Join(m[1:], ""), true
	}
	return strings.TrimSpace(s), false
}

// fill takes from a finding's fields what is not prose.
func (c *candidate) fill(fields []segment.Field) {
	old := ""
	for _, f := range fields {
		value, quoted := unquote(f.Value)
		switch {
		case f.Means&wording.Severity != 0:
			c.Severity = cmp.Or(c.Severity, segment.SeverityOf(wording.Scan(text.Clip(value, 80))))
		case f.Means&(wording.New|wording.Remedy) != 0:
			// A remedy describes the change, unless it is set off as text.
			if old != "" && value != "" && (quoted || f.Means&wording.Remedy == 0) {
				c.Replacements, old = append(c.Replacements, Replacement{Old: old, New: value}), ""
			}
		case f.Means&wording.Old != 0:
			if _, aside, found := strings.Cut(f.Label, "("); found {
				c.cite(strings.TrimSuffix(aside, ")"))
			}
			old, c.Quote = value, cmp.Or(c.Quote, value)
		case f.Means&wording.Quote != 0:
			c.Quote = cmp.Or(c.Quote, value)
		case f.Means&wording.Place != 0:
			if strings.ContainsAny(text.Clip(value, 1), "0123456789") && !strings.EqualFold(f.Label, "location") {
				value = f.Label + " " + value
			}
			c.cite(value)
		}
	}
}

func (c *candidate) cite(place string) {
	if place != "" && len(c.Cites) < 1000 {
		c.Cites = strings.TrimPrefix(c.Cites+"; "+place, "; ")
	}
}

// takeBlocks takes the changes in a finding's diffs, and the one block that it gives to be added.
func (c *candidate) takeBlocks(units []*segment.Unit) {
	var additions []string
	asksToAdd := false // the unit before says that this one is to be added, and is no example
	for _, u := range units {
		switch {
		case u.Shape == segment.Code && (u.Info == "diff" || u.Info == "patch" || patch.Is(u.Rest)):
			c.Replacements = append(c.Replacements, replacementsInDiff(u.Rest)...)
		case asksToAdd && additionOf(u) != "":
			additions = append(additions, additionOf(u))
		}
		asksToAdd = u.LeadsIn && u.LastSentence().Affirmed()&(wording.Add|wording.Example) == wording.Add
	}
	if len(additions) == 1 && len(c.Replacements) == 0 {
		c.Addition = additions[0]
	}
}

// additionOf is the Markdown of a block that can go into a draft as it is, or "".
func additionOf(u *segment.Unit) string {
	isMarkdown := u.Info == "markdown" || u.Info == "md" || u.Info == "" && (strings.ContainsAny(text.Clip(u.Text, 1), "|#") || strings.HasPrefix(u.Text, "- "))
	switch inner, quoted := unquote(u.Text); {
	case u.Shape == segment.Code && isMarkdown:
		return u.Rest
	case u.Shape == segment.Quote, u.Shape == segment.Paragraph && (quoted || strings.HasPrefix(u.Text, "|")):
		return inner
	case u.Shape == segment.Header:
		var rows []string
		for _, row := range u.Children {
			rows = append(rows, row.Text)
		}
		return strings.Join(rows, "\n")
	}
	return ""
}

var (
	additionPattern = text.Pattern("(?i)((?:n['’]t |not |never |e\\.g\\.,? )?\\b(?:add|append|insert)\\b[^.\"“`\n]{0,100}(?:\\.\\d[^.\"“`\n]{0,40})*)[ *]*(?:[\"“]([^\"”\n]{20,600})[\"”]|`(\\|[^`\n]+\\|)`)")
	swapPattern     = text.Pattern(`(?i)(n't |not |never )?(?:\b(?:replace|change|reword|rename|rewrite|swap) ["“]([^"”]+)["”] (?:with|to|as|by|for)|["“]([^"”]+)["”][^"“]{0,200}[.;,] (?:replace|change|reword|rewrite) (?:it|this|that) (?:with|to|as)|["“]([^"”]+)["”] should (?:read|be|say)):? ["“]([^"”]*)["”]`)
)

// additionInProse is the one whole sentence or table row that a finding quotes after asking to add it.
func additionInProse(body string) string {
	body = text.Clip(body, 4000)
	if !strings.Contains(body, `"`) && !strings.Contains(body, "“") && !strings.Contains(body, "|") || !wording.Scan(body).Has(wording.Add) {
		return ""
	}
	matches := additionPattern().FindAllStringSubmatch(body, 2)
	if len(matches) != 1 {
		return ""
	}
	m := matches[0]
	lead, sentence, row := m[1], m[2], m[3]
	isIntroduced := strings.HasSuffix(strings.TrimRight(lead, " *"), ":") || len(wording.Scan(lead)) == 1
	if !text.OneOf(strings.ToLower(text.Clip(lead, 3)), "add app ins") || wording.Scan(lead).Has(wording.Example|wording.Negation) || row == "" && (!isIntroduced || strings.Count(sentence, " ") < 3) {
		return ""
	}
	return sentence + row
}

// replacementsInProse reads a sentence such as: Replace "this" with "that". The
// verb may also follow: "This" is wrong. Replace it with "that".
func replacementsInProse(body string) (found []Replacement) {
	body = text.Clip(body, 4000)
	if strings.Count(body, `"`)+2*strings.Count(body, "“") < 4 {
		return nil
	}
	for _, m := range swapPattern().FindAllStringSubmatch(body, -1) {
		change := Replacement{Old: m[2] + m[3] + m[4], New: m[5]}
		if !strings.HasSuffix(change.Old, ".") { // the stop ends the reviewer's sentence
			change.New = strings.TrimSuffix(change.New, ".")
		}
		if m[1] == "" {
			found = append(found, change)
		}
	}
	return found
}
