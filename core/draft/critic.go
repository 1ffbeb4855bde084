package draft

import (
	"sort"
	"strings"

	"redline/core/finding"
	"redline/core/markdown"
	"redline/core/text"
)

// marks lists the CriticMarkup outside code. Accepting a mark leaves its new
// text and rejecting it leaves the old; a comment changes nothing.
func marks(doc *markdown.Doc) []finding.Finding {
	src := doc.Text
	closers := map[string]string{"{++": "++}", "{--": "--}", "{~~": "~~}", "{>>": "<<}", "{==": "==}"}
	var found []finding.Finding
	var code []text.Span
	for at := 0; len(found) <= finding.Max; {
		n := strings.IndexByte(src[at:], '{')
		if at += n + 1; n < 0 || at+2 > len(src) {
			break
		}
		start, opener := at-1, src[at-1:at+2]
		if closers[opener] == "" || strings.HasSuffix(src[:start], `\`) {
			continue
		}
		if code == nil {
			code = codeSpans(doc)
		}
		if i := sort.Search(len(code), func(i int) bool { return code[i].End > start }); i < len(code) && code[i].Start <= start {
			continue
		}
		inner, _, closed := strings.Cut(src[at+2:], closers[opener])
		if !closed {
			delete(closers, opener) // no later one closes either
			continue
		}
		// The mark is the last opener before the closer; earlier ones are text.
		if n := strings.LastIndex(inner, opener); n >= 0 {
			at += 2 + n
			continue
		}
		place := text.Span{Start: start, End: at + 2 + len(inner) + 3}
		if f, ok := readMark(src, place); ok {
			found = append(found, f)
			at = f.Place.End
		}
	}
	return found
}

func readMark(src string, place text.Span) (finding.Finding, bool) {
	f := finding.Finding{Source: finding.FromDraft, Kind: finding.Suggestion, Severity: finding.Minor, Place: place}
	inner := src[place.Start+3 : place.End-3]
	var before, after string
	switch src[place.Start+1] {
	case '+':
		after, f.Title = inner, "Insert "+excerpt(inner)
	case '-':
		before, f.Title = inner, "Delete "+excerpt(inner)
	case '~':
		var ok bool
		if before, after, ok = strings.Cut(inner, "~>"); !ok {
			return f, false
		}
		f.Title = "Replace " + excerpt(before) + " with " + excerpt(after)
	case '>':
		f.Kind, f.Body = finding.Comment, strings.TrimSpace(inner)
	default:
		f.Kind, f.Title = finding.Comment, "On "+excerpt(inner)
		if rest, ok := strings.CutPrefix(src[place.End:], "{>>"); ok {
			if n := strings.IndexAny(rest, "{}"); n >= 2 && rest[n-2:n+1] == "<<}" {
				f.Body, f.Place.End = strings.TrimSpace(rest[:n-2]), place.End+3+n+1
			}
		}
	}
	if f.Kind == finding.Suggestion {
		f.Fix, f.Revert = []text.Edit{{Span: place, New: after}}, []text.Edit{{Span: place, New: before}}
	}
	// The word before it keeps a mark from taking over the id of an equal one that has been decided.
	f.ID = finding.ID("mark", wordBefore(src, place.Start), text.WithLineEnd(f.Place.Of(src), "\n"))
	return f, true
}

func wordBefore(src string, at int) string {
	const longest = 40
	near := strings.TrimRight(src[max(0, at-longest):at], " ")
	return near[strings.LastIndexAny(near, " \n")+1:]
}

// codeSpans is the draft's code blocks and inline code, in order, and never nil.
func codeSpans(doc *markdown.Doc) []text.Span {
	code := []text.Span{}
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
