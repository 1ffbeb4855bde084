package assist

import (
	"cmp"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"redline/core/doc/text"
	"redline/core/review"
	"redline/core/studio"
	"redline/tui/page"
	"redline/tui/ui/draw"
)

// cachedCard spares a scroll or a spinner from rendering an answer again.
type cachedCard struct {
	turn  *review.Turn
	width int
	rows  []string
}

// head is all that shows of a collapsed answer.
func (p *Panel) head(x studio.Exchange, style func(...string) string, width int) []string {
	heading, about := p.heading(x), strings.Join(p.facts(x), " · ")
	if ansi.StringWidth(heading+about)+2 <= width {
		return []string{style(heading) + "  " + p.kit.Dim.Render(about)}
	}
	return append([]string{draw.Fit(style(heading), width)}, draw.Wrap(p.kit.Dim.Render, about, width)...)
}

// open draws an answer in at most some rows. A fix gives most of them to its edits.
func (p *Panel) open(x studio.Exchange, width, most int) []string {
	if p.card.turn != x.Turn || p.card.width != width {
		const enough = 8 << 10 // to fill any pane
		p.card = cachedCard{turn: x.Turn, width: width, rows: p.body(x, text.Head(p.words(x), enough), width)}
	}
	head, body, entries := p.head(x, p.kit.Bold.Render, width), p.card.rows, p.entries(x, width, false)
	list := slices.Concat(entries...)
	room := most - len(head)
	if len(body)+len(list) <= room {
		return slices.Concat(head, body, list)
	}
	room = max(1, room-1)
	share := room / 3
	if x.Mode != review.Revise {
		share = room - 1
	}
	body = body[:min(len(body), max(share, room-len(list)))]
	room -= len(body)
	edit := max(0, p.edit(x))
	first, last := len(slices.Concat(entries[:min(edit, len(entries))]...)), len(slices.Concat(entries[:min(edit+1, len(entries))]...))-1
	list = list[draw.Window(0, first, last, len(list), room):]
	return slices.Concat(head, body, list[:min(len(list), room)], []string{p.kit.More(width)})
}

func (p *Panel) instruction(words string, width int) []string {
	if words == "" {
		return nil
	}
	return []string{draw.Fit(p.kit.Dim.Render("You: "+draw.Line(words)), width)}
}

// body is the person's words and the agent's. A failure is not Markdown.
func (p *Panel) body(x studio.Exchange, words string, width int) []string {
	rows := p.instruction(x.Instruction, width)
	switch {
	case x.Failure == studio.Cancelled:
		return append(rows, "Nothing was changed.")
	case x.Failure != "":
		return append(rows, draw.Wrap(p.kit.Warn.Render, words, width)...)
	case words == "":
		return rows
	}
	return append(rows, page.Render(p.kit.Theme, words, max(width, 1))...)
}

// entries lists an answer's edits, then those that were refused, then what our checks said.
func (p *Panel) entries(x studio.Exchange, width int, whole bool) [][]string {
	var entries [][]string
	current := p.edit(x)
	for n, edit := range x.Edits {
		entries = append(entries, p.editRows(edit, n == current && !whole, width))
	}
	for _, refusal := range x.Refused {
		entries = append(entries, draw.Wrap(p.kit.Warn.Render, "Refused: "+refusal, width))
	}
	for _, check := range x.Checks {
		entries = append(entries, draw.Wrap(p.kit.Warn.Render, "Check, "+check, width))
	}
	if x.Mode == review.Advise && len(x.Checks) == 0 && x.Failure == "" {
		entries = append(entries, draw.Wrap(p.kit.Dim.Render, "redline's own checks pass.", width))
	}
	return entries
}

func (p *Panel) editRows(edit *review.Item, current bool, width int) []string {
	const roomy = 60
	k := p.kit
	sign, standing := k.Dim.Render("○"), k.Dim.Render(edit.Standing())
	switch {
	case edit.Declined():
		sign = k.Bad.Render("✗")
	case edit.Resolved():
		sign = k.Good.Render("✓")
	case held(edit):
		why := map[review.Hold]string{review.OutOfScope: "held: out of scope", review.OnLock: "held: locked text"}[edit.Held]
		sign, standing = k.Warn.Render("!"), k.Warn.Render(cmp.Or(why, string(edit.Held)))
	}
	where := " " + sign + " " + p.lines(edit.Place)
	if current {
		where = k.Accent.Render("›") + sign + " " + k.Bold.Render(p.lines(edit.Place))
	}
	before, after := p.session.Change(edit)
	var sides []string
	if before != "" {
		sides = append(sides, k.Bad.Render("− ")+k.Deleted.Render(draw.Line(before)))
	}
	if after != "" {
		sides = append(sides, k.Good.Render("+ ")+k.Inserted.Render(draw.Line(after)))
	}
	if width >= roomy {
		return []string{draw.Spread(where+"  "+strings.Join(sides, "  "), " "+standing, width)}
	}
	return draw.Clip(append([]string{where + " " + standing}, draw.Indent("   ", sides)...), width)
}
