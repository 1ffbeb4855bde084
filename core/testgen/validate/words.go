package validate

import "strings"

// oneOf reports whether a word is in a list of words with single spaces between them.
func oneOf(word, list string) bool {
	for at := 0; word != ""; at++ {
		n := strings.Index(list[at:], word)
		if n < 0 {
			break
		}
		at += n
		if end := at + len(word); (at == 0 || list[at-1] == ' ') && (end == len(list) || list[end] == ' ') {
			return true
		}
	}
	return false
}

// mentions reports whether a name holds any of some lower-case words, in any letter case.
func mentions(name, words string) bool {
	name = strings.ToLower(name)
	for word := range strings.SplitSeq(words, " ") {
		if strings.Contains(name, word) {
			return true
		}
	}
	return false
}

func firstPart(dotted string) string {
	first, _, _ := strings.Cut(dotted, ".")
	return first
}

func lastPart(dotted string) string { return dotted[strings.LastIndexByte(dotted, '.')+1:] }

func isClassName(dotted string) bool {
	name := lastPart(dotted)
	return name != "" && name[:1] != strings.ToLower(name[:1])
}

// excerpt is the start of some text, on one line, to quote in a message.
func excerpt(s string) string {
	const most = 160
	runes := []rune(strings.Join(strings.Fields(s), " "))
	if len(runes) > most {
		return string(runes[:most]) + "…"
	}
	return string(runes)
}
