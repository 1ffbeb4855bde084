package dialog

import (
	tea "charm.land/bubbletea/v2"

	"redline/tui/ui/draw"
	"redline/tui/ui/intent"
	"redline/tui/ui/keys"
)

// Button is a key that does something from a viewer. Without a label, it is not in the footer.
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
	Title    string
	Notes    []string // shown above the content
	Content  Content
	Buttons  []Button
	MustRead bool          // Enter turns the page until the end of the content has been shown
	Back     intent.Intent // what closing leads to, if not the screen beneath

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
		if name == "enter" && v.hasUnread() {
			v.Content.Scroll(max(1, v.height-1))
			return nil
		}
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

func (v *Viewer) hasUnread() bool {
	rows, isRows := v.Content.(*drawn)
	return v.MustRead && isRows && rows.reached < len(rows.rows)
}

// View implements intent.Dialog.
func (v *Viewer) View(width, height int) ([]string, *tea.Cursor) {
	rows := []string{v.kit.Rule(v.kit.Bold.Render(draw.Line(v.Title)), width)}
	for _, note := range v.Notes {
		rows = append(rows, draw.Paragraph(v.kit.Warn.Render, note, width)...)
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
		if button.Key == "enter" && v.hasUnread() {
			button.Label = "read on"
		}
		if button.Label != "" {
			hints = append(hints, button.Hint)
		}
		if button.Key == "enter" {
			closing.Label = "cancel"
		}
	}
	return append(hints, keys.Hint{Key: "↑↓", Label: "scroll"}, closing)
}
