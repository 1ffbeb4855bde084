package export

import (
	"bytes"
	"html"
	"sort"
	"strings"

	"redline/core/doc/markdown"
	"redline/core/doc/text"
	"redline/core/doc/track"
)

// ink is how a byte of the text is drawn.
type ink uint8

const (
	plain ink = iota
	pinned
	added
	addedAccepted
)

var inkTags = [...][2]string{
	pinned:        {"<mark>", "</mark>"},
	added:         {`<ins class="pending">`, "</ins>"},
	addedAccepted: {`<ins class="accepted">`, "</ins>"},
}

// extra is HTML that belongs at an offset in the text.
type extra struct {
	at    int
	html  string
	lines bool // it is deleted lines or their number, which stand apart if they fall between blocks
}

// extras is a queue of them, in order.
type extras []extra

func (q extras) sorted() extras {
	sort.SliceStable(q, func(i, j int) bool { return q[i].at < q[j].at })
	return q
}

// upTo takes those at or before an offset.
func (q *extras) upTo(offset int) extras {
	n := 0
	for n < len(*q) && (*q)[n].at <= offset {
		n++
	}
	taken := (*q)[:n]
	*q = (*q)[n:]
	return taken
}

// sheet writes the revised text as HTML, from first byte to last. Rendering
// that text, and slipping the deletions in, keeps the page well formed however
// the changes cut across the Markdown.
type sheet struct {
	*bytes.Buffer
	budget  *markdown.Budget
	links   *markdown.Doc // resolves reference links
	changes []change
	src     string
	inks    []ink
	inline  extras // deletions, and the numbers of findings
	cards   extras

	diagramsLeft *int // to draw on the whole page; nil in a card, which is too narrow for one
}

func newSheet(out *bytes.Buffer, r revision, spent *markdown.Budget) *sheet {
	s := &sheet{Buffer: out, budget: spent, changes: r.changes, src: r.text, inks: make([]ink, len(r.text))}
	for _, c := range r.changes {
		style := added
		if c.state == track.Accepted {
			style = addedAccepted
		}
		s.paint(c.Span, style)
		if c.removed != "" && !fillsBox(r.text, c) {
			s.inline = append(s.inline, extra{
				at:    c.Start,
				html:  `<del class="` + stateWord(c.state) + `">` + escape(c.removed) + "</del>",
				lines: strings.HasSuffix(c.removed, "\n"),
			})
		}
	}
	return s
}

// fillsBox reports whether a change only ticks a task, which its box shows.
func fillsBox(src string, c change) bool {
	return c.removed == " " && c.Start > 0 && strings.HasPrefix(src[c.Start-1:], "[x]")
}

func (s *sheet) paint(span text.Span, style ink) {
	for i := span.Start; i < span.End; i++ {
		s.inks[i] = max(s.inks[i], style)
	}
}

// write draws a span with its inks and extras. show turns source into HTML.
func (s *sheet) write(span text.Span, show func(string) string) {
	for at := span.Start; at < span.End; {
		s.flush(at)
		limit := span.End
		if len(s.inline) > 0 {
			limit = min(limit, s.inline[0].at)
		}
		end, style := at, s.inks[at]
		for _, next := range s.inks[at:limit] {
			if next != style {
				break
			}
			end++
		}
		tags := inkTags[style]
		s.put(tags[0], show(s.src[at:end]), tags[1])
		at = end
	}
}

// flush writes the inline extras that are due at an offset.
func (s *sheet) flush(offset int) {
	for _, e := range s.inline.upTo(offset) {
		s.put(e.html)
	}
}

// margin writes the cards that are due at an offset.
func (s *sheet) margin(offset int) {
	for _, card := range s.cards.upTo(offset) {
		s.put(card.html)
	}
}

// between writes, between two tags, the lines deleted before an offset.
func (s *sheet) between(offset int, open, end string) {
	due := s.inline
	whole := len(due.upTo(offset))
	for whole > 0 && !s.inline[whole-1].lines {
		whole--
	}
	if whole > 0 {
		s.put(open)
		for _, e := range s.inline[:whole] {
			s.put(e.html)
		}
		s.inline = s.inline[whole:]
		s.put(end)
	}
}

// changedClass marks a block to which anything was added, even if that is
// only markup, which takes no room.
func (s *sheet) changedClass(span text.Span) string {
	for _, style := range s.inks[span.Start:span.End] {
		if style >= added {
			return ` class="changed"`
		}
	}
	return ""
}

func (s *sheet) put(parts ...string) {
	for _, part := range parts {
		if part != "" {
			s.WriteString(part)
		}
	}
}

// escape makes any text safe and visible in a page.
func escape(s string) string { return html.EscapeString(text.Visible(s)) }
