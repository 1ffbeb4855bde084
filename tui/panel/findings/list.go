package findings

import (
	"fmt"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"redline/core/doc/text"
	"redline/core/review"
	"redline/tui/ui/draw"
	"redline/tui/ui/intent"
	"redline/tui/ui/keys"
)

// rowsEach is the height of a finding that is not the current one.
const rowsEach = 2

// list draws the findings.
type list struct {
	kit    draw.Kit
	source Source
	cursor *Cursor

	top   int
	atRow []string // the finding on each row, as last drawn
	card  cachedCard
	drawn map[entryKey][]string // of the findings that were last in view
}

// entryKey is all that the rows of a listed finding depend on.
type entryKey struct {
	review  *review.Review
	item    *review.Item
	width   int
	guessed bool // its colours
}

// cachedCard spares a scroll from drawing the card again.
type cachedCard struct {
	card
	cautions     sentences // which take a look at every other finding
	guessed      bool      // its colours
	words, below []string
}

// View draws the list, with the current finding opened out as a card.
func (l *list) View(width, height int) []string {
	r, current, items := l.source.Review(), l.cursor.Current(), l.cursor.listed()
	rows := []string{" " + l.kit.Dim.Render(l.progress())}
	if unsure := l.unsure(); unsure != "" {
		rows = append(rows, " "+unsure)
	}
	l.atRow = make([]string, len(rows))
	if current == nil {
		return rows
	}
	room := height - len(rows)
	status := draw.Wrap(l.kit.Dim.Render, draw.Line(label(r, current)), width-4)
	open := slices.Concat(l.cardRows(current, width-4, max(room-len(status)-rowsEach*min(len(items)-1, 2), 1)), status)
	others := max(0, (room-len(open))/rowsEach)
	from, to := draw.Around(l.top, slices.Index(items, current), len(items), others)
	l.top = from
	before := l.drawn
	l.drawn = make(map[entryKey][]string, to-from)
	for _, item := range items[from:to] {
		key := entryKey{review: r, item: item, width: width, guessed: l.kit.Guessing}
		entry := before[key]
		if entry == nil {
			entry = l.entry(item, width)
		}
		l.drawn[key] = entry
		if item == current {
			entry = slices.Concat([]string{l.sign(item) + " " + open[0]}, draw.Indent("  ", open[1:]))
			entry = draw.Indent(l.kit.Accent.Render("▌"), entry)
		}
		rows = append(rows, entry...)
		l.atRow = append(l.atRow, slices.Repeat([]string{item.ID}, len(entry))...)
	}
	return rows
}

// entry is the rows of a finding that is not the current one.
func (l *list) entry(item *review.Item, width int) []string {
	r := l.source.Review()
	about := draw.Line(label(r, item))
	if ansi.StringWidth(about) > width-3 { // the sign says how it stands
		about = draw.Line(heading(r, item))
	}
	return []string{" " + l.sign(item) + " " + draw.Line(summary(item)), "   " + l.kit.Dim.Render(about)}
}

func (l *list) progress() string {
	decided, all := l.source.Review().Findings.Progress()
	switch {
	case all == 0:
		return "No findings."
	case l.cursor.filter.keeps != nil:
		return "Showing " + l.cursor.filter.label
	}
	return fmt.Sprintf("%d of %d decided", decided, all)
}

func (l *list) unsure() string {
	count := l.source.Unsure()
	if count == 0 {
		return ""
	}
	return l.kit.Key.Render(l.kit.Keys.Key(keys.Unsure)) + " " + l.kit.Warn.Render("see "+text.Count(count, "unsure remark"))
}

// Caption names the current finding, above the docked card.
func (l *list) Caption() string {
	current, separator := l.cursor.Current(), l.kit.Dim.Render(" · ")
	parts := []string{l.kit.Bold.Render("Findings")}
	if current != nil {
		items := l.cursor.listed()
		place := fmt.Sprintf("%d of %d", slices.Index(items, current)+1, len(items))
		if l.cursor.filter.keeps != nil {
			place += " " + l.cursor.filter.label
		}
		parts = []string{l.sign(current) + " " + draw.Line(heading(l.source.Review(), current)), l.kit.Dim.Render(place)}
		if decided, _ := l.source.Review().Findings.Progress(); decided > 0 {
			parts[1] += l.kit.Dim.Render(fmt.Sprintf(", %d decided", decided))
		}
		if standing := standing(current); standing != "" {
			return strings.Join(append(parts, l.kit.Dim.Render(standing)), separator) // with no room for more
		}
	}
	if unsure := l.unsure(); unsure != "" {
		parts = append(parts, unsure)
	}
	return strings.Join(parts, separator)
}

// Dock draws only the current card, in at most some rows.
func (l *list) Dock(width, most int) []string {
	l.atRow = nil
	if current := l.cursor.Current(); current != nil {
		return draw.Indent(" ", l.cardRows(current, width-2, most))
	}
	return draw.Paragraph(l.kit.Dim.Render, "No findings.", width)
}

// Click selects the finding on a row of the list.
func (l *list) Click(row int) intent.Intent {
	if row >= 0 && row < len(l.atRow) {
		l.cursor.Select(l.atRow[row])
	}
	return intent.Handled{}
}

// cardRows draws a finding in at least one row. What is to be known before deciding gets up to half of them.
func (l *list) cardRows(item *review.Item, width, most int) []string {
	const enough = 8 << 10 // to fill any pane
	c := card{kit: l.kit, review: l.source.Review(), item: item, width: max(width, 1)}
	if c.review != l.card.review || item != l.card.item {
		l.card = cachedCard{cautions: c.cautions()}
	}
	if c.width != l.card.width || l.card.guessed != l.kit.Guessing {
		l.card.card, l.card.guessed = c, l.kit.Guessing
		l.card.words, l.card.below = c.words(text.Head(body(item), enough)), c.below(l.card.cautions, false)
	}
	words, below := l.card.words, l.card.below
	if len(words)+len(below) > most {
		words = slices.DeleteFunc(slices.Clone(words), func(row string) bool { return strings.TrimSpace(ansi.Strip(row)) == "" })
	}
	if len(words)+len(below) <= most {
		return draw.Fill(slices.Concat(words, below), max(1, len(words)+len(below)))
	}
	below = withMore(l.kit, below[:min(len(below), max(most/2, most-1-len(words)))], width)
	return slices.Concat(words[:max(0, min(len(words), most-len(below)))], below)
}

// withMore ends some rows with the key that shows the rest, on the last of them if it fits there.
func withMore(kit draw.Kit, rows []string, width int) []string {
	more, last := kit.More(width), len(rows)-1
	if last >= 0 && ansi.StringWidth(rows[last]+"  "+more) <= width {
		rows, more = rows[:last], draw.Spread(rows[last], more, width)
	}
	return append(slices.Clip(rows), more)
}

// sign shows what has become of a finding, also without colour.
func (l *list) sign(item *review.Item) string {
	switch k := l.kit; {
	case item.Declined():
		return k.Bad.Render("✗")
	case !item.Open():
		return k.Good.Render("✓")
	case item.HasOffer():
		return k.Accent.Render("±")
	case item.Disposition == review.ChangeRequested:
		return k.Warn.Render("↩")
	case item.Disposition != review.Undecided:
		return k.Warn.Render("+")
	case item.Blocks():
		return k.Bad.Render("!")
	default:
		return k.Dim.Render("○")
	}
}
