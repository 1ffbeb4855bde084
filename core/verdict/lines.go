package verdict

import (
	"path"
	"strconv"
	"strings"

	"redline/core/doc/text"
)

const digits = "0123456789"

func isNumber(s string) bool { return s != "" && strings.Trim(s, digits) == "" }

// lineRange is the first line or lines that s names, as in "plan.md:12-14",
// "L6" or "lines 3 to 5". Lines of source code are not the draft's.
func lineRange(s string) (first, last int) {
	s = text.Clip(s, 1000)
	if !strings.ContainsAny(s, digits) {
		return 0, 0
	}
	opening, _, closes := strings.Cut(strings.TrimPrefix(s, "`"), "`:")
	if closes && s[0] == '`' && isNumber(strings.Replace(opening, "-", "", 1)) {
		return numberRange(opening)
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
