package agent

import (
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"redline/core/doc/text"
	"redline/core/review"
	"redline/core/session/assist"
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
func (t *thread) head(x assist.Exchange, style func(...string) string, width int) []string {
	heading, about := t.heading(x), strings.Join(t.facts(x), " · ")
	if ansi.StringWidth(heading+about)+2 <= width {
		return []string{style(heading) + "  " + t.kit.Dim.Render(about)}
	}
	return append([]string{draw.Fit(style(heading), width)}, draw.Wrap(t.kit.Dim.Render, about, width)...)
}

// open draws an answer in at most some rows.
func (t *thread) open(x assist.Exchange, width, most int) []string {
	if t.card.turn != x.Turn || t.card.width != width {
		const enough = 8 << 10 // to fill any pane
		t.card = cachedCard{turn: x.Turn, width: width, rows: t.body(x, text.Head(t.words(x), enough), width)}
	}
	rows := slices.Concat(t.head(x, t.kit.Bold.Render, width), t.card.rows)
	warnings := t.warnings(x, width)
	if len(rows)+len(warnings) <= most {
		return append(rows, warnings...)
	}
	warnings = warnings[:min(len(warnings), max(1, most/3))]
	return slices.Concat(rows[:max(1, min(len(rows), most-len(warnings)-1))], warnings, []string{t.kit.More(width)})
}

func (t *thread) instruction(words string, width int) []string {
	if words == "" {
		return nil
	}
	return []string{draw.Fit(t.kit.Dim.Render("You: "+draw.Line(words)), width)}
}

// body is the person's words and the agent's. A failure is not Markdown.
func (t *thread) body(x assist.Exchange, words string, width int) []string {
	rows := t.instruction(x.Instruction, width)
	switch {
	case x.Failure == assist.Cancelled:
		return append(rows, "Nothing was changed.")
	case x.Failure != "":
		return append(rows, draw.Wrap(t.kit.Warn.Render, words, width)...)
	case words == "":
		return rows
	}
	return append(rows, page.Render(t.kit.Theme, words, max(width, 1))...)
}

// warnings lists the edits that were refused, then what our checks said.
func (t *thread) warnings(x assist.Exchange, width int) (rows []string) {
	for _, refusal := range x.Refused {
		rows = append(rows, draw.Wrap(t.kit.Warn.Render, "Refused: "+refusal, width)...)
	}
	for _, check := range x.Checks {
		rows = append(rows, draw.Wrap(t.kit.Warn.Render, "Check, "+check, width)...)
	}
	if x.Mode == review.Advise && len(x.Checks) == 0 && x.Failure == "" {
		rows = append(rows, draw.Wrap(t.kit.Dim.Render, "redline's own checks pass.", width)...)
	}
	return rows
}
