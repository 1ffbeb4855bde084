package docview

import (
	"fmt"
	"path/filepath"
	"slices"

	"redline/core/doc/text"
	"redline/core/review"
	"redline/core/session"
	"redline/tui/ui/dialog"
	"redline/tui/ui/intent"
	"redline/tui/ui/keys"
)

// Annotating is the commands that comment on, lock and distrust a draft's text.
type Annotating struct {
	*View
	Attach func(path string) (session.Attachment, error)
}

// Commands lists them.
func (a Annotating) Commands() []intent.Command {
	return []intent.Command{
		intent.On(keys.Comment, a.comment).Shown(a.Selecting(), "comment"),
		intent.On(keys.Directive, func() intent.Intent { return a.chooseScope(nil) }),
		intent.On(keys.Lock, a.lock),
		intent.On(keys.Trust, a.trust),
	}
}

// settle makes an action on the selection, and then lets go of it.
func (a Annotating) settle(action review.Action, said intent.Say) intent.Intent {
	return intent.Do{Action: action, Then: func() intent.Intent {
		a.Deselect()
		return said
	}}
}

// add makes an action that raises a finding, and goes to that.
func (a Annotating) add(action review.Action) intent.Intent {
	return intent.Do{Action: action, Then: func() intent.Intent {
		a.Deselect()
		return intent.Select(review.LastFinding(a.source.Review()))
	}}
}

// Labels is the sorts of comment, in the order that Tab offers them, and LabelNames their words.
var (
	Labels     = []review.Label{review.Plain, review.AsQuestion, review.AsNit, review.AsBlocking}
	LabelNames = []string{"comment", "question", "nit", "blocking"}
)

func (a Annotating) comment() intent.Intent {
	label := 0
	return dialog.Prompt{Title: "Comment on " + a.Subject(), Key: "comment", Verb: "add", Modes: LabelNames, Mode: &label, Submit: func(words string) intent.Intent {
		return a.add(review.Comment(a.Selection(), words, Labels[label]))
	}}.Open(a.kit)
}

func (a Annotating) chooseScope(attached []session.Attachment) intent.Intent {
	scope := func(key, label string, scope review.Scope) dialog.Choice {
		return dialog.Choice{Key: key, Label: "For " + label, Pick: func() intent.Intent { return a.instruct(label, scope, attached) }}
	}
	attach := dialog.Choice{Key: "+", Label: "Attach a file first", Pick: func() intent.Intent {
		return dialog.Prompt{Title: "The path of the file to attach", Verb: "attach", Submit: func(path string) intent.Intent {
			file, err := a.Attach(path)
			if err != nil {
				return intent.Refuse{Err: err}
			}
			return a.chooseScope(append(attached, file))
		}}.Open(a.kit)
	}}
	if len(attached) > 0 {
		attach.Detail = fmt.Sprintf("%d attached", len(attached))
	}
	return dialog.Menu{Title: "A directive for what comes after this review", Choices: []dialog.Choice{
		scope("d", "this draft", review.ThisArtifact), scope("o", "this outcome", review.ThisOutcome), scope("r", "this whole run", review.ThisRun), attach,
	}}.Open(a.kit)
}

func (a Annotating) instruct(label string, scope review.Scope, attached []session.Attachment) intent.Intent {
	directive := review.Directive{Scope: scope}
	var texts []review.Source
	for _, file := range attached {
		directive.Attachments, texts = append(directive.Attachments, file.Input), append(texts, file.Source)
	}
	return dialog.Prompt{Title: "Directive for " + label, Key: "directive", Verb: "add", Submit: func(words string) intent.Intent {
		return a.add(review.Instruct(a.Selection(), words, directive, texts...))
	}}.Open(a.kit)
}

func (a Annotating) lock() intent.Intent {
	place := a.Selection()
	if d := a.Document(); place.Span.IsZero() {
		place = d.At(text.Span{End: len(d.Text)})
	}
	freeze := func(key, label string, freeze review.Freeze) dialog.Choice {
		return dialog.Choice{Key: key, Label: label, Pick: func() intent.Intent { return a.settle(review.SetLock(place, freeze), "Locked.") }}
	}
	return dialog.Menu{Title: "Lock " + a.Subject() + " against agents", Choices: []dialog.Choice{
		freeze("t", "Keep the text", review.FreezeText), freeze("l", "Keep its length", review.FreezeLength), freeze("o", "Keep its tone", review.FreezeTone),
		{Key: "r", Label: "Release the locks there", Pick: func() intent.Intent { return a.settle(review.ReleaseLocks(place), "Released.") }},
	}}.Open(a.kit)
}

// trust offers to mark the selection or an input as untrusted, or to clear the
// mark from those and from the current finding.
func (a Annotating) trust() intent.Intent {
	r, menu := a.source.Review(), dialog.Menu{Title: "Untrusted text is passed on only as quoted data"}
	mark := func(name string, what review.Subject) {
		menu.Choices = append(menu.Choices, dialog.Choice{Label: "Mark " + name + " as untrusted", Pick: func() intent.Intent {
			return a.settle(review.Distrust(what), "Marked as untrusted.")
		}})
	}
	unmark := func(name string, what review.Subject) {
		menu.Choices = append(menu.Choices, dialog.Choice{Label: "Clear the mark from " + name, Pick: func() intent.Intent {
			return dialog.Asking(a.kit, "", func(reason string) review.Action { return review.Clear(what, reason) }, quietly(a.Deselect))
		}})
	}
	if place := a.Selection(); !place.Span.IsZero() {
		marked := a.Document().Untrusted
		if !slices.ContainsFunc(marked, func(s text.Span) bool { return s.Contains(place.Span) }) {
			mark(a.Subject(), review.Subject{Place: place})
		}
		if slices.ContainsFunc(marked, place.Overlaps) {
			unmark(a.Subject(), review.Subject{Place: place})
		}
	}
	for _, name := range r.InputNames() {
		if slices.Contains(r.UntrustedInputs, name) {
			unmark("all of "+filepath.Base(name), review.Subject{Input: name})
		} else {
			mark("all of "+filepath.Base(name), review.Subject{Input: name})
		}
	}
	if item := a.current(); item != nil && item.Untrusted {
		unmark("the current finding", review.Subject{Finding: item.ID})
	}
	return menu.Open(a.kit)
}
