package pytest

import "strings"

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
