package verdict

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"redline/core/doc/text"
)

// maxLabel is the most bytes that a title or a label can have.
const maxLabel = 240

// separators stand between a label and what it labels.
const separators = ":：—–-→> \t\n"

// trimSeparators removes the separators that open s, but not the start of
// "--force" or ">5 ms".
func trimSeparators(s string) string {
	rest := strings.TrimLeft(s, separators)
	gap := s[:len(s)-len(rest)]
	if at := strings.LastIndexAny(gap, " \t\n"); rest != "" && strings.Trim(gap[at+1:], "->") == "" {
		return s[at+1:]
	}
	return rest
}

func firstLine(s string) string {
	line, _, _ := strings.Cut(s, "\n")
	return line
}

// cutBox removes a leading check box.
func cutBox(s string) (rest string, boxed, ticked bool) {
	for i, box := range []string{"[ ]", "[]", "☐", "[x]", "[X]", "[✓]", "[✔]", "[✅]", "☑", "☒"} {
		if rest, ok := strings.CutPrefix(s, box); ok && !strings.HasPrefix(rest, "(") {
			return strings.TrimLeft(rest, " \t\ufe0f"), true, i > 2
		}
	}
	return s, false, false
}

// trimEmoji removes the emoji that open s.
func trimEmoji(s string) string {
	return strings.TrimLeftFunc(s, func(r rune) bool {
		return r == ' ' || r == '\ufe0f' || r >= utf8.RuneSelf && unicode.Is(unicode.So, r)
	})
}

// cutBold splits s after the bold text that opens it.
func cutBold(s string) (bold, rest string, ok bool) {
	s = trimEmoji(s)
	if !strings.HasPrefix(s, "**") && !strings.HasPrefix(s, "__") {
		return "", s, false
	}
	bold, rest, ok = strings.Cut(s[2:], s[:2])
	return strings.TrimSpace(bold), rest, ok && len(bold) <= maxLabel
}

// cutTitle splits off a bold title. Bold that only starts a sentence is none.
func cutTitle(s string) (title, body string) {
	bold, rest, ok := cutBold(s)
	next, _ := utf8.DecodeRuneInString(strings.TrimLeft(rest, " "))
	if !ok || unicode.IsLower(next) && !strings.HasSuffix(bold, ":") && !strings.HasSuffix(bold, ".") {
		return "", s
	}
	if line, below, _ := strings.Cut(rest, "\n"); strings.Trim(line, separators+".") == "" {
		rest = below // whose dash opens a list
	} else {
		rest = strings.TrimPrefix(trimSeparators(rest), ". ")
	}
	return strings.TrimRight(bold, ":： "), strings.TrimSpace(rest)
}

// cutLabel splits a line such as "**Label:** value", however it is emphasized.
func cutLabel(line string) (label, value string, ok bool) {
	at := strings.IndexFunc(text.Clip(line, 80), func(r rune) bool { return r == ':' || r == '：' || r == '?' || r == '\n' })
	bold, rest, isBold := cutBold(line)
	if isBold && !strings.ContainsAny(strings.TrimRight(bold, ":：?"), ":：") {
		return strings.TrimRight(bold, ":：?"), strings.TrimLeft(rest, separators), true
	}
	if at <= 0 || line[at] == '\n' {
		return "", line, false
	}
	_, size := utf8.DecodeRuneInString(line[at:])
	value = line[at+size:]
	if closed := strings.TrimLeft(value, "*_"); strings.HasPrefix(closed, " ") || closed == "" {
		value = closed
	}
	return strings.Trim(line[:at], "*_ "), strings.TrimSpace(value), true
}

// cutAside separates s from the first thing that it says in parentheses.
func cutAside(s string) (rest, aside string) {
	open, end := strings.IndexByte(s, '('), strings.LastIndexByte(s, ')')
	if open < 0 || end < open {
		return s, ""
	}
	return s[:open] + s[end+1:], s[open+1 : end]
}

// firstClause is s up to the first mark that ends a thought.
func firstClause(s string) string {
	s = strings.TrimLeft(s, separators+"*_([")
	if at := strings.IndexFunc(s, endsClause); at >= 0 {
		s = s[:at]
	}
	s, _, _ = strings.Cut(s, " - ")
	return s
}

