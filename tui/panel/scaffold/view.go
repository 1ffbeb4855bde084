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
	if p.cursor.atRow = nil; p.file == nil || p.cursor.current() == nil {
		return append(p.overview().empty(width), p.overview().untested(width)...)
	}
	rows := p.overview().untested(width)
	if place := p.overview().place(); place != "" {
		rows = append(rows, p.kit.Dim.Render(" "+place))
	}
	p.cursor.atRow = slices.Repeat([]int{p.cursor.index}, len(rows))
	room := height - len(rows)
	card := p.words.card(p.cursor.items[p.cursor.index], "  ", width-1)
	card = card[:min(len(card), max(1, room-1))]
	others := max(0, (room-1-len(card))/rowsEach)
	from, to := draw.Around(p.cursor.top, p.cursor.index, len(p.cursor.items), others)
	p.cursor.top = from
	for at := from; at < to; at++ {
		item := p.cursor.items[at]
		entry := []string{" " + p.words.sign(item) + " " + p.words.heading(item), "   " + p.kit.Dim.Render(draw.Line(p.words.subject(item)))}
		if at == p.cursor.index {
			entry = draw.Indent(p.kit.Accent.Render("▌"), append([]string{p.words.sign(item) + " " + p.kit.Bold.Render(p.words.heading(item))}, card...))
		}
		rows, p.cursor.atRow = append(rows, entry...), append(p.cursor.atRow, slices.Repeat([]int{at}, len(entry))...)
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

// overview speaks of the suite as a whole. Its file is nil while there is none to show.
type overview struct {
	kit     draw.Kit
	suite   *suite.Suite
	file    *suite.File
	trouble error
}

func (p *Panel) overview() overview { return overview{p.kit, p.suite, p.file, p.trouble} }

// place says which of several files is shown.
func (o overview) place() string {
	if files := o.suite.Files; len(files) > 1 {
		return fmt.Sprintf("file %d of %d", slices.Index(files, o.file)+1, len(files))
	}
	return ""
}

// card is an item's scenario, then what is wrong.
func (w wording) card(item *review.Item, margin string, width int) (rows []string) {
	add := func(style func(...string) string, words string) {
		rows = append(rows, draw.Wrap(style, text.Head(words, 2000), width-len(margin)-1)...)
	}
	if row := w.file.ScenarioOf(item); row != nil {
		add(w.kit.Accent.Render, summary(row))
		for _, cell := range cells(row) {
			add(w.kit.Text.Render, cell)
		}
		add(w.kit.Dim.Render, w.message(item))
		return draw.Indent(margin, rows)
	}
	if item.Test != "" {
		add(w.kit.Accent.Render, item.Test)
	}
	add(w.kit.Text.Render, w.message(item))
	return draw.Indent(margin, rows)
}

// empty says why there is nothing to step through.
func (o overview) empty(width int) []string {
	style, k := o.kit.Good, o.kit.Keys
	var words string
	done := "✓ Every test here is real"
	if o.file != nil && o.file.Tally().Waived > 0 {
		done += " or waived"
	}
	switch {
	case o.trouble != nil:
		style, words = o.kit.Warn, draw.Sentence(o.trouble.Error())
	case o.file == nil:
		style, words = o.kit.Dim, "Reading the tests…"
	case o.file.Unwritten():
		words = fmt.Sprintf("%s. %s shows the diff, and writes it.", done, k.Key(keys.Write))
	default:
		words = done + ", and on disk."
	}
	if o.file != nil && !o.suite.Tally().Valid() {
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
	if item := p.cursor.current(); item != nil {
		caption, about = p.words.sign(item)+" "+p.kit.Bold.Render(p.words.heading(item)), fmt.Sprintf(" · %d of %d", p.cursor.index+1, len(p.cursor.items))
	}
	if place := p.overview().place(); place != "" {
		about += " · " + place
	}
	if p.draft != nil { // beside the decisions, a narrow top bar has no room for it
		about += " · " + p.ask.attempt(p.file)
	}
	return caption + p.kit.Dim.Render(about)
}

// Dock draws only the current card, and the requirements without a real test.
func (p *Panel) Dock(width, height int) []string {
	p.cursor.atRow = nil
	untested := p.overview().untested(width)
	if p.file == nil || p.cursor.current() == nil {
		return append(p.overview().empty(width), untested...)
	}
	card := p.words.card(p.cursor.current(), " ", width)
	return append(card[:min(len(card), max(1, height-len(untested)))], untested...)
}
