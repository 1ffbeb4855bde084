package scaffold

import (
	"errors"
	"path/filepath"
	"slices"

	"redline/core/session/suite"
	"redline/tui/decision"
	"redline/tui/ui/intent"
)

// unwritten lists the open files with unwritten changes. Tests that were only
// glanced at from a draft's review do not count.
func (p *Panel) unwritten() []*suite.File {
	if p.suite == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(p.suite.Files), func(f *suite.File) bool {
		return f.Session == nil || !f.Unwritten() || p.draft != nil && !f.WorkedOn()
	})
}

// Reminders names the test files whose changes a decision on the draft would leave unwritten.
func (p *Panel) Reminders() (notes []string) {
	for _, f := range p.unwritten() {
		notes = append(notes, "Your changes to "+filepath.Base(f.Name)+" are not written. They are kept for redline tests.")
	}
	return notes
}

// Leave asks about each file with unwritten changes, and then goes on.
func (p *Panel) Leave(then func() intent.Intent) intent.Intent {
	p.ask.dropped = nil // its box would take the place of the question
	return p.leave(p.unwritten(), then)
}

func (p *Panel) leave(files []*suite.File, then func() intent.Intent) intent.Intent {
	if len(files) == 0 {
		return then()
	}
	ask := decision.Boxes{Kit: p.kit, Session: files[0].Session, Cautions: p.Cautions}.Quit(func() intent.Intent { return p.leave(files[1:], then) })
	return intent.All{intent.Show(p.Title()), p.visit(files[0]), ask}
}

// Close ends a call that is still out, so that its cost is recorded, and lets go of the files.
func (p *Panel) Close() (err error) {
	if p.unwatch(); p.ask.handover != nil {
		_, err = p.ask.handover.Settle()
		p.ask.handover = nil
	}
	if p.suite != nil {
		err = errors.Join(err, p.suite.Close())
	}
	return err
}
