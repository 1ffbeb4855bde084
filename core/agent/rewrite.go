package agent

import (
	"strings"

	"redline/core/doc/text"
)

// rewrite turns a whole new text into an edit for each run of changed lines.
// The draft keeps its line ends, its ending and any bytes that JSON cannot carry.
func rewrite(draft, rewritten string) []text.Edit {
	const ends = "\r\n"
	rewritten = strings.TrimRight(strings.ReplaceAll(rewritten, "\x00", ""), ends)
	rewritten = text.WithLineEnd(rewritten, text.LineEnd(draft)) + draft[len(strings.TrimRight(draft, ends)):]
	var edits []text.Edit
	for _, run := range text.DiffLines(draft, rewritten) {
		asSent := unix(string([]rune(run.Of(draft))))
		if edit, changes := tighten(draft, run); changes && asSent != unix(run.New) {
			edits = append(edits, edit)
		}
	}
	return edits
}

var testStart = text.Pattern(`\n(def test|func Test|(test|it|describe)\()`)

// findRewrite recognises an answer that is the target over again, or its scope,
// bare or in a fence. It gives the whole new text, and the talk around it.
func findRewrite(r Request, answer string) (rewritten, talk string, ok bool) {
	src := r.target().Text
	draft := unix(src)
	rewritten, talk = cutTalk(unix(answer), text.FirstLine(draft))
	isTestFile := r.Mode == Tests && strings.Contains(rewritten, "import ") && testStart().MatchString(rewritten)
	whole := likeness(draft, rewritten)
	if scope := r.Scope.Span; scope.Len() > 0 && scope.Start >= 0 && scope.End <= len(src) {
		scope = scope.Trim(src)
		part, partTalk := cutTalk(unix(answer), text.FirstLine(scope.Of(src)))
		outside := src[:scope.Start] + "\n" + src[scope.End:]
		if likeness(scope.Of(src), part) >= 0.5 && likeness(outside, rewritten) < 0.5 {
			return src[:scope.Start] + strings.TrimSpace(part) + src[scope.End:], partTalk, true
		}
	}
	return rewritten, talk, whole >= 0.5 || isTestFile
}

// cutTalk parts a text from the chat around it. The text starts at its known
// first line, or inside a fence if one opens before that.
func cutTalk(answer, first string) (body, talk string) {
	at := 0
	for line := range strings.Lines(answer) {
		if strings.TrimSpace(line) == first {
			return answer[at:], strings.TrimSpace(answer[:at])
		}
		if fence := line[:len(line)-len(strings.TrimLeft(line, "`"))]; len(fence) >= 3 {
			// The last fence closes it, since the text may have fences of its own.
			start := at + len(line)
			if end := strings.LastIndex(answer, "\n"+fence); end >= start {
				return answer[start:end], strings.TrimSpace(answer[:at] + strings.TrimLeft(answer[end:], "`\n"))
			}
			break
		}
		at += len(line)
	}
	return answer, ""
}

// likeness is the share of the original's lines that the other text has too.
func likeness(original, other string) float64 {
	has := map[string]bool{}
	for line := range strings.Lines(other) {
		has[strings.TrimSpace(line)] = true
	}
	var kept, all float64
	for line := range strings.Lines(original) {
		line = strings.TrimSpace(line)
		if line != "" {
			if all++; has[line] {
				kept++
			}
		}
	}
	return kept / max(all, 1)
}
