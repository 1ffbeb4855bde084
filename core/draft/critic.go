package draft

import (
	"sort"
	"strings"
	"sync"

	"redline/core/doc/markdown"
	"redline/core/doc/text"
	"redline/core/finding"
)

// marks lists the CriticMarkup outside code. Accepting a mark leaves its new
// text and rejecting it leaves the old; a comment changes nothing.
func marks(doc *markdown.Doc) []finding.Finding {
	src := doc.Text
	closers := map[string]string{"{++": "++}", "{--": "--}", "{~~": "~~}", "{>>": "<<}", "{==": "==}"}
	textUntil := map[string]int{} // before this offset the opener is known to be only text
	code := sync.OnceValue(func() []text.Span { return codeSpans(doc) })
	var found []finding.Finding
	for at := 0; len(found) <= finding.Max; {
		n := strings.IndexByte(src[at:], '{')
		if at += n + 1; n < 0 || at+2 > len(src) {
			break
		}
		// A second brace makes it a template's tag, such as "{{-- note --}}".
		start, opener := at-1, src[at-1:at+2]
		if closers[opener] == "" || start < textUntil[opener] || strings.ContainsAny(src[max(start-1, 0):start], `\{`) || covers(code(), start) {
			continue
		}
		inner, _, closed := strings.Cut(src[at+2:], closers[opener])
		end := at + 2 + len(inner)
		if !closed || covers(code(), end) {
			textUntil[opener] = end
		} else if n := strings.LastIndex(inner, opener); n >= 0 {
			textUntil[opener] = at + 2 + n // the closer belongs to that later opener
		} else if f, ok := readMark(doc, text.Span{Start: start, End: end + 3}); ok {
			found, at = append(found, f), f.Place.End
		}
	}
	return found
}

func covers(spans []text.Span, offset int) bool {
	i := sort.Search(len(spans), func(i int) bool { return spans[i].End > offset })
	return i < len(spans) && spans[i].Start <= offset
}

func readMark(doc *markdown.Doc, place text.Span) (finding.Finding, bool) {
	src := doc.Text
	f := finding.Finding{Source: finding.FromDraft, Kind: finding.Suggestion, Severity: finding.Minor, Place: finding.Location{File: doc.Name, Span: place}}
	inner := src[place.Start+3 : place.End-3]
	var before, after string
	switch src[place.Start+1] {
	case '+':
		after, f.Title = inner, "Insert "+markedText(inner)
	case '-':
		before, f.Title = inner, "Delete "+markedText(inner)
	case '~':
		var ok bool
		if before, after, ok = strings.Cut(inner, "~>"); !ok {
			return f, false
		}
		f.Title = "Replace " + markedText(before) + " with " + markedText(after)
	case '>':
		f.Kind, f.Body = finding.Comment, strings.TrimSpace(inner)
	default:
		f.Kind, f.Title = finding.Comment, "On "+text.Excerpt(inner)
		place.End += len(markMetadata().FindString(src[place.End:]))
		f.Place.End = place.End
		if rest, ok := strings.CutPrefix(src[place.End:], "{>>"); ok {
			if n := strings.IndexAny(rest, "{}"); n >= 2 && rest[n-2:n+1] == "<<}" {
				f.Body, f.Place.End = strings.TrimSpace(rest[:n-2]), place.End+3+n+1
			}
		}
	}
	f.Place.End += len(markMetadata().FindString(src[f.Place.End:]))
	if f.Kind == finding.Suggestion {
		place = f.Place.Span
		f.Fix.Edits = finding.EditsIn(doc.Name, text.Edit{Span: place, New: after})
		f.Fix.Revert = finding.EditsIn(doc.Name, text.Edit{Span: place, New: before})
	}
	// The word before it keeps a mark from taking over the id of an equal one that has been decided.
	f.ID = finding.ID("mark", wordBefore(src, place.Start), text.WithLineEnd(f.Place.Of(src), "\n"))
	return f, true
}

// Editors follow a mark with its id or author: {#s2}, {id="s1" by="bot"}.
var markMetadata = text.Pattern(`^\{(?: *(?:#[\w.:-]+|[\w-]+=(?:"[^"\n]*"|'[^'\n]*'|[\w.:-]+)),?)+ *\}`)

// markedText names what a mark holds, also when that is only white space.
func markedText(s string) string {
	switch breaks := strings.Count(s, "\n"); {
	case s == "" || strings.TrimSpace(s) != "":
		return text.Excerpt(s)
	case breaks > 1:
		return "a paragraph break"
	case breaks == 1:
		return "a line break"
	}
	return "a space"
}

func wordBefore(src string, at int) string {
	const longest = 40
	near := strings.TrimRight(src[max(0, at-longest):at], " ")
	return near[strings.LastIndexAny(near, " \n")+1:]
}

// codeSpans is the draft's code blocks and inline code, in order.
func codeSpans(doc *markdown.Doc) []text.Span {
	var code []text.Span
	for b := range markdown.Walk(doc.Blocks) {
		switch {
		case b.Kind == markdown.Code:
			code = append(code, b.Span)
		case len(b.Children) == 0:
			at := 0
			for prose := range outsideCode(b.Of(doc.Text)) {
				if prose.Start > at {
					code = append(code, text.Span{Start: b.Start + at, End: b.Start + prose.Start})
				}
				at = prose.End
			}
		}
	}
	return code
}
