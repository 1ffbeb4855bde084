package tui

import (
	"context"
	"fmt"
	"time"

	tea "charm.land/bubbletea/v2"

	"redline/core/doc/text"
	"redline/core/finding"
	"redline/core/review"
	"redline/core/session"
	"redline/core/sys/editor"
	"redline/tui/ui/intent"
)

// externalEditor hands a file's preview to the person's own editor, and takes what they save.
type externalEditor struct {
	running bool // it has the terminal
	session *session.Session
	file    string
	copy    editor.Copy
	stop    func() // ends the wait for an editor that works in a window of its own
}

type (
	editorEnded struct {
		err  error
		took time.Duration
	}
	editorSaved struct{}
)

// atOnce is less time than a person takes to look at a file and leave it.
const atOnce = time.Second

func (e *externalEditor) choose(s *session.Session, file string) {
	e.stopWaiting()
	e.session, e.file, e.copy = s, file, editor.CopyOf(string(s.Unsent()), file)
}

func (e *externalEditor) start(s *session.Session, at finding.Location) intent.Intent {
	e.choose(s, at.File)
	if refusal, refused := e.take().(intent.Refuse); refused { // an earlier copy must not be written over
		return refusal
	}
	preview, err := s.Review().Preview()
	if err != nil {
		return intent.Refuse{Err: err}
	}
	src := preview.Texts[at.File]
	command, err := e.copy.Open(src, text.IndexLines(src).Number(preview.Place(at).Start))
	if err != nil {
		return intent.Refuse{Err: err}
	}
	e.running = true
	began := time.Now()
	return tea.ExecProcess(command, func(err error) tea.Msg { return editorEnded{err: err, took: time.Since(began)} })
}

func (e *externalEditor) finish(ended editorEnded) intent.Intent {
	e.running = false
	if ended.err != nil {
		return intent.Refuse{Err: e.copy.Left(fmt.Errorf("the editor ended with %w, so the draft is unchanged", ended.err))}
	}
	said := e.take()
	if said == nil && ended.took < atOnce {
		ctx, stop := context.WithCancel(context.Background())
		e.stop = stop
		path := e.copy.Path
		return intent.Repeat(ctx, editorSaved{}, func(saved func()) { session.Watch(ctx, saved, path) })
	}
	if _, refused := said.(intent.Refuse); !refused {
		e.copy.Remove()
	}
	if said == nil {
		return intent.Say("Nothing was changed.")
	}
	return said
}

// take makes a new version of what was saved; it gives nil if there is nothing new.
func (e *externalEditor) take() intent.Intent {
	preview, err := e.session.Review().Preview()
	if err != nil {
		return intent.Refuse{Err: err}
	}
	changed, err := e.copy.Take(preview.Texts[e.file], func(edited string) error { return e.session.Do(review.Rewrite(e.file, edited)) })
	if changed && err == nil {
		return intent.Say("Your edit is tracked. It reaches the file when you write.")
	}
	return intent.Refuse{Err: err}.IfAny()
}

// recover takes what was saved in the editor after redline had ended.
func (e *externalEditor) recover(s *session.Session) (said intent.Intent) {
	for _, name := range s.Review().Names() {
		e.choose(s, name)
		switch answer := e.take().(type) {
		case intent.Refuse:
			return answer
		case intent.Say:
			said = intent.Say("What you last saved in your editor is back, as a tracked change.")
		}
	}
	return said
}

func (e *externalEditor) stopWaiting() {
	if e.stop != nil {
		e.stop()
		e.stop = nil
	}
}

// status speaks of an editor that is being waited for.
func (e *externalEditor) status() string {
	if e.stop == nil {
		return ""
	}
	return "Your editor returned at once, so each save there is taken in. Esc stops waiting."
}
