// Package draw has the few shapes that every part of the screen is drawn with.
package draw

import (
	"strings"

	"github.com/charmbracelet/x/ansi"

	"redline/core/doc/text"
	"redline/tui/ui/keys"
	"redline/tui/ui/theme"
)

// Kit is the theme and the keys, which every pane and dialog needs.
type Kit struct {
	*theme.Theme
	Keys   *keys.Map
	Unsent Unsent
}

// Unsent keeps what is typed into a box until it is sent. Keeping "" forgets it.
type Unsent interface {
	Keep(key, typed string) error
	Recall(key string) string
}

// unsentInMemory serves a screen that has no review to keep text with.
type unsentInMemory map[string]string

func (u unsentInMemory) Keep(key, typed string) error {
	u[key] = typed
	return nil
}

func (u unsentInMemory) Recall(key string) string { return u[key] }

// NewKit makes the kit for one screen.
func NewKit(t *theme.Theme, bindings *keys.Map) Kit {
	return Kit{Theme: t, Keys: bindings, Unsent: unsentInMemory{}}
}

// Fit cuts or pads a styled row to exactly width cells.
func Fit(row string, width int) string {
	used := ansi.StringWidth(row)
	if used > width {
		row = ansi.Truncate(row, max(width, 0), "…")
		used = ansi.StringWidth(row)
	}
	return row + strings.Repeat(" ", max(0, width-used))
}

// Clip cuts the rows that are too wide.
func Clip(rows []string, width int) []string {
	clipped := make([]string, len(rows))
	for i, row := range rows {
		clipped[i] = ansi.Truncate(row, width, "")
	}
	return clipped
}

// Spread puts left and right at the two ends of a row; left gives way.
func Spread(left, right string, width int) string {
	return Fit(Fit(left, width-ansi.StringWidth(right))+right, width)
}

// Fill cuts or pads rows to exactly height of them.
func Fill(rows []string, height int) []string {
	filled := make([]string, max(height, 0))
	copy(filled, rows)
	return filled
}

// Line makes the start of anyone's text safe for one row.
func Line(s string) string {
	const enough = 400 // for any row
	return text.VisibleLine(text.Head(s, enough))
}

// Wrap makes anyone's text safe, and breaks it into rows in a style.
func Wrap(style func(...string) string, s string, width int) []string {
	s = strings.ReplaceAll(text.Visible(s), "\t", "    ")
	rows := strings.Split(ansi.Wrap(s, max(width, 1), ""), "\n")
	for i, row := range rows {
		rows[i] = style(row)
	}
	return rows
}

// Indent puts a prefix before every row.
func Indent(prefix string, rows []string) []string {
	indented := make([]string, len(rows))
	for i, row := range rows {
		indented[i] = prefix + row
	}
	return indented
}

// Paragraph is Wrap with a margin of one cell on each side.
func Paragraph(style func(...string) string, s string, width int) []string {
	return Indent(" ", Wrap(style, s, width-2))
}

// Rule is a line across the screen with a styled title in it.
func (k Kit) Rule(title string, width int) string {
	title = ansi.Truncate(title, max(width-4, 0), "…")
	return k.Border.Render("─ ") + title + k.Border.Render(" "+strings.Repeat("─", max(0, width-3-ansi.StringWidth(title))))
}

// Hints draws keys in a row. If they do not fit, those before the last go first.
func (k Kit) Hints(hints []keys.Hint, width int) string {
	var parts []string
	room := width + 2
	for i := range hints {
		hint := hints[(i+len(hints)-1)%len(hints)] // the last is sure of its place
		need := ansi.StringWidth(hint.Key) + ansi.StringWidth(hint.Label) + 3
		if hint.Key != "" && need <= room {
			room -= need
			parts = append(parts, k.Key.Render(text.Visible(hint.Key))+" "+k.Dim.Render(hint.Label))
		}
	}
	if len(parts) > 0 {
		parts = append(parts[1:], parts[0])
	}
	return strings.Join(parts, "  ")
}

// More is the row that ends a card which was cut short.
func (k Kit) More(width int) string {
	return k.Dim.Render("… ") + k.Hints(k.Keys.Hints(keys.Expand), width-2)
}

// Window gives the first of height rows out of total, moved from top no
// further than it takes to show the rows from first to last.
func Window(top, first, last, total, height int) int {
	return max(0, min(max(top, last+1-height), first, total-height))
}

// Around is Window for a list with one item opened out as a card, and room for
// some others. It keeps a neighbour in view on each side, and gives the items to draw.
func Around(top, at, total, others int) (from, to int) {
	margin := min(1, others/2)
	from = Window(top, max(at-margin, 0), at+margin, total, others+1)
	return from, min(total, from+others+2)
}
