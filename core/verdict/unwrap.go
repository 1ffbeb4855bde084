package verdict

import (
	"slices"
	"strings"

	"redline/core/doc/jsontree"
	"redline/core/doc/text"
	"redline/core/verdict/wording"
)

// wrapping is a review within a longer text. Its outer span takes in the fences.
type wrapping struct {
	text.Span
	outer text.Span
}

type fence struct {
	text.Span
	length int
	info   string
}

// unwrap finds a review that lies in a code fence or after a little chat.
func unwrap(src string) (wrapping, bool) {
	if inside, ok := inFence(src); ok {
		return inside, true
	}
	at := 0
	for line := range strings.Lines(text.Clip(src, 1000)) {
		if strings.ContainsAny(line[:1], "`~-*|123456789") { // a fence, or what may be a finding
			break
		}
		if at > 0 && strings.ContainsAny(line[:1], "{[") && jsontree.Opens(src[at:]) {
			span := text.Span{Start: at, End: len(src)}
			return wrapping{span, span}, !showsExample(src[:at]) && (at < len(src)/2 || strings.Contains(src[at:], `"verdict"`))
		}
		at += len(line)
	}
	return wrapping{}, false
}

// inFence looks for the fences in the text itself, because models nest fences of
// the same length, which Markdown would pair wrongly.
func inFence(src string) (wrapping, bool) {
	var fences []fence
	at := 0
	for line := range strings.Lines(src) {
		if strings.HasPrefix(line, "```") || strings.HasPrefix(line, "~~~") {
			info := strings.TrimLeft(line, line[:1])
			fences = append(fences, fence{text.Span{Start: at, End: at + len(line)}, len(line) - len(info), strings.ToLower(strings.TrimSpace(info))})
		}
		at += len(line)
	}
	if len(fences) == 0 || !slices.Contains([]string{"", "markdown", "md", "text", "txt", "plaintext", "json", "jsonc", "diff", "patch", "yaml"}, fences[0].info) {
		return wrapping{}, false
	}
	first, last := fences[0], fences[len(fences)-1]
	if len(fences)%2 == 1 || last.info != "" {
		last = fence{Span: text.At(len(src))} // never closed
	}
	found := wrapping{text.Span{Start: first.End, End: last.Start}, text.Span{Start: first.Start, End: last.End}}
	before, inside := src[:first.Start], found.Of(src)
	outside := strings.TrimSpace(before + "\n" + src[last.End:])
	closedEarly := len(fences) > 2 && fences[1].info == "" && fences[1].length >= first.length
	switch {
	case closedEarly && !strings.HasPrefix(first.info, "m"):
		return found, false
	case outside == "":
		return found, true
	case showsExample(before):
		return found, false
	case jsontree.Opens(inside):
		return found, len(inside) > len(outside) || strings.Contains(inside, `"verdict"`) || strings.Contains(inside, `"severity"`) && strings.Contains(inside, `"findings"`)
	}
	return found, first.info != "diff" && len(inside) > 2*len(outside)
}

// showsExample reports whether the last words before something say that it is shown, not meant.
func showsExample(before string) bool {
	w := wording.Scan(before[max(0, len(before)-100):])
	return w.Has(wording.Example | wording.Earlier)
}
