package reader

import (
	"fmt"
	"path/filepath"
	"slices"

	"redline/core/doc/text"
	"redline/core/review"
	"redline/core/studio"
	"redline/tui/ui/dialog"
	"redline/tui/ui/draw"
	"redline/tui/ui/intent"
	"redline/tui/ui/keys"
)

// Selection is the selected lines without the space around them, or the zero span.
func (r *Reader) Selection() text.Span {
	span, ok := r.Page.Selection()
	if !ok {
		return text.Span{}
	}
	if trimmed := span.Trim(r.desk.Doc.Text); trimmed.Len() > 0 {
		return trimmed
	}
	return span
}

// Selecting reports whether the keys move a cursor rather than the page.
func (r *Reader) Selecting() bool {
	_, ok := r.Page.Selection()
	return ok
}

// Deselect ends the selection.
func (r *Reader) Deselect() intent.Intent {
	r.Page.ClearSelection()
	r.extending, r.jumpedTo = false, 0
	return intent.Handled{}
}

// Hints gives the keys that matter while selecting.
func (r *Reader) Hints() []keys.Hint {
	k := r.kit.Keys
	hints := []keys.Hint{{Key: "↑↓", Label: "extend"}}
	if !r.extending {
		hints = []keys.Hint{{Key: "↑↓", Label: "move"}, k.Hint(keys.Select, "extend")}
	}
	return slices.Concat(hints, k.Hints(keys.Comment, keys.Edit), []keys.Hint{k.Hint(keys.Fix, "agent")}, k.Hints(keys.Lock, keys.Trust, keys.Cancel))
}

func (r *Reader) actOnSelection(action keys.Action) intent.Intent {
	lines := r.desk.Doc.Lines.Count()
	move, moves := map[keys.Action]int{
		keys.Down: 1, keys.Up: -1, keys.PageDown: r.height / 2, keys.PageUp: -r.height / 2, keys.Bottom: lines, keys.Top: -lines,
	}[action]
	switch {
	case action == keys.Comment:
		return r.comment("Comment on "+r.subject(), nil)
	case action == keys.Directive:
		return r.chooseScope(nil)
	case action == keys.Lock:
		return r.lock()
	case action == keys.Select && !r.Selecting():
		r.Page.StartSelection()
		if lines := r.desk.Doc.Lines; r.jumpedTo > 0 && r.Page.Shows(lines.Span(r.jumpedTo)) {
			r.Page.MoveCursor(r.jumpedTo - lines.Number(r.Selection().Start))
		}
	case !r.Selecting():
		return nil
	case action == keys.Select && !r.extending:
		r.Page.Anchor()
		r.extending = true
	case action == keys.Select || action == keys.Cancel:
		r.Deselect()
	case moves:
		r.Page.MoveCursor(move)
	default:
		return nil
	}
	return intent.Handled{}
}

func (r *Reader) subject() string { return draw.Place(r.desk.Doc.Lines, r.Selection()) }

// settle makes an action on the selection, and then lets go of it.
func (r *Reader) settle(action review.Action, said intent.Say) intent.Intent {
	return intent.Do{Action: action, Then: func() intent.Intent { return intent.All{r.Deselect(), said} }}
}

func (r *Reader) comment(title string, directive *review.Directive) intent.Intent {
	return dialog.Prompt{Title: title, Verb: "add", Submit: func(note string) intent.Intent {
		return intent.Do{Action: review.Comment(r.Selection(), note, directive), Then: func() intent.Intent {
			r.Added(r.desk.LastFinding())
			return r.Deselect()
		}}
	}}.Open(r.kit)
}

func (r *Reader) chooseScope(attached []string) intent.Intent {
	scope := func(key, label string, scope review.Scope) dialog.Choice {
		return dialog.Choice{Key: key, Label: "For " + label, Pick: func() intent.Intent {
			return r.comment("Directive for "+label, &review.Directive{Scope: scope, Attachments: attached})
		}}
	}
	attach := dialog.Choice{Key: "+", Label: "Attach a file first", Pick: func() intent.Intent {
		return dialog.Prompt{Title: "The path of the file to attach", Verb: "attach", Submit: func(path string) intent.Intent {
			path, err := studio.Attachment(path)
			if err != nil {
				return intent.Refuse{Err: err}
			}
			return r.chooseScope(append(attached, path))
		}}.Open(r.kit)
	}}
	if len(attached) > 0 {
		attach.Detail = fmt.Sprintf("%d attached", len(attached))
	}
	return dialog.Menu{Title: "A directive for what comes after this review", Choices: []dialog.Choice{
		scope("d", "this draft", review.ThisArtifact), scope("o", "this outcome", review.ThisOutcome), scope("r", "this whole run", review.ThisRun), attach,
	}}.Open(r.kit)
}

func (r *Reader) lock() intent.Intent {
	span := r.Selection()
	if span.IsZero() {
		span.End = len(r.desk.Doc.Text)
	}
	freeze := func(key, label string, freeze review.Freeze) dialog.Choice {
		return dialog.Choice{Key: key, Label: label, Pick: func() intent.Intent { return r.settle(review.SetLock(span, freeze), "Locked.") }}
	}
	return dialog.Menu{Title: "Lock " + r.subject() + " against agents", Choices: []dialog.Choice{
		freeze("t", "Keep the text", review.FreezeText), freeze("l", "Keep its length", review.FreezeLength), freeze("o", "Keep its tone", review.FreezeTone),
		{Key: "r", Label: "Release the locks there", Pick: func() intent.Intent { return r.settle(review.ReleaseLocks(span), "Released.") }},
	}}.Open(r.kit)
}

// Trust offers to mark the selection or an input as untrusted, or to clear the
// mark from those and from a finding.
func (r *Reader) Trust(item *review.Item) intent.Intent {
	menu := dialog.Menu{Title: "Untrusted text is passed on only as quoted data"}
	offer := func(name string, what review.Subject, marked bool) {
		choice := dialog.Choice{Label: "Mark " + name + " as untrusted", Pick: func() intent.Intent { return r.settle(review.Distrust(what), "Marked as untrusted.") }}
		if marked {
			choice = dialog.Choice{Label: "Clear the mark from " + name, Pick: func() intent.Intent {
				return dialog.Asking(r.kit, "", func(reason string) review.Action { return review.Clear(what, reason) }, r.Deselect)
			}}
		}
		menu.Choices = append(menu.Choices, choice)
	}
	if span := r.Selection(); !span.IsZero() {
		if !slices.ContainsFunc(r.desk.Untrusted, func(s text.Span) bool { return s.Contains(span) }) {
			offer(r.subject(), review.Subject{Span: span}, false)
		}
		if slices.ContainsFunc(r.desk.Untrusted, span.Overlaps) {
			offer(r.subject(), review.Subject{Span: span}, true)
		}
	}
	for _, name := range r.desk.InputNames() {
		offer("all of "+filepath.Base(name), review.Subject{Input: name}, slices.Contains(r.desk.UntrustedInputs, name))
	}
	if item != nil && item.Untrusted {
		offer("the current finding", review.Subject{Finding: item.ID}, true)
	}
	return menu.Open(r.kit)
}
