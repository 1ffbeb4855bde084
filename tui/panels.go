package tui

import (
	"errors"
	"slices"

	tea "charm.land/bubbletea/v2"

	"redline/tui/ui/intent"
)

// panels is the tabs beside the page, with one of them in front.
type panels struct {
	all []panel
	at  int
}

func (p *panels) front() panel { return p.all[p.at] }

// owner is the panel in front, if it shows a file of its own; else nil.
func (p *panels) owner() fileOwner {
	if owner, owns := p.front().(fileOwner); owns && owner.Session() != nil {
		return owner
	}
	return nil
}

func (p *panels) show(title string) {
	p.at = max(0, slices.IndexFunc(p.all, func(one panel) bool { return one.Title() == title }))
}

func (p *panels) first() intent.Show { return intent.Show(p.all[0].Title()) }

func (p *panels) neighbour(by int) intent.Show {
	return intent.Show(p.all[(p.at+by+len(p.all))%len(p.all)].Title())
}

func (p *panels) tell(msg tea.Msg) (answers intent.All) {
	for _, one := range p.all {
		answers = append(answers, one.Receive(msg))
	}
	return answers
}

// status is a row for each panel that is at work.
func (p *panels) status(covered bool) (rows []string) {
	for _, w := range withRole[worker](p.all) {
		if status := w.Status(covered); status != "" {
			rows = append(rows, " "+status)
		}
	}
	return rows
}

func (p *panels) interrupt() bool {
	return slices.ContainsFunc(withRole[worker](p.all), worker.Interrupt)
}

func (p *panels) reminders() (notes []string) {
	for _, r := range withRole[reminder](p.all) {
		notes = append(notes, r.Reminders()...)
	}
	return notes
}

// close ends the last panel's work first, since it may build on another's.
func (p *panels) close() (err error) {
	for _, w := range slices.Backward(withRole[worker](p.all)) {
		err = errors.Join(err, w.Close())
	}
	return err
}

// withRole lists the panels that also play some role.
func withRole[Role any](panels []panel) (found []Role) {
	for _, p := range panels {
		if role, plays := p.(Role); plays {
			found = append(found, role)
		}
	}
	return found
}
