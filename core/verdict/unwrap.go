package verdict

import (
	"strings"

	"redline/core/doc/text"
)

// unwrap finds a review that lies in a code fence, alone or with a little chat
// around it. The fences are found in the text, because models nest fences of the
// same length, which Markdown would pair wrongly.
func unwrap(src string) (inside, outside string, ok bool) {
	var fences []fence
	at := 0
	for line := range strings.Lines(src) {
		if strings.HasPrefix(line, "```") || strings.HasPrefix(line, "~~~") {
			info := strings.TrimLeft(line, line[:1])
			fences = append(fences, fence{at, at + len(line), len(line) - len(info), strings.ToLower(strings.TrimSpace(info))})
		}
		at += len(line)
	}
	if len(fences) == 0 || !wrappers.whole(words("in "+fences[0].info)) {
		return "", "", false
	}
	first, last := fences[0], fences[len(fences)-1]
	if len(fences)%2 == 1 || last.info != "" {
		last = fence{start: len(src), end: len(src)} // never closed
	}
	before, after := strings.TrimSpace(src[:first.start]), strings.TrimSpace(src[last.end:])
	inside, outside = src[first.end:last.start], before+"\n\n"+after
	closedEarly := len(fences) > 2 && fences[1].info == "" && fences[1].length >= first.length
	switch {
	case closedEarly && !strings.HasPrefix(first.info, "m"):
		return "", "", false
	case before == "" && after == "":
		return inside, outside, true
	case strings.Contains("\n"+outside, "\n#") || quotations.find(words(outside)):
		return "", "", false
	case isJSON(inside):
		return inside, outside, len(inside) > len(outside) || strings.Contains(inside, `"verdict"`)
	}
	return inside, outside, first.info != "diff" && len(inside) > 2*len(outside) && !denials.find(words(before))
}

// afterPreamble finds JSON that follows a comment or a little chat, with no fence.
func afterPreamble(src string) (inside, outside string, ok bool) {
	at := 0
	for line := range strings.Lines(text.Clip(src, 1000)) {
		isChat := !strings.ContainsAny(line[:1], "`~-*|123456789") // and not a fence, or what may be a finding
		if !isChat || quotations.find(words(src[:at])) {
			break
		}
		if strings.ContainsAny(line[:1], "{[") && isJSON(src[at:]) {
			return src[at:], src[:at], at > 0 && (at < len(src)/2 || strings.Contains(src[at:], `"verdict"`))
		}
		at += len(line)
	}
	return "", "", false
}

// plain drops what a review picks up on its way here: Windows line ends, the
// colours of a terminal, and NULs, with which a draft would no longer be text.
func plain(s string) string {
	s = strings.ReplaceAll(strings.ReplaceAll(s, "\r\n", "\n"), "\x00", "")
	if !strings.Contains(s, "\x1b[") {
		return s
	}
	var out strings.Builder
	for piece := range strings.SplitAfterSeq(s, "m") {
		if before, isEscape := strings.CutSuffix(strings.TrimRight(strings.TrimSuffix(piece, "m"), "0123456789;:"), "\x1b["); isEscape && strings.HasSuffix(piece, "m") {
			piece = before
		}
		out.WriteString(piece)
	}
	return out.String()
}

type fence struct {
	start, end, length int
	info               string
}

// wrappers are the languages of a fence that can hold a review, after "in".
var wrappers = set(`in, in markdown, in md, in text, in txt, in plaintext, in json, in jsonc, in diff, in patch`)

// quotations say that fenced text is shown, not meant.
var quotations = set(`example, template, format, sample, expected, previous, earlier, prior, last round, quoted, would, looks like`)
