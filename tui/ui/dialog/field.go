package dialog

import (
	"strings"
	"unicode/utf8"

	"charm.land/bubbles/v2/key"
	"charm.land/bubbles/v2/textarea"
	tea "charm.land/bubbletea/v2"

	"redline/core/doc/text"
	"redline/tui/ui/draw"
)

// reach is how many bytes a field shows on either side of the cursor, at least.
const reach = 768

// field is text being typed. A textarea draws all that it holds at every key,
// so it is given only the part around the cursor.
type field struct {
	area          textarea.Model
	before, after string
}

func newField() field {
	area := textarea.New()
	area.SetStyles(textarea.Styles{})
	area.Prompt, area.ShowLineNumbers, area.MaxHeight, area.MaxWidth = " ", false, 0, 0
	area.KeyMap.InsertNewline.SetKeys("ctrl+j", "alt+enter", "shift+enter")
	area.KeyMap.Paste.SetEnabled(false) // it would run a clipboard program
	area.SetVirtualCursor(false)
	area.Focus()
	return field{area: area}
}

func (f *field) value() string { return f.before + f.area.Value() + f.after }

// set replaces the text, and puts the cursor at its end.
func (f *field) set(words string) { f.hold(typable(words), "") }

func (f *field) insert(words string) {
	left, right := f.halves()
	f.hold(left+typable(words), right)
}

// typable is a text as a textarea would hold it.
func typable(words string) string { return strings.ReplaceAll(text.Visible(words), "\t", "    ") }

// halves gives the text before the cursor, and that after it.
func (f *field) halves() (left, right string) {
	lines := strings.SplitAfter(f.area.Value(), "\n")
	row := []rune(lines[f.area.Line()])
	left = strings.Join(lines[:f.area.Line()], "") + string(row[:f.area.Column()])
	return f.before + left, f.area.Value()[len(left):] + f.after
}

// hold shows the text around a cursor that stands between two halves. It cuts at the start of a line where it can.
func (f *field) hold(left, right string) {
	from, to := max(0, len(left)-2*reach), min(len(right), 2*reach)
	if line := strings.IndexByte(left[from:], '\n'); from > 0 && line >= 0 && line < reach/2 {
		from += line + 1
	}
	for from < len(left) && !utf8.RuneStart(left[from]) {
		from++
	}
	for to < len(right) && !utf8.RuneStart(right[to]) {
		to++
	}
	f.before, f.after = left[:from], right[to:]
	f.area.SetValue(right[:to])
	f.area.MoveToBegin()
	f.area.InsertString(left[from:])
}

func (f *field) press(pressed tea.KeyPressMsg) {
	switch {
	case key.Matches(pressed, f.area.KeyMap.InputBegin):
		f.hold("", f.value())
	case key.Matches(pressed, f.area.KeyMap.InputEnd):
		f.hold(f.value(), "")
	default:
		f.area, _ = f.area.Update(pressed)
	}
	left, right := f.halves()
	shownLeft, shownRight := len(left)-len(f.before), len(right)-len(f.after)
	if f.before != "" && shownLeft < reach || f.after != "" && shownRight < reach || shownLeft+shownRight > 5*reach {
		f.hold(left, right)
	}
}

// rows draws the field in no more rows than it needs.
func (f *field) rows(kit draw.Kit, width, most int) ([]string, *tea.Cursor) {
	f.area.SetWidth(max(width-1, 3))
	needed := len(draw.Wrap(kit.Text.Render, f.area.Value()+"..", width-3))
	f.area.SetHeight(max(1, min(needed, most)))
	return strings.Split(f.area.View(), "\n"), f.area.Cursor()
}
