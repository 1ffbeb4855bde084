package draft

import (
	"cmp"
	"strings"
	"unicode"
	"unicode/utf8"

	"redline/core/doc/markdown"
	"redline/core/doc/text"
)

// statusFields finds the status words of the draft's own Status and its last
// Final Status. Past the draft's opening sections, a Status is that of a test or a task.
func statusFields(doc *markdown.Doc) (status, final text.Span) {
	sections := 0
	for b := range markdown.Walk(doc.Blocks) {
		if b.Kind == markdown.Heading && b.Level > 1 {
			sections++
		}
		hasFields := b.Kind == markdown.Paragraph || b.Kind == markdown.FrontMatter
		if !hasFields || !text.ContainsFold(b.Of(doc.Text), "status") {
			continue
		}
		for _, line := range b.Lines {
			label := fieldLabel().FindStringSubmatch(line.Of(doc.Text))
			if label == nil && b.Kind == markdown.Paragraph && runsOn(line.Of(doc.Text)) {
				break // the lines that follow are the rest of a sentence
			}
			if label == nil {
				continue
			}
			value := text.Span{Start: line.Start + len(label[0]), End: line.End}
			switch name := strings.ToLower(strings.TrimSpace(label[1])); {
			case name == "final status":
				final = cmp.Or(statusWord(doc.Text, value, true), final)
			case name == "status" && sections < 2 && status.IsZero():
				status = statusWord(doc.Text, value, sections == 0)
			}
		}
	}
	return status, final
}

// runsOn reports whether a line of prose stops in the middle of a sentence.
func runsOn(line string) bool {
	last, _ := utf8.DecodeLastRuneInString(line)
	return unicode.IsLetter(last) || last == ',' || last == ':'
}

var (
	// An indented key of the front matter belongs to another, so it does not match.
	fieldLabel  = text.Pattern(`^[*_]*(\pL[\pL -]{0,19})[*_]*:`)
	valueLead   = text.Pattern("^[\\s*_`\"'\\p{So}\\x{fe0f}]*")
	knownStatus = text.Pattern(`(?i)^(?:not (?:yet )?)?(?:approved|draft|proposed|proposal|pending(?: review| approval)?|(?:in|under)[ -](?:review|progress|discussion)|` +
		`(?:ready for|awaiting|needs)[ -](?:review|approval|revision|work)|wip|open|new|review|revise|revised|rejected|blocked|planned|planning|tbd)\b`)
	shortStatus = text.Pattern(`^\pL+(?:[ _-]\pL+)?`)
)

// statusWord is the word or phrase that opens a field's value, if it is a
// status and not the start of a sentence. A word that is no usual status counts
// only where the field is surely the document's own.
func statusWord(src string, value text.Span, own bool) text.Span {
	value.Start += len(valueLead().FindString(value.Of(src)))
	word := knownStatus().FindString(value.Of(src))
	known := word != ""
	if !known && own {
		word = shortStatus().FindString(value.Of(src))
	}
	next, _ := utf8.DecodeRuneInString(strings.TrimLeft(value.Of(src)[len(word):], " "))
	sure := known && own
	if word == "" || unicode.IsLetter(next) && !sure {
		return text.Span{}
	}
	return text.Span{Start: value.Start, End: value.Start + len(word)}
}
