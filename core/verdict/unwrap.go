package verdict

import (
	"strings"

	"redline/core/doc/jsontree"
	"redline/core/doc/text"
	"redline/core/verdict/wording"
)

type fence struct {
	text.Span
	length int
	info   string
}

// unwrap finds a review that lies in a code fence or after a little chat. Its outer span takes in the fences.
func unwrap(src string) (inside, outer text.Span, ok bool) {
	if inside, outer, ok = inFence(src); ok {
		return inside, outer, true
	}
	at := 0
	for line := range strings.Lines(text.Clip(src, 1000)) {
		if strings.ContainsAny(line[:1], "`~-*|123456789") { // a fence, or what may be a finding
			break
		}
		if at > 0 && strings.ContainsAny(line[:1], "{[") && jsontree.Opens(src[at:]) {
			rest := text.Span{Start: at, End: len(src)}
			return rest, rest, !showsExample(src[:at]) && (at < len(src)/2 || strings.Contains(src[at:], `"verdict"`))
		}
		at += len(line)
	}
	return inside, outer, false
}

// inFence looks for the fences in the text itself, because models nest fences of the same length, which Markdown would pair wrongly.
func inFence(src string) (inside, outer text.Span, ok bool) {
	var fences []fence
	at := 0
	for line := range strings.Lines(src) {
		if strings.HasPrefix(line, "```") || strings.HasPrefix(line, "~~~") {
			info := strings.TrimLeft(line, line[:1])
			fences = append(fences, fence{text.Span{Start: at, End: at + len(line)}, len(line) - len(info), strings.ToLower(strings.TrimSpace(info))})
		}
		at += len(line)
	}
	if len(fences) == 0 || fences[0].info != "" && !text.OneOf(fences[0].info, "markdown md text txt plaintext json jsonc diff patch yaml") {
		return inside, outer, false
	}
	first, last := fences[0], fences[len(fences)-1]
	if len(fences)%2 == 1 || last.info != "" {
		last = fence{Span: text.At(len(src))} // never closed
	}
	inside, outer = text.Span{Start: first.End, End: last.Start}, text.Span{Start: first.Start, End: last.End}
	held, around := inside.Of(src), strings.TrimSpace(src[:outer.Start]+"\n"+src[outer.End:])
	closedEarly := len(fences) > 2 && fences[1].info == "" && fences[1].length >= first.length && !strings.HasPrefix(first.info, "m")
	isReview := around == "" || first.info != "diff" && len(held) > 2*len(around)
	if jsontree.Opens(held) {
		isReview = len(held) > len(around) || strings.Contains(held, `"verdict"`) || strings.Contains(held, `"severity"`) && strings.Contains(held, `"findings"`)
	}
	return inside, outer, isReview && !closedEarly && !showsExample(src[:outer.Start])
}

// showsExample reports whether the last words before something say that it is shown, not meant.
func showsExample(before string) bool {
	return wording.Scan(before[max(0, len(before)-100):]).Has(wording.Example | wording.Earlier)
}
