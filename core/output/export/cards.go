package export

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"redline/core/doc/markdown"
	"redline/core/doc/text"
	"redline/core/doc/track"
	"redline/core/finding"
)

// numbering numbers the findings of a page from top to bottom.
type numbering struct {
	budget *markdown.Budget
	index  []string          // a link to every card
	badges map[string]string // the same links, by finding
}

// card gives a finding the next number.
func (n *numbering) card(f Finding) string {
	number := len(n.index) + 1
	n.index = append(n.index, f.number(number))
	n.badges[f.ID] = f.number(number)
	return f.card(number, n.budget)
}

// pinCards puts each finding's card beside its place, and gives back those that have none.
func (p part) pinCards(s *sheet, numbers *numbering) (general []string) {
	changedAt := p.revised.changeEnds()
	place := func(f Finding) int {
		if pin, ok := p.revised.pins[f.ID]; ok {
			return pin.End
		}
		if at, ok := changedAt[f.ID]; ok {
			return at
		}
		return -1
	}
	findings := slices.SortedStableFunc(slices.Values(p.findings), func(a, b Finding) int { return cmp.Compare(place(a), place(b)) })
	lines := text.IndexLines(p.revised.text)
	painted := 0
	for _, f := range findings {
		end, changes := changedAt[f.ID]
		if f.Kind == finding.Resolution && changes {
			f.Title, f.Body = "", f.Fix.Proposal // the question stands right beside the card
		}
		at, card := place(f), numbers.card(f)
		if at < 0 {
			general = append(general, card)
			continue
		}
		if !changes || lines.Number(end) != lines.Number(at) {
			s.inline = append(s.inline, extra{at: at, html: numbers.badges[f.ID]})
			pin := p.revised.pins[f.ID]
			if f.State != track.Rejected && pin.End > painted {
				s.paint(text.Span{Start: max(pin.Start, painted), End: pin.End}, pinned)
				painted = pin.End
			}
		}
		s.cards = append(s.cards, extra{at: at, html: card})
	}
	return general
}

// pinBadges puts a finding's number after its last change in a file, wherever its card is.
func (p part) pinBadges(s *sheet, numbers *numbering) {
	deletesLines := map[string]bool{}
	for _, c := range p.revised.changes {
		deletesLines[c.finding] = c.Len() == 0 && strings.HasSuffix(c.removed, "\n")
	}
	changedAt := p.revised.changeEnds()
	for _, id := range slices.Sorted(maps.Keys(changedAt)) {
		if badge := numbers.badges[id]; badge != "" {
			s.inline = append(s.inline, extra{at: changedAt[id], html: badge, lines: deletesLines[id]})
		}
	}
	s.inline = s.inline.sorted()
}

// tone picks a finding's colour.
func (f Finding) tone() string {
	if f.State == track.Pending && f.Severity != finding.Minor {
		return escape(string(f.Severity))
	}
	return stateWord(f.State)
}

func (f Finding) number(n int) string {
	return fmt.Sprintf(`<a class="number %s" href="#finding-%d">%d</a>`, f.tone(), n, n)
}

func (f Finding) card(n int, spent *markdown.Budget) string {
	var out bytes.Buffer
	fmt.Fprintf(&out, `<aside id="finding-%d" class="%s"><div class="label">%s<b>%s</b>`, n, f.tone(), f.number(n), escape(f.kind()))
	if f.isSettled() {
		fmt.Fprintf(&out, "<i>%s</i>", escape(f.outcome()))
	}
	out.WriteString("</div>")
	if f.Title != "" {
		title := newSheet(&out, revision{text: text.VisibleLine(f.Title)}, spent)
		title.put(`<p class="title">`)
		title.prose(nil, []text.Span{{End: len(title.src)}})
		title.put("</p>")
	}
	if f.Title == "" || f.Body != "" {
		out.WriteString(render(cmp.Or(f.Body, f.Fix.Proposal), spent))
	}
	for _, note := range f.Notes {
		out.WriteString(`<p class="note">` + escape(note) + "</p>")
	}
	if source := f.source(); source != "" {
		out.WriteString("<small>" + escape(source) + "</small>")
	}
	return out.String() + "</aside>"
}

func (f Finding) source() string {
	source := f.Origin().Name
	if f.Source == finding.FromVerdict && source != "" {
		source = filepath.Base(source)
	}
	if len(f.Critics()) > 0 {
		source = strings.Join(f.Critics(), ", ") + " in " + source
	}
	if f.Untrusted {
		source += " (untrusted)"
	}
	return strings.TrimSpace(source)
}

// render gives Markdown as HTML, or as it is written if it is past a limit.
func render(source string, spent *markdown.Budget) string {
	var out bytes.Buffer
	if err := newSheet(&out, revision{text: source}, spent).document(); err != nil {
		return "<p>" + escape(source) + "</p>"
	}
	return out.String()
}
