package draft

import (
	"slices"
	"strconv"
	"strings"

	"redline/core/doc/markdown"
	"redline/core/doc/text"
	"redline/core/doc/words"
)

// Question is something that a draft leaves to be answered.
type Question struct {
	text.Span        // the whole item, heading or marker
	Text      string // what it asks, on one line

	doc     *markdown.Doc
	key     string // of Text, once it is gathered
	form    questionForm
	box     text.Span   // "[ ]", or the empty span where one would go
	lines   []text.Span // that hold Text
	answer  text.Span   // the one that a review wrote, if any
	number  int         // as a reviewer would count it, settled ones included
	shown   int         // the number that the draft gives it, if any
	settled bool
}

type questionForm uint8

const (
	listed questionForm = iota
	headed
	marked
)

func settledCount(questions []Question) (count int) {
	for _, q := range questions {
		if q.settled {
			count++
		}
	}
	return count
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
	if !text.ContainsFold(title, "question") {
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
			if parent := kinds[section.Parent]; parent != noQuestions && r.heading(section, parent) {
				kind = noQuestions // what it lists are its options
			}
			if isTitle := next == 0 && b.Level == 1; !isTitle && kind != noQuestions {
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
	all := withMarkers(doc, r.found)
	for i := range all {
		q := &all[i]
		q.doc = doc
		if q.form != listed || !q.settled {
			continue
		}
		line := text.LineAt(doc.Text, q.Start)
		if at := strings.Index(line.Of(doc.Text), resolved); at >= 0 {
			q.answer = text.Span{Start: line.Start + at, End: line.End}
		}
	}
	return all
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

// heading adds a subheading if it is a question, and reports whether it is.
func (r *questionReader) heading(section *markdown.Section, kind listing) bool {
	title := section.Title
	if !strings.ContainsAny(title, "?？") && ownNumber(words.Key(title)) == 0 {
		return false
	}
	q := Question{Span: section.Heading.Span, Text: title, form: headed, shown: leadingNumber(title)}
	asked, struck := struckText(title)
	if struck {
		q.Text = asked
	}
	q.settled = struck || kind == settledQuestions || holdsAnswer(title) || strings.Contains(title, "RESOLVED")
	for b := range markdown.Walk(section.Own()) {
		for _, line := range b.Lines {
			q.settled = q.settled || b.Kind == markdown.Paragraph && givesAnswer(line.Of(r.doc.Text))
			if strings.HasPrefix(line.Of(r.doc.Text), answerLabel) {
				q.answer = line
			}
		}
	}
	r.add(q, kind != settledQuestions)
	return true
}

// leadingNumber is the number in an opening "3." or "3)", or 0.
func leadingNumber(s string) int {
	digits := s[:max(strings.IndexAny(text.Clip(s, 10), ".)"), 0)]
	if digits == "" {
		return 0
	}
	n, _ := strconv.Atoi(strings.TrimSpace(digits)) // 0 if it is no number
	return max(n, 0)
}

func (r *questionReader) list(list *markdown.Block, kind listing, nested bool) {
	r.found = slices.Grow(r.found, len(list.Children))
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

func (r *questionReader) read(item *markdown.Block) Question {
	src := r.doc.Text
	lines := item.Children[0].Lines
	first := lines[0].Trim(src)
	q := Question{Span: item.Span, box: text.At(first.Start), shown: leadingNumber(src[item.Start:first.Start])}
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
