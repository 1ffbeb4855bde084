package review

import (
	"encoding/json"
	"fmt"
	"path"
	"slices"

	"redline/core/doc/text"
	"redline/core/doc/track"
	"redline/core/finding"
)

// event1 is an event of journal format 1, where it differs from today's. That
// format knew one file, and kept each of an agent's edits as a finding of its own.
type event1 struct {
	Event
	Findings   []finding1 `json:"findings"`
	Superseded []string   `json:"superseded"`
	Inputs     *struct {
		Inputs
		Draft string `json:"draft"`
	} `json:"inputs"`
	Directive *struct {
		Scope       Scope    `json:"scope"`
		Attachments []string `json:"attachments"`
	} `json:"directive"`
	Turn *struct {
		Turn
		Finding string `json:"finding"`
	} `json:"turn"`
}

type finding1 struct {
	finding.Finding
	Place    text.Span   `json:"place"`
	Origin   string      `json:"origin"`
	Critics  []string    `json:"critics"`
	Proposal string      `json:"proposal"`
	Fix      []text.Edit `json:"fix"`
	Revert   []text.Edit `json:"revert"`
	Parent   string      `json:"parent"` // the finding that an agent's edit answers
}

// FromFormat1 restates the events of a format-1 journal, whose draft had this path.
func FromFormat1(draft string, raw []json.RawMessage) ([]*Event, error) {
	u := upgrade{file: path.Base(draft)}
	for n, line := range raw {
		var old event1
		if err := json.Unmarshal(line, &old); err != nil {
			return nil, fmt.Errorf("event %d cannot be read: %w", n+1, err)
		}
		if n == 0 && old.Inputs != nil {
			u.file = old.Inputs.Draft
		}
		u.add(old)
	}
	return u.events, nil
}

type upgrade struct {
	file   string
	events []*Event
}

func (u *upgrade) add(old event1) {
	e := old.Event
	if slices.Contains([]Kind{Opened, Landed, Edited, Outside, Written, Locked, Released, Distrusted, Cleared}, e.Kind) {
		e.File = u.file
	}
	if e.Kind == Opened && path.Ext(u.file) == ".py" {
		e.Language = "python"
	}
	if e.Kind == Disposed {
		e.Fix, e.Edits = finding.EditsIn(u.file, e.Edits...), nil
	}
	if old.Inputs != nil {
		e.Inputs = &old.Inputs.Inputs
		e.Inputs.Stated = e.Inputs.Status != finding.Unknown
	}
	if old.Directive != nil {
		e.Directive = &Directive{Scope: old.Directive.Scope}
		for _, name := range old.Directive.Attachments {
			e.Directive.Attachments = append(e.Directive.Attachments, Input{Name: name})
		}
	}
	if old.Turn != nil {
		e.Turn = &old.Turn.Turn
		if old.Turn.Finding != "" {
			e.Turn.Findings = []string{old.Turn.Finding}
		}
	}
	for _, id := range old.Superseded { // it used to close by itself, and is now probably fixed
		e.Changed = withEntry(e.Changed, id, "")
	}
	for _, f := range old.Findings {
		e.Findings = append(e.Findings, u.finding(f))
		if e.Kind == Raised && f.Parent != "" {
			e.Finding = f.Parent
		}
	}
	u.events = append(u.events, &e)
}

func (u *upgrade) finding(old finding1) finding.Finding {
	f := old.Finding
	f.Fix = finding.Fix{Proposal: old.Proposal, Edits: finding.EditsIn(u.file, old.Fix...), Revert: finding.EditsIn(u.file, old.Revert...)}
	if !old.Place.IsZero() {
		f.Place = finding.Location{File: u.file, Span: old.Place}
	}
	for _, critic := range old.Critics {
		f.Origins = append(f.Origins, finding.Origin{Name: old.Origin, Critic: critic})
	}
	if f.Origins == nil && old.Origin != "" {
		f.Origins = []finding.Origin{{Name: old.Origin}}
	}
	return f
}

// reopenUnfixed opens a finding again that format 1 closed when an agent's edit
// for it was accepted, once no such edit stands.
func reopenUnfixed(s *Step, id string) {
	item := s.review.Findings.Get(id)
	if item == nil || item.Disposition != Fixed || item.Author != track.Agent {
		return
	}
	stands := func(edit *Item) bool { return edit.answers == id && edit.Accepts() && edit.Landing != Overwritten }
	if s.review.Findings.First(stands) == nil {
		s.note(Event{Kind: Disposed, Finding: id})
	}
}
