package draw

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"charm.land/lipgloss/v2"

	"redline/core/doc/text"
	"redline/core/finding"
)

// Status gives a reviewer's status as a word, with its style.
func (k Kit) Status(status finding.Status) (lipgloss.Style, string) {
	switch status {
	case finding.Approved:
		return k.Good, "APPROVED"
	case finding.Rejected:
		return k.Bad, "REJECTED"
	case finding.Unknown:
		return k.Warn, "UNCLEAR"
	}
	return k.Warn, strings.ToUpper(string(status))
}

// Notice draws a message.
func (k Kit) Notice(words string, width int) []string { return signed(k.Accent, "»", words, width) }

// Refusal draws the reason why something cannot be done.
func (k Kit) Refusal(reason string, width int) []string {
	return signed(k.Warn, "!", Sentence(reason), width)
}

func signed(style lipgloss.Style, sign, words string, width int) []string {
	rows := Wrap(style.Render, words, width-4)
	return append([]string{" " + style.Render(sign) + " " + rows[0]}, Indent("   ", rows[1:])...)
}

// Sentence ends an error with a full stop, and capitalises it unless it starts
// with a file's name.
func Sentence(words string) string {
	first, _, _ := strings.Cut(words, " ")
	if r, size := utf8.DecodeRuneInString(words); size > 0 && !strings.ContainsAny(first, "./") {
		words = string(unicode.ToUpper(r)) + words[size:]
	}
	return strings.TrimSuffix(words, ".") + "."
}

// Place names the lines of a span; the zero span is the whole draft.
func Place(lines text.Lines, span text.Span) string {
	switch first, last := lines.Range(span); first {
	case 0:
		return "the whole draft"
	case last:
		return fmt.Sprintf("line %d", first)
	default:
		return fmt.Sprintf("lines %d to %d", first, last)
	}
}

// Fact is a few words for the top bar, with the gap before them.
type Fact struct {
	Style lipgloss.Style
	Words string
}
