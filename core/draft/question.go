package draft

import (
	"slices"
	"strings"

	"redline/core/doc/markdown"
	"redline/core/doc/text"
	"redline/core/doc/words"
)

// Question is an entry in a draft's list of open questions.
type Question struct {
	text.Span        // the whole item
	Text      string // what it asks, on one line

	box     text.Span   // "[ ]", or the empty span where one would go
	lines   []text.Span // that hold Text
	number  int         // as a reviewer would count it, settled ones included
	settled bool
}

// OpenQuestions lists the questions that the draft has not settled, in order.
func OpenQuestions(doc *markdown.Doc) []Question {
	return slices.DeleteFunc(allQuestions(doc), func(q Question) bool { return q.settled })
}

// listing is what a heading says of the list beneath it.
type listing uint8

const (
	noQuestions listing = iota
	onlyQuestions
	someQuestions // "Risks and open questions"
	settledQuestions
)

func listingOf(title string) listing {
	title, _, _ = strings.Cut(title, " (")
	if !strings.Contains(strings.ToLower(title), "question") {
		return noQuestions
	}
	kind, open, count := onlyQuestions, false, 0
	for _, word := range words.Split(strings.TrimLeft(title, "0123456789.")) {
		count++
		switch word {
		case "question", "questions", "section", "appendix", "key":
		case "open", "unresolved", "outstanding", "remaining", "pending", "unanswered", "clarifying":
			open = true
		case "resolved", "answered", "closed", "settled":
			kind = settledQuestions
		case "for", "to":
			return kind // "Questions for the team"
		default:
			if len(word) > 2 {
				kind = max(kind, someQuestions)
			}
		}
	}
	const longest = 6 // words; past that it is a title that speaks of questions
	if count > longest || kind == someQuestions && !open {
		return noQuestions
	}
	return kind
}

// allQuestions lists settled questions too, since answers name and count those as well.
func allQuestions(doc *markdown.Doc) []Question {
	r := questionReader{doc: doc}
	kinds := map[*markdown.Section]listing{}
	var kind, bySection listing
	next := 0
	for _, b := range doc.Blocks {
		switch b.Kind {
		case markdown.Heading:
			section := doc.Sections[next]
			kind = sectionListing(section, kinds[section.Parent])
			if isTitle := next == 0 && b.Level == 1; !isTitle {
				kinds[section] = kind
			} else if kind == someQuestions {
				kind = noQuestions
			}
			bySection, next = kind, next+1
		case markdown.Paragraph:
			if line := strings.TrimSpace(b.Lines[len(b.Lines)-1].Of(doc.Text)); bySection == noQuestions && isLabel(line) {
				kind = listingOf(line)
			} else if kind != noQuestions {
				r.struck(b.Lines)
			}
		case markdown.List:
			if kind != noQuestions {
				r.list(b, kind, false)
			}
			kind = bySection
		default:
		}
	}
	return r.found
}

func sectionListing(section *markdown.Section, parent listing) listing {
	kind := listingOf(section.Title)
	if kind != noQuestions || parent == noQuestions || isSuggestions(section) {
		return kind
	}
	if listingOf(section.Title+" questions") == settledQuestions {
		return settledQuestions
	}
	return max(parent, someQuestions)
}

// isLabel reports whether a line stands in for a heading.
func isLabel(line string) bool {
	return strings.HasSuffix(line, ":") || strings.HasPrefix(line, "**") && strings.HasSuffix(line, "**")
}

type questionReader struct {
	doc   *markdown.Doc
	found []Question
	count int
}

func (r *questionReader) list(list *markdown.Block, kind listing, nested bool) {
	for _, item := range list.Children {
		if len(item.Children) == 0 || item.Children[0].Kind != markdown.Paragraph {
			continue
		}
		q := r.read(item)
		boxed, asks := q.box.Len() > 0, strings.ContainsAny(q.Text, "?？")
		isGroup := !boxed && !asks && len(item.Children) > 1 && strings.ContainsAny(item.Of(r.doc.Text), "?？")
		counts := boxed || asks || kind != someQuestions && !isGroup
		if nested {
			counts = boxed && asks // the rest are a question's options and notes
		}
		if counts && !saysNone(q.Text) {
			q.settled = q.settled || kind == settledQuestions
			r.add(q, kind != settledQuestions)
		}
		r.struck(item.Children[0].Lines[1:])
		for _, child := range item.Children {
			if child.Kind == markdown.List {
				r.list(child, max(kind, someQuestions), !isGroup)
			}
		}
	}
}