func endsClause(r rune) bool {
	switch r {
	case '.', ',', ';', ':', '!', '(', '—', '–', '\n', '。', '，', '：', '（':
		return true
	}
	return false
}

// sentences yields the sentences of s, each with its closing mark.
func sentences(s string) iter.Seq[string] {
	return func(yield func(string) bool) {
		start := 0
		for at := 1; at < len(s); at++ {
			if strings.IndexByte(".!?", s[at-1]) >= 0 && strings.IndexByte(" \n*", s[at]) >= 0 {
				if !yield(s[start:at]) {
					return
				}
				start = at
			}
		}
		yield(s[start:])
	}
}

// cutStruck splits s after the struck-out text that opens it.
func cutStruck(s string) (struck, rest string, ok bool) {
	if inner, opens := strings.CutPrefix(strings.TrimLeft(s, "* "), "~~"); opens {
		if struck, rest, ok = strings.Cut(inner, "~~"); ok {
			return struck, rest, true
		}
	}
	return "", s, false
}

// balanceBold repairs text that was cut out of a bold run. A "**" that closes
// nothing is dropped; one that is never closed, as in **kwargs, is escaped.
func balanceBold(s string) string {
	var pieces []string
	var open []int
	start, inCode := 0, false
	for at := 0; at < len(s); at++ {
		switch {
		case s[at] == '`':
			inCode = !inCode && strings.Contains(s[at+1:], "`")
		case !inCode && strings.HasPrefix(s[at:], "**"):
			pieces = append(pieces, s[start:at])
			follows := at > 0 && !strings.ContainsRune(" \n(", rune(s[at-1]))
			leads := at+2 < len(s) && !strings.ContainsRune(" \n", rune(s[at+2]))
			if follows && len(open) > 0 {
				pieces[open[len(open)-1]] = "**"
				pieces, open = append(pieces, "**"), open[:len(open)-1]
			} else if leads && !follows {
				pieces, open = append(pieces, `\*\*`), append(open, len(pieces))
			}
			start, at = at+2, at+1
		}
	}
	return strings.TrimSpace(strings.Join(append(pieces, s[start:]), ""))
}

// unquote removes the quotation marks or backticks around s, and any remark
// in parentheses after them.
func unquote(s string) (string, bool) {
	s = strings.TrimSpace(s)
	for _, marks := range [][2]string{{`"`, `"`}, {"“", "”"}, {"`", "`"}, {"「", "」"}, {`*"`, `"*`}, {"'", "'"}} {
		inner, opens := strings.CutPrefix(s, marks[0])
		end := strings.LastIndex(inner, marks[1])
		if !opens || end < 0 || marks[0] == "`" && strings.Count(inner, "`") > 1 {
			continue
		}
		if after, _ := cutAside(inner[end+len(marks[1]):]); strings.Trim(after, " .,") == "" {
			return inner[:end], true
		}
	}
	return s, false
}

// dedent removes the indentation that all lines after the first share.
func dedent(s string) string {
	if !strings.Contains(s, "\n") {
		return s
	}
	lines := strings.Split(s, "\n")
	indent := func(line string) int { return len(line) - len(strings.TrimLeft(line, " \t")) }
	shared := len(s)
	for _, line := range lines[1:] {
		if indent(line) < len(line) {
			shared = min(shared, indent(line))
		}
	}
	for i := 1; i < len(lines); i++ {
		lines[i] = lines[i][min(shared, len(lines[i])):]
	}
	return strings.Join(lines, "\n")
}

// titled is the Markdown of a body under a bold title.
func titled(title, body string) string {
	first, _ := utf8.DecodeRuneInString(body)
	switch {
	case title == "" || body == "":
		return title + body
	case unicode.IsLetter(first) || !strings.Contains(body, "\n"):
		return "**" + strings.TrimRight(title, ":.") + ":** " + body
	}
	return "**" + title + "**\n\n" + body // which may open with a list or a fence
}

func capitalize(s string) string {
	_, size := utf8.DecodeRuneInString(s)
	return strings.ToUpper(s[:size]) + s[size:]
}
