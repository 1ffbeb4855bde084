package dialog

import (
	"math"

	tea "charm.land/bubbletea/v2"

	"redline/core/markdown"
	"redline/core/track"
	"redline/tui/draw"
	"redline/tui/intent"
	"redline/tui/keys"
	"redline/tui/page"
)

// Scroller is anything that the scrolling keys move.
type Scroller interface {
	Scroll(rows int)
	Top()
	Bottom()
}

// Content is what a viewer scrolls through. A page is one.
type Content interface {
	Scroller
	SetSize(width, height int)
	Rows() []string
}

// Button is a key that does something from a viewer.
type Button struct {
	keys.Hint
	Press func() intent.Intent
}

// NewButton makes a button.
func NewButton(key, label string, press func() intent.Intent) Button {
	return Button{Hint: keys.Hint{Key: key, Label: label}, Press: press}
}

// Viewer is a box to read, as large as the screen.
type Viewer struct {
	Title   string
	Notes   []string // shown above the content
	Content Content
	Buttons []Button
	Back    intent.Intent // what closing leads to, if not the screen beneath

	kit    draw.Kit
	height int
}

// Open shows the viewer.
func (v Viewer) Open(kit draw.Kit) intent.Intent {
	v.kit = kit
	if v.Back == nil {
		v.Back = intent.Handled{}
	}
	return intent.Open{Dialog: &v}
}

// Update implements intent.Dialog.
func (v *Viewer) Update(msg tea.Msg) intent.Intent {
	switch msg := msg.(type) {
	case tea.MouseWheelMsg:
		v.Content.Scroll(WheelRows * Wheel(msg))
	case tea.KeyPressMsg:
		name := msg.String()
		for _, button := range v.Buttons {
			if button.Key == name {
				return button.Press()
			}
		}
		action := v.kit.Keys.Action(name)
		if cancels(name) || name == "enter" || action == keys.Quit || action == keys.Help {
			return v.Back
		}
		Scroll(v.Content, action, v.height)
	}
	return nil
}

// WheelRows is how far one notch of the wheel scrolls.
const WheelRows = 3

// Scroll moves content of some height as an action asks, and reports whether
// the action was one of scrolling.
func Scroll(content Scroller, action keys.Action, height int) bool {
	screenful := max(1, height-2)
	switch action {
	case keys.Down:
		content.Scroll(1)
	case keys.Up:
		content.Scroll(-1)
	case keys.PageDown:
		content.Scroll(screenful)
	case keys.PageUp:
		content.Scroll(-screenful)
	case keys.Top:
		content.Top()
	case keys.Bottom:
		content.Bottom()
	default:
		return false
	}
	return true
}

// View implements intent.Dialog.
func (v *Viewer) View(width, height int) ([]string, *tea.Cursor) {
	rows := []string{v.kit.Rule(v.kit.Bold.Render(draw.Line(v.Title)), width)}
	for _, note := range v.Notes {
		rows = append(rows, draw.Indent(" ", draw.Wrap(v.kit.Warn.Render, note, width-2))...)
	}
	rows = rows[:min(len(rows), height/2+1)]
	v.height = max(0, height-len(rows))
	v.Content.SetSize(max(0, width-1), v.height)
	return append(rows, draw.Indent(" ", v.Content.Rows())...), nil
}

// Hints implements intent.Dialog.
func (v *Viewer) Hints() []keys.Hint {
	var hints []keys.Hint
	closing := keys.Hint{Key: "esc", Label: "close"}
	for _, button := range v.Buttons {
		hints = append(hints, button.Hint)
		if button.Key == "enter" {
			closing.Label = "cancel"
		}
	}
	return append(hints, keys.Hint{Key: "↑↓", Label: "scroll"}, closing)
}

// Markdown is a text, rendered.
func Markdown(kit draw.Kit, source string) Content {
	doc, _ := markdown.Parse(source) // past a limit there is no doc, and the source is shown
	return paged(kit, source, doc, "")
}

// Diff is a unified diff, in colour.
func Diff(kit draw.Kit, patch string) Content { return paged(kit, patch, nil, "diff") }

// Plain is a text as it is.
func Plain(kit draw.Kit, source string) Content { return paged(kit, source, nil, "") }

func paged(kit draw.Kit, source string, doc *markdown.Doc, language string) Content {
	p := page.New(kit.Theme)
	p.SetGutter(false)
	p.SetLanguage(language)
	p.SetSheet(track.Sheet{Text: source}, doc)
	return p
}

// Rows is content that a function draws for a width.
func Rows(render func(width int) []string) Content { return &drawn{render: render, width: -1} }

type drawn struct {
	render             func(width int) []string
	rows               []string
	width, height, top int
}

func (d *drawn) SetSize(width, height int) {
	if d.height = height; width != d.width {
		d.width, d.rows = width, d.render(width)
	}
}

func (d *drawn) Rows() []string {
	d.Scroll(0)
	return draw.Fill(d.rows[d.top:], d.height)
}

func (d *drawn) Scroll(rows int) { d.top = max(0, min(d.top+rows, len(d.rows)-d.height)) }
func (d *drawn) Top()            { d.top = 0 }
func (d *drawn) Bottom()         { d.Scroll(math.MaxInt32) }