func (r *questionReader) add(q Question, counted bool) {
	if counted {
		r.count++
		q.number = r.count
	}
	r.found = append(r.found, q)
}

// struck adds the questions that were settled by striking out their whole line.
func (r *questionReader) struck(lines []text.Span) {
	for _, line := range lines {
		if asked, ok := struckText(strings.TrimSpace(line.Of(r.doc.Text))); ok {
			r.add(Question{Span: line, Text: strings.TrimPrefix(asked, "- [ ] "), settled: true}, true)
		}
	}
}

func struckText(s string) (string, bool) {
	rest, struck := strings.CutPrefix(s, "~~")
	if asked, _, ours := strings.Cut(rest, resolved); struck && ours {
		return asked, true
	}
	asked, _, closed := strings.Cut(rest, "~~")
	return asked, struck && closed
}

func (r *questionReader) read(item *markdown.Block) Question {
	src := r.doc.Text
	lines := item.Children[0].Lines
	first := lines[0].Trim(src)
	q := Question{Span: item.Span, box: text.At(first.Start)}
	for _, box := range []string{"[ ]", "[]", "[x]", "[X]"} {
		if rest, ok := strings.CutPrefix(first.Of(src), box); ok && !strings.HasPrefix(rest, "(") {
			q.box.End += len(box)
			q.settled = strings.ContainsAny(box, "xX")
		}
	}
	q.lines = []text.Span{text.Span{Start: q.box.End, End: first.End}.Trim(src)}
	parts := []string{q.lines[0].Of(src)}
	for _, line := range lines[1:] {
		if line = line.Trim(src); !continues(parts[len(parts)-1], line.Of(src), src[line.Start-1] != '\n') {
			break
		}
		q.lines, parts = append(q.lines, line), append(parts, line.Of(src))
	}
	q.Text = strings.Join(parts, " ")
	if asked, ok := struckText(q.Text); ok {
		q.Text, q.settled = asked, true
	} else if asked, _, ok := strings.Cut(q.Text, "**RESOLVED"); ok {
		q.Text, q.settled = asked, true
	} else if q.box.Len() == 0 {
		q.settled = holdsAnswer(item.Of(src))
	}
	return q
}

// continues reports whether a line is the rest of a wrapped question, and not a note under it.
func continues(previous, line string, indented bool) bool {
	return line != "" && !strings.ContainsAny(line[:1], "*~") && !strings.Contains(previous, resolved) &&
		(indented || !strings.HasSuffix(previous, "?"))
}

// holdsAnswer reports whether an item with no box to tick goes on to give its own answer.
func holdsAnswer(item string) bool {
	_, rest, _ := strings.Cut(strings.ToLower(strings.ReplaceAll(item, "*", "")), "?")
	rest = strings.TrimLeft(rest, " \t\r\n-–—→(>")
	return slices.ContainsFunc([]string{"resolved", "answer:", "answered", "a:", "decision:", "decided"},
		func(word string) bool { return strings.HasPrefix(rest, word) })
}

// saysNone reports whether an item only says that there are no questions.
func saysNone(item string) bool {
	const opening = 200
	key := words.Key(item[:min(len(item), opening)]) + " "
	if key == " " {
		return true
	}
	return !strings.Contains(item, "?") && slices.ContainsFunc(
		[]string{"none ", "n a ", "nothing ", "no open ", "no questions ", "no outstanding ", "no remaining ", "all questions ", "all resolved "},
		func(start string) bool { return strings.HasPrefix(key, start) })
}

// writtenAnswers is where the draft holds answers that came from a review.
func writtenAnswers(src string, questions []Question) []text.Span {
	var spans []text.Span
	for _, q := range questions {
		line := text.LineAt(src, q.Start)
		if at := strings.Index(line.Of(src), resolved); at >= 0 {
			spans = append(spans, text.Span{Start: line.Start + at, End: line.End})
		}
	}
	return spans
}
