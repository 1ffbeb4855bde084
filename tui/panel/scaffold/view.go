package scaffold

import (
	"fmt"
	"slices"

	"redline/core/doc/text"
	"redline/core/review"
	"redline/core/session/suite"
	"redline/tui/ui/draw"
	"redline/tui/ui/keys"
)

// rowsEach is the height of an item that is not the current one.
const rowsEach = 2

// View draws the list, with the current item opened out as a card.
func (p *Panel) View(width, height int) []string {
	if p.atRow = nil; p.file == nil || p.current() == nil {
		return append(p.empty(width), p.untested(width)...)
	}
	rows := p.untested(width)
	if place := p.place(); place != "" {
		rows = append(rows, p.kit.Dim.Render(" "+place))
	}
	p.atRow = slices.Repeat([]int{p.index}, len(rows))
	room := height - len(rows)
	card := p.card(p.items[p.index], "  ", width-1)
	card = card[:min(len(card), max(1, room-1))]
	others := max(0, (room-1-len(card))/rowsEach)
	from, to := draw.Around(p.top, p.index, len(p.items), others)
	p.top = from
	for at := from; at < to; at++ {
		item := p.items[at]
		entry := []string{" " + p.sign(item) + " " + p.heading(item), "   " + p.kit.Dim.Render(draw.Line(p.subject(item)))}
		if at == p.index {
			entry = draw.Indent(p.kit.Accent.Render("▌"), append([]string{p.sign(item) + " " + p.kit.Bold.Render(p.heading(item))}, card...))
		}
		rows, p.atRow = append(rows, entry...), append(p.atRow, slices.Repeat([]int{at}, len(entry))...)
	}
	return rows
}

// frame reaches from an error back to the head of its test, if a small page can hold both.
func frame(f *suite.File, item *review.Item) text.Span {
	const mostLines = 8
	if test := f.TestOf(item); test != nil && len(item.Fix.Edits) == 0 && test.Span.Contains(item.Place.Span) {
		span := text.Span{Start: test.Span.Start, End: item.Place.End}
		if first, last := f.Document().Lines.Range(span); last-first < mostLines {
			return span
		}
	}
	return text.Span{}
}

// place says which of several files is shown.
func (p *Panel) place() string {
	if files := p.suite.Files; len(files) > 1 {
		return fmt.Sprintf("file %d of %d", slices.Index(files, p.file)+1, len(files))
	}
	return ""
}

// card is an item's scenario, then what is wrong.
func (p *Panel) card(item *review.Item, margin string, width int) (rows []string) {
	add := func(style func(...string) string, words string) {
		rows = append(rows, draw.Wrap(style, text.Head(words, 2000), width-len(margin)-1)...)
	}
	if row := p.file.ScenarioOf(item); row != nil {
		add(p.kit.Accent.Render, summary(row))
		for _, cell := range cells(row) {
			add(p.kit.Text.Render, cell)
		}
		add(p.kit.Dim.Render, p.message(item))
		return draw.Indent(margin, rows)
	}
	if item.Test != "" {
		add(p.kit.Accent.Render, item.Test)
	}
	add(p.kit.Text.Render, p.message(item))
	return draw.Indent(margin, rows)
}

// empty says why there is nothing to step through.
func (p *Panel) empty(width int) []string {
	style, k := p.kit.Good, p.kit.Keys
	var words string
	done := "✓ Every test here is real"
	if p.file != nil && p.file.Tally().Waived > 0 {
		done += " or waived"
	}
	switch {
	case p.trouble != nil:
		style, words = p.kit.Warn, draw.Sentence(p.trouble.Error())
	case p.file == nil:
		style, words = p.kit.Dim, "Reading the tests…"
	case p.file.Unwritten():
		words = fmt.Sprintf("%s. %s shows the diff, and writes it.", done, k.Key(keys.Write))
	default:
		words = done + ", and on disk."
	}
	if p.file != nil && !p.suite.Tally().Valid() {
		words += fmt.Sprintf(" %s goes on to the next file.", k.Key(keys.Next))
	}
	return draw.Paragraph(style.Render, words, width)
}

// Caption names the current item, above the docked card.
func (p *Panel) Caption() string {
	if p.file == nil {
		return p.kit.Bold.Render(p.Title())
	}
	caption, about := p.kit.Bold.Render(p.Title()), ""
	if item := p.current(); item != nil {
		caption, about = p.sign(item)+" "+p.kit.Bold.Render(p.heading(item)), fmt.Sprintf(" · %d of %d", p.index+1, len(p.items))
	}
	if place := p.place(); place != "" {
		about += " · " + place
	}
	if p.draft != nil { // beside the decisions, a narrow top bar has no room for it
		about += " · " + p.attempt()
	}
	return caption + p.kit.Dim.Render(about)
}

// Dock draws only the current card, and the requirements without a real test.
func (p *Panel) Dock(width, height int) []string {
	p.atRow = nil
	untested := p.untested(width)
	if p.file == nil || p.current() == nil {
		return append(p.empty(width), untested...)
	}
	card := p.card(p.current(), " ", width)
	return append(card[:min(len(card), max(1, height-len(untested)))], untested...)
}
