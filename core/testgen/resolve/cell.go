package resolve

import (
	"slices"
	"strconv"
	"strings"

	"redline/core/doc/text"
)

const onePath = `[\w.-]*(?:/[\w.-]+)+\.[a-z]+`

var (
	codeSpan = text.Pattern("``(.+?)``|`([^`]+)`")
	// notText matches a code span that is code, a flag, a file or a pattern rather than a value.
	notText = text.Pattern(`[(){}=<>*"]|^--?\pL|^[A-Z][\w.]*[A-Z_]\w*$|^\w+_\w+$|\.(json|ya?ml|toml|md|txt|csv|db)$|^(None|nil|null|undefined)$`)
	// barePaths matches a list or a set of paths that have no quotes.
	barePaths = text.Pattern(`^[\[{]` + onePath + `(?:, ?` + onePath + `)*[\]}]$`)
	barePath  = text.Pattern(onePath)
	// traceback matches an exception as Python prints it.
	traceback = text.Pattern(`^(\w+(?:Error|Exception)): (\w[^<>]*)$`)
	aside     = text.Pattern(`\s+(\([^()]*\)|[—–] .*)$`)
	lineBreak = text.Pattern(`,?\s*<br ?/?>`)
	emphasis  = text.Pattern(`^\*\*(.+)\*\*$`)
	// circumstance matches words that say the outcome depends on more than the arguments.
	circumstance = text.Pattern(`(?i)\b(mock\w*|patch\w*|stub\w*|fixtures?|exist\w*|env|environment|platform|windows|posix|linux|disk|if|when|unless|or|then|after|set)\b`)
)

// plain is a cell without its markup or closing aside.
func plain(cell string) string {
	return tidy(unwrap(cell, func(span string) string {
		if m := traceback().FindStringSubmatch(span); m != nil {
			return m[1] + "(" + strconv.Quote(m[2]) + ")"
		}
		return strings.TrimSpace(span)
	}))
}

// spansAsText is plain, but reads a span such as `a-b c` as a string.
func spansAsText(cell string) string {
	return tidy(unwrap(cell, func(span string) string {
		if barePaths().MatchString(span) {
			return barePath().ReplaceAllString(span, `"$0"`)
		}
		if _, length := stringAt(span); length > 0 || notText().MatchString(span) {
			return span
		}
		return strconv.Quote(unescape(span, false))
	}))
}

var (
	wholeSpan = text.Pattern("^(?:`` (.+) ``|`([^`]+)`)$")
	// plainWords matches two words in a row, which no call or literal has.
	plainWords  = text.Pattern(`(?:^| )[a-z]{2,} [a-z]{2,}(?:[ ,.]|$)`)
	notSentence = text.Pattern(`[="'\\{}<>|$]|\.\.\.|…`)
)

// quotedSentence reads a cell that is one code span of running text, such as `parse() handles this`, as a string.
func quotedSentence(cell string) (literal string, found bool) {
	m := wholeSpan().FindStringSubmatch(cell)
	if m == nil {
		return "", false
	}
	span := m[1] + m[2]
	return strconv.Quote(span), plainWords().MatchString(span) && !notSentence().MatchString(span) && !circumstance().MatchString(span)
}

// unwrap replaces each code span that is not inside a string.
func unwrap(cell string, with func(span string) string) string {
	if !strings.Contains(cell, "`") {
		return cell
	}
	var out strings.Builder
	mask, done := masked(cell), 0
	for _, at := range codeSpan().FindAllStringSubmatchIndex(cell, -1) {
		if mask[at[0]] != '"' {
			out.WriteString(cell[done:at[0]] + with(unpadded(cell[max(at[2], at[4]):max(at[3], at[5])])))
			done = at[1]
		}
	}
	return out.String() + cell[done:]
}

// unpadded takes off the one space at each end that Markdown does not count as part of a code span.
func unpadded(span string) string {
	if strings.TrimSpace(span) == "" || span[0] != ' ' || span[len(span)-1] != ' ' {
		return span
	}
	return span[1 : len(span)-1]
}

func tidy(s string) string {
	s = strings.TrimSpace(s)
	if strings.HasPrefix(s, "**") {
		s = emphasis().ReplaceAllString(s, "$1")
	}
	if strings.Contains(s, "<br") {
		for _, at := range slices.Backward(lineBreak().FindAllStringIndex(masked(s), -1)) {
			s = s[:at[0]] + ", " + s[at[1]:]
		}
	}
	if strings.Contains(s, " (") || strings.ContainsAny(s, "—–") {
		at := aside().FindStringIndex(masked(s))
		if at != nil && !circumstance().MatchString(s[at[0]:]) && isRemark(s[:at[0]], s[at[0]:]) {
			s = s[:at[0]]
		}
	}
	if !strings.HasSuffix(s, "..") {
		s = strings.TrimSuffix(s, ".")
	}
	return s
}

var leadsToValue = text.Pattern(`(?i)([,=:]|\b(returns?|gives?|yields?|be|is|equals?|contains?|and|in))$`)

// isRemark tells "3 (the default)" from "Returns (1, 2)".
func isRemark(before, bracket string) bool {
	return !leadsToValue().MatchString(before) && !strings.Contains(bracket, "=")
}

var joint = text.Pattern(`[(\[{}\])]|\s*([,;](\s+and\b)?|\s(and|\+)\s)\s*`)

// clauses cuts at the commas, semicolons and "and"s outside brackets and strings.
func clauses(s string) []string {
	if !strings.ContainsAny(s, ",;+") && !strings.Contains(s, "and") {
		return []string{s}
	}
	var parts []string
	start, depth := 0, 0
	for _, at := range joint().FindAllStringIndex(masked(s), -1) {
		switch s[at[0]] {
		case '(', '[', '{':
			depth++
		case ')', ']', '}':
			depth--
		default:
			if depth == 0 {
				parts, start = append(parts, s[start:at[0]]), at[1]
			}
		}
	}
	return append(parts, s[start:])
}
