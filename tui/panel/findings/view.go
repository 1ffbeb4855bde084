package findings

import (
	"fmt"
	"slices"
	"strings"

	"redline/core/doc/text"
	"redline/core/finding"
	"redline/core/review"
	"redline/tui/page"
	"redline/tui/ui/draw"
)

// rowsEach is the height of a finding that is not the current one.
const rowsEach = 2

// View draws the list, with the current finding opened out as a card.
func (p *Pane) View(width, height int) []string {
	current := p.Current()
	if current == nil {
		return p.empty(width)
	}
	var rows []string
	p.atRow = nil
	if p.filter.keeps != nil {
		rows, p.atRow = []string{p.kit.Dim.Render(" Showing " + p.filter.label)}, []string{""}
	}
	items := p.listed()
	at := slices.Index(items, current)
	room := height - len(rows)
	card := p.cardRows(current, width-4, max(room-1-rowsEach*min(len(items)-1, 2), 1))
	others := max(0, (room-1-len(card))/rowsEach)
	from, to := draw.Around(p.top, at, len(items), others)
	p.top = from
	for _, item := range items[from:to] {
		sign, standing := p.sign(item), item.Standing()
		head := draw.Line(p.heading(item))
		var entry []string
		if item == current {
			if standing != "" && len(head)+len(standing)+6 <= width {
				head = draw.Spread(p.kit.Bold.Render(head), p.kit.Dim.Render(standing), width-5)
			} else {
				head = p.kit.Bold.Render(head)
			}
			entry = draw.Indent(p.kit.Accent.Render("▌"), append([]string{sign + " " + head}, draw.Indent("  ", card)...))
		} else {
			entry = []string{" " + sign + " " + head, "   " + p.kit.Dim.Render(draw.Line(summary(item)))}
		}
		rows = append(rows, entry...)
		p.atRow = append(p.atRow, slices.Repeat([]string{item.ID}, len(entry))...)
	}
	return rows
}

// Caption names the current finding, above the docked card.
func (p *Pane) Caption() string {
	current := p.Current()
	if current == nil {
		return p.kit.Bold.Render("Findings")
	}
	sign, standing := p.sign(current), current.Standing()
	items := p.listed()
	about := fmt.Sprintf("%d of %d", slices.Index(items, current)+1, len(items))
	if p.filter.keeps != nil {
		about += " " + p.filter.label
	}
	if standing != "" {
		about += " · " + standing
	}
	return sign + " " + p.kit.Bold.Render(draw.Line(p.heading(current))) + p.kit.Dim.Render(" · "+about)
}

// Dock draws only the current card, in at most some rows.
func (p *Pane) Dock(width, most int) []string {
	p.atRow = nil
	if current := p.Current(); current != nil {
		return draw.Indent(" ", p.cardRows(current, width-2, most))
	}
	return p.empty(width)
}

func (p *Pane) empty(width int) []string {
	return draw.Paragraph(p.kit.Dim.Render, "No findings.", width)
}

// cachedCard spares a scroll from rendering the card's Markdown again.
type cachedCard struct {
	source  string
	width   int
	guessed bool // its colours
	rows    []string
}

func (p *Pane) cardRows(item *review.Item, width, most int) []string {
	const enough = 8 << 10 // to fill any pane
	if source := text.Head(body(item), enough); source != p.card.source || width != p.card.width || p.card.guessed != p.kit.Guessing {
		p.card = cachedCard{source: source, width: width, guessed: p.kit.Guessing, rows: page.Render(p.kit.Theme, source, max(width, 1))}
		if asked, answer, ok := strings.Cut(source, hardBreak); ok && item.Kind == finding.Resolution {
			p.card.rows = slices.Concat(draw.Wrap(p.kit.Dim.Render, unmarked(asked), width), page.Render(p.kit.Theme, answer, max(width, 1)))
		}
	}
	var below []string
	if about := strings.TrimSpace(strings.Join(append(remarks(item), p.credit(item)), "\n")); about != "" {
		below = draw.Wrap(p.kit.Dim.Render, about, width)
	}
	if len(p.card.rows)+len(below) <= most {
		return slices.Concat(p.card.rows, below)
	}
	below = below[:min(len(below), most/3)]
	return slices.Concat(p.card.rows[:max(0, min(len(p.card.rows), most-len(below)-1))], below, []string{p.kit.More(width)})
}
