// Package dialog has the three boxes that the screen opens: one to type in, one
// to choose from, and one to read. Enter confirms and Esc cancels in each.
package dialog

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	tea "charm.land/bubbletea/v2"

	"redline/core/doc/text"
	"redline/core/finding"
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
	// Modes, if any, are what Tab steps through. Mode is the one that is chosen.
	Modes []string
	Mode  *int
	// Cancel, if set, is told of Esc, and nothing typed is kept. Otherwise that is there
	// again when the same box next opens, even after a kill.
	Cancel func()
	// Key says which boxes are the same, if their titles and first texts do not.
	Key string
	// At, if set, is the text that the box stands in for on the page; Below puts it beneath that text.
	At    finding.Location
	Below bool

	kit    draw.Kit
	field  field
	shown  string // Initial as the box holds it
	remark string
	kept   string // of what was typed
	sent   bool
}

// Open shows the prompt.
func (p Prompt) Open(kit draw.Kit) intent.Intent {
	p.kit, p.field = kit, newField()
	p.field.set(p.Initial)
	p.shown = p.field.value()
	if p.kept = kit.Unsent.Recall(p.key()); p.kept != "" {
		p.field.set(p.kept)
	}
	if p.Changed != nil {
		p.remark = p.Changed(p.field.value())
	}
	return intent.Open{Dialog: &p}
}

// Update implements intent.Dialog.
func (p *Prompt) Update(msg tea.Msg) intent.Intent {
	switch msg := msg.(type) {
	case tea.PasteMsg:
		p.field.insert(strings.ReplaceAll(text.WithLineEnd(msg.Content, "\n"), "\r", "\n"))
	case tea.KeyPressMsg:
		if answer := p.press(msg); answer != nil {
			return answer
		}
	}
	typed := p.field.value()
	if p.Changed != nil {
		p.remark = p.Changed(typed)
	}
	if typed == p.shown {
		typed = ""
	}
	p.keep(typed)
	return nil
}

func (p *Prompt) press(key tea.KeyPressMsg) intent.Intent {
	p.sent = false
	switch name := key.String(); {
	case cancels(name):
		if p.Cancel != nil {
			p.Cancel()
		}
		if p.Initial != "" { // the person wants the first text back
			p.keep("")
		}
		return intent.Handled{}
	case name == "enter":
		p.sent = true
		if p.field.value() == p.shown {
			return p.Submit(p.Initial)
		}
		return p.Submit(restore(p.Initial, p.shown, p.field.value()))
	case name == "tab" && p.Complete != nil:
		p.field.set(p.Complete(p.field.value()))
	case name == "tab" && len(p.Modes) > 0:
		*p.Mode = (*p.Mode + 1) % len(p.Modes)
	default:
		p.field.press(key)
	}
	return nil
}

// restore makes what the person changed in the text that was shown in the text
// that it stood for, so that the tabs and odd bytes that they left alone stay.
func restore(original, shown, typed string) string {
	if original == shown {
		return typed
	}
	edits, fits := text.Through(text.Diff(shown, original)).Edits(text.Diff(shown, typed))
	restored, err := text.Apply(original, edits)
	if !fits || err != nil {
		return typed
	}
	return restored
}

// lastTyped is the key of the box that was last typed in, with its title, while its text is not sent.
const lastTyped = "the last box"

func (p *Prompt) keep(typed string) {
	if p.Cancel != nil || typed == p.kept {
		return
	}
	// A failure leaves the text in the box, and sending it will report the same cause.
	if typed == "" {
		_ = p.kit.Unsent.Keep(lastTyped, "")
	} else if p.kept == "" {
		_ = p.kit.Unsent.Keep(lastTyped, p.Title+"\n"+p.key())
	}
	_ = p.kit.Unsent.Keep(p.key(), typed)
	p.kept = typed
}

// Closed forgets the text, once it has been sent and taken.
func (p *Prompt) Closed() {
	if p.sent {
		p.keep("")
	}
}

// Interrupted says what was being typed when redline last ended, or "".
func Interrupted(kit draw.Kit) string {
	title, key, _ := strings.Cut(kit.Unsent.Recall(lastTyped), "\n")
	if title == "" {
		return ""
	}
	typed := kit.Unsent.Recall(key)
	if typed == "" {
		return ""
	}
	return fmt.Sprintf("You had typed %s under “%s”. It is back when you open that box.", text.Excerpt(typed), title)
}

func (p *Prompt) key() string { return cmp.Or(p.Key, p.Title+"\n"+p.About+"\n"+p.Initial) }

func cancels(key string) bool { return key == "esc" || key == "ctrl+c" }

// View implements intent.Dialog.
func (p *Prompt) View(width, height int) ([]string, *tea.Cursor) {
	title := p.kit.Bold.Render(draw.Line(p.Title))
	if len(p.Modes) > 0 {
		title += p.kit.Dim.Render(" · ") + p.kit.Accent.Render(draw.Line(p.Modes[*p.Mode]))
	}
	rows := []string{p.kit.Rule(title, width)}
	for _, words := range []string{p.About, p.remark} {
		if words != "" {
			wrapped := draw.Paragraph(p.kit.Dim.Render, words, width)
			rows = append(rows, wrapped[:min(len(wrapped), height/4)]...)
		}
	}
	typed, cursor := p.field.rows(p.kit, width, height/2)
	cursor.Y += len(rows)
	return append(rows, typed...), cursor
}

// Hints implements intent.Dialog.
func (p *Prompt) Hints() []keys.Hint {
	hints := []keys.Hint{{Key: "enter", Label: p.Verb}}
	if len(p.Modes) > 1 {
		hints = append(hints, keys.Hint{Key: "tab", Label: p.Modes[(*p.Mode+1)%len(p.Modes)]})
	}
	if p.Complete != nil {
		hints = append(hints, keys.Hint{Key: "tab", Label: "complete"})
	} else if p.Changed == nil && p.field.value() != p.shown {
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
