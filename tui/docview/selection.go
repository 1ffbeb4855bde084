package docview

import (
	"strings"

	"redline/core/doc/text"
	"redline/core/finding"
	"redline/tui/ui/draw"
	"redline/tui/ui/intent"
	"redline/tui/ui/keys"
)

type selection struct {
	extending bool
	seeking   bool // the person was asked to move to where the current finding is to be fixed
	jumpedTo  int  // the line that a selection starts on, while it is in view
}

// Selection is the selected text without the space around it, or the zero location.
func (v *View) Selection() finding.Location {
	span, selecting := v.Page().Cursor.Selection()
	if !selecting {
		return finding.Location{}
	}
	d := v.Document()
	if trimmed := span.Trim(d.Text); trimmed.Len() > 0 {
		span = trimmed
	}
	return d.At(span)
}

// Selecting reports whether the keys move a cursor rather than the page.
func (v *View) Selecting() bool {
	_, selecting := v.Page().Cursor.Selection()
	return selecting
}

// Select puts a cursor on the page: on the line last jumped to, or the current finding's, if that is in view.
func (v *View) Select() {
	p, lines := v.Page(), v.Document().Lines
	p.Cursor.Start()
	if v.jumpedTo > 0 && p.Shows(lines.Span(v.jumpedTo)) {
		p.Cursor.Move(v.jumpedTo - lines.Number(v.Selection().Start))
	}
}

// Deselect ends the selection.
func (v *View) Deselect() {
	v.Page().Cursor.Clear()
	v.selection = selection{}
}

// selectsWords reports whether the selection is less than whole lines.
func selectsWords(v *View) bool {
	d, span := v.Document(), v.Selection().Span
	return span.Len() > 0 && d.WholeLines(span).Trim(d.Text) != span
}

// Subject names the selection in words.
func (v *View) Subject() string {
	d, span := v.Document(), v.Selection().Span
	if selectsWords(v) && !strings.Contains(span.Of(d.Text), "\n") {
		return text.Excerpt(span.Of(d.Text))
	}
	return draw.Place(d.Lines, span)
}

// SelectionCommands is what the keys do with the cursor. While there is one, they come before a panel's.
func (v *View) SelectionCommands() []intent.Command {
	if !v.Selecting() {
		return []intent.Command{intent.On(keys.Select, quietly(v.Select))}
	}
	p, lines := v.Page(), v.Document().Lines.Count()
	extend := intent.On(keys.Select, quietly(func() {
		p.Cursor.Anchor()
		v.extending = true
	})).Shown(true, "extend")
	if v.extending {
		extend = intent.On(keys.Select, quietly(v.Deselect))
	}
	move := func(action keys.Action, by int) intent.Command {
		return intent.On(action, quietly(func() { p.Cursor.Move(by) }))
	}
	return []intent.Command{
		extend,
		intent.On(keys.Next, quietly(func() { p.Cursor.MoveWord(1) })), intent.On(keys.Previous, quietly(func() { p.Cursor.MoveWord(-1) })),
		intent.On(keys.Down, quietly(func() { stepCursor(v, 1) })), intent.On(keys.Up, quietly(func() { stepCursor(v, -1) })),
		move(keys.PageDown, v.height/2), move(keys.PageUp, -v.height/2), move(keys.Bottom, lines), move(keys.Top, -lines),
		intent.On(keys.Cancel, quietly(v.Deselect)).Shown(true, "cancel"),
	}
}

// stepCursor moves to the next line in a direction. In prose it passes over
// blank lines, which have nothing to edit or comment on.
func stepCursor(v *View, by int) {
	p, d := v.Page(), v.Document()
	from := p.Cursor.Line()
	for line := from + by; line >= 1 && line <= d.Lines.Count(); line += by {
		if d.Language != "" || d.Lines.Span(line).Trim(d.Text).Len() > 0 {
			p.Cursor.Move(line - from)
			return
		}
	}
}

// Press takes a click on a cell of the page. It moves the cursor if there is one, and else picks the finding there.
func (v *View) Press(x, y int) intent.Intent {
	p := v.Page()
	span, _ := p.SpanAt(x, y) // past the text's end it is the zero span, from which no drag starts
	if line := p.LineAtRow(y); v.Selecting() && line > 0 {
		p.Cursor.Move(line - v.Document().Lines.Number(v.Selection().Start))
	}
	v.pressed = text.Span{}
	if !span.IsZero() {
		v.pressed = p.WordAt(span.Start)
	}
	if id := p.FindingAtRow(y); id != "" && id != v.focus.id && !v.Selecting() {
		return intent.Select(id)
	}
	return intent.Handled{}
}

// Drag selects the words from where the mouse was pressed to a cell.
func (v *View) Drag(x, y int) {
	p := v.Page()
	if span, onText := p.SpanAt(x, y); onText && !v.pressed.IsZero() {
		p.Cursor.Select(v.pressed)
		p.Cursor.Extend(p.WordAt(span.Start))
		v.extending = true
	}
}
