// Package dialog has the three boxes that the screen opens: one to type in, one
// to choose from, and one to read. Enter confirms and Esc cancels in each.
package dialog

import (
	"errors"
	"strings"

	"charm.land/bubbles/v2/textarea"
	tea "charm.land/bubbletea/v2"

	"redline/core/doc/text"
	"redline/core/review"
	"redline/tui/ui/draw"
	"redline/tui/ui/intent"
	"redline/tui/ui/keys"
)

// Prompt is a box to type in.
type Prompt struct {
	Title   string
	About   string // shown above the text, such as the question being answered
	Initial string
	Verb    string // what Enter does
	Submit  func(typed string) intent.Intent
	// Changed, if set, hears of every change, and gives a remark to show.
	Changed func(typed string) string
	// Complete, if set, gives what Tab turns the text into.
	Complete func(typed string) string
	// Cancel, if set, is told of Esc. Otherwise what was typed into an empty box
	// is there again when the same box next opens.
	Cancel func()

	kit    draw.Kit
	area   textarea.Model
	shown  string // Initial as the box holds it
	remark string
}

// Open shows the prompt.
func (p Prompt) Open(kit draw.Kit) intent.Intent {
	p.kit, p.area = kit, textarea.New()
	p.area.SetStyles(textarea.Styles{})
	p.area.Prompt, p.area.ShowLineNumbers, p.area.MaxHeight, p.area.MaxWidth = " ", false, 0, 0
	p.area.DynamicHeight, p.area.MinHeight = true, 1
	p.area.KeyMap.InsertNewline.SetKeys("ctrl+j", "alt+enter", "shift+enter")
	p.area.KeyMap.Paste.SetEnabled(false) // it would run a clipboard program
	p.area.SetVirtualCursor(false)
	p.area.Focus()
	p.area.SetValue(text.Visible(p.Initial))
	p.shown = p.area.Value()
	if unsent := kit.Unsent[p.subject()]; unsent != "" {
		p.area.SetValue(unsent)
		delete(kit.Unsent, p.subject())
	}
	if p.Changed != nil {
		p.remark = p.Changed(p.Initial)
	}
	return intent.Open{Dialog: &p}
}

// Update implements intent.Dialog.
func (p *Prompt) Update(msg tea.Msg) intent.Intent {
	switch msg := msg.(type) {
	case tea.PasteMsg:
		p.area.InsertString(text.Visible(strings.ReplaceAll(text.WithLineEnd(msg.Content, "\n"), "\r", "\n")))
	case tea.KeyPressMsg:
		switch name := msg.String(); {
		case cancels(name):
			if p.Cancel != nil {
				p.Cancel()
			} else if p.Initial == "" {
				p.kit.Unsent[p.subject()] = p.area.Value()
			}
			return intent.Handled{}
		case name == "enter" && p.area.Value() == p.shown:
			return p.Submit(p.Initial)
		case name == "enter":
			return p.Submit(p.area.Value())
		case name == "tab" && p.Complete != nil:
			p.area.SetValue(text.Visible(p.Complete(p.area.Value())))
		default:
			p.area, _ = p.area.Update(msg)
		}
	}
	if p.Changed != nil {
		p.remark = p.Changed(p.area.Value())
	}
	return nil
}

func (p *Prompt) subject() string { return p.Title + "\n" + p.About }

func cancels(key string) bool { return key == "esc" || key == "ctrl+c" }

// View implements intent.Dialog.
func (p *Prompt) View(width, height int) ([]string, *tea.Cursor) {
	rows := []string{p.kit.Rule(p.kit.Bold.Render(draw.Line(p.Title)), width)}
	for _, words := range []string{p.About, p.remark} {
		if words != "" {
			wrapped := draw.Paragraph(p.kit.Dim.Render, words, width)
			rows = append(rows, wrapped[:min(len(wrapped), height/4)]...)
		}
	}
	p.area.SetWidth(max(width-1, 3))
	p.area.DynamicHeight = false
	typed := len(draw.Wrap(p.kit.Text.Render, p.area.Value()+"..", width-3))
	p.area.SetHeight(max(1, min(typed, height/2)))
	cursor := p.area.Cursor()
	cursor.Y += len(rows)
	return append(rows, strings.Split(p.area.View(), "\n")...), cursor
}

// Hints implements intent.Dialog.
func (p *Prompt) Hints() []keys.Hint {
	hints := []keys.Hint{{Key: "enter", Label: p.Verb}}
	if p.Complete != nil {
		hints = append(hints, keys.Hint{Key: "tab", Label: "complete"})
	} else if p.Changed == nil {
		hints = append(hints, keys.Hint{Key: "ctrl+j", Label: "new line"})
	}
	return append(hints, keys.Hint{Key: "esc", Label: "cancel"})
}

// Asking makes an action without any words, and asks for them only if the
// rules want some.
func Asking(kit draw.Kit, about string, action func(words string) review.Action, then func() intent.Intent) intent.Intent {
	return intent.Do{Action: action(""), Then: then, Else: func(err error) intent.Intent {
		var needs review.Needs
		if !errors.As(err, &needs) {
			return nil
		}
		return Prompt{Title: "Give " + needs.What, About: about, Verb: "confirm", Submit: func(words string) intent.Intent {
			return intent.Do{Action: action(words), Then: then}
		}}.Open(kit)
	}}
}
