package review

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"strings"

	"redline/core/doc/text"
	"redline/core/doc/track"
	"redline/core/finding"
)

// Offer is an agent's fix for a finding. One without quotes has no edits: the
// agent declined, and its note says why.
type Offer struct {
	Agent      string            `json:"agent"`
	Note       string            `json:"note,omitempty"`
	Partial    bool              `json:"partial,omitempty"`
	Edits      finding.Edits     `json:"edits,omitempty"` // nil once the text has changed under them
	Versions   map[string]string `json:"versions,omitempty"`
	Quotes     []Quote           `json:"quotes,omitempty"`
	OutOfScope bool              `json:"out_of_scope,omitempty"` // it strays from the selection that was asked about

	Allowed bool   `json:"-"` // the person has seen, or let in, what lies elsewhere
	Doubt   string `json:"-"` // why a second agent thinks that it does not resolve the finding
}

func newOffer(r *Review, fix finding.Fix) *Offer {
	o := &Offer{Agent: fix.By, Note: fix.Note, Partial: fix.Partial, Edits: fix.Edits, Quotes: quotesOf(r, fix.Edits), Versions: map[string]string{}}
	for file := range fix.Edits {
		o.Versions[file] = named(r, file).Version
	}
	return o
}

func foldOffer(r *Review, e *Event) {
	item := r.Findings.change(e.Finding)
	switch {
	case e.Kind == Offered && e.Offer == nil:
		item.Offer, item.TurnedDown = nil, item.Offer
	case e.Kind == Offered:
		item.Offer = new(*e.Offer)
		for file, version := range e.Offer.Versions {
			if named(r, file).Version != version { // an undo has taken that version back
				item.Offer.Edits = nil
			}
		}
	case item.Offer == nil:
	case e.Kind == Allowed:
		item.Offer = new(*item.Offer)
		item.Offer.Allowed = true
	default:
		item.Offer = new(*item.Offer)
		item.Offer.Doubt = e.Note
	}
}

// Proposal is what an agent answered, as edits of the previews that it was given.
type Proposal struct {
	Asked   map[string]string // the texts that it saw, by file
	AskedAt int               // the last step before it was asked
	Scope   finding.Location  // the selection in those texts, if there was one
	Fixes   []ProposedFix
}

// ProposedFix is an agent's fix for one finding. With no Finding, each of its
// edits becomes a finding of its own.
type ProposedFix struct {
	Finding string
	finding.Fix
}

// Propose offers an agent's fixes, carried forward to the working texts.
func Propose(p Proposal) Action {
	return whileOpen(func(s *Step) error {
		for _, fix := range p.Fixes {
			for file, edits := range fix.Edits {
				if slices.ContainsFunc(edits, func(e text.Edit) bool { return inside(p.Asked[file], e.Span) != nil }) {
					return errors.New("an edit lies outside the text that the agent was given; ask again")
				}
			}
		}
		through, err := catchUp(s, p)
		if err != nil {
			return err
		}
		for _, fix := range p.Fixes {
			if item := s.review.Findings.Get(fix.Finding); item != nil && item.Landing == NotLanded {
				offer(s, item, p.offer(s.review, through, fix.Fix))
			} else if err := raiseEdits(s, p, through, fix.Fix); err != nil {
				return err
			}
		}
		return nil
	})
}

// offer restates a fix for the working texts. If they have changed under it, only its quotes remain.
func (p Proposal) offer(r *Review, through map[string]text.Carrier, fix finding.Fix) *Offer {
	asked, carried, fits, strays := fix.Edits, finding.Edits{}, true, false
	var quotes []Quote
	for _, file := range slices.Sorted(maps.Keys(asked)) {
		quotes = append(quotes, quoteEdits(file, p.Asked[file], asked[file])...)
		edits, ok := through[file].Edits(asked[file])
		fits = fits && ok && r.Document(file) != nil
		for n := 0; fits && n < len(edits); n++ {
			carried[file] = append(carried[file], r.Document(file).narrow(edits[n])...)
		}
		outside := func(e text.Edit) bool {
			return file != p.Scope.File || !through[file].Span(p.Scope.Span).Contains(e.Span)
		}
		strays = strays || !p.Scope.Span.IsZero() && slices.ContainsFunc(carried[file], outside)
	}
	maps.DeleteFunc(carried, func(_ string, edits []text.Edit) bool { return len(edits) == 0 })
	fix.Edits = carried
	if !fits || len(carried) == 0 {
		fix.Edits = nil
	}
	o := newOffer(r, fix)
	o.OutOfScope = strays
	if !fits {
		o.Quotes = quotes
	}
	return o
}

// offer puts a fix on a finding. If the person took an earlier form of it, which
// has grown since, they are asked again.
func offer(s *Step, item *Item, o *Offer) {
	s.emit(Event{Kind: Offered, Finding: item.ID, Offer: o})
	tookEarlier := item.Accepts() && item.Author == track.Agent && len(o.Quotes) > 0
	if tookEarlier && !maps.EqualFunc(item.Taken, o.Edits, slices.Equal) || item.Disposition == Accepted && item.Author == track.Agent && o.Partial {
		s.note(Event{Kind: Disposed, Finding: item.ID})
	}
}

// raiseEdits makes a finding of each edit that answers none.
func raiseEdits(s *Step, p Proposal, through map[string]text.Carrier, fix finding.Fix) error {
	for _, d := range s.review.Documents {
		for _, e := range fix.Edits[d.Name] {
			o := p.offer(s.review, through, finding.Fix{By: fix.By, Edits: finding.Edits{d.Name: {e}}})
			if len(o.Quotes) == 0 {
				continue
			}
			f := finding.Finding{
				ID: s.newID(0), Source: finding.FromAgent, Kind: finding.Suggestion, Severity: finding.Minor,
				Title: headline(cmp.Or(fix.Note, strings.TrimSpace(e.New), "A deletion")), Place: d.At(through[d.Name].Span(e.Span)), Origins: []finding.Origin{{Name: fix.By}},
			}
			f.Rule = ruleAgentEdit
			if err := raise(s, Event{}, f); err != nil {
				return err
			}
			s.emit(Event{Kind: Offered, Finding: f.ID, Offer: o})
		}
	}
	return nil
}

// catchUp leads from the texts that the agent saw to the working texts. If a fix
// builds on what is accepted, that has to land first.
func catchUp(s *Step, p Proposal) (map[string]text.Carrier, error) {
	towards := func(textOf func(*Document) string) map[string]text.Carrier {
		through := map[string]text.Carrier{}
		for file, asked := range p.Asked {
			through[file] = text.Through(text.Diff(asked, textOf(named(s.review, file))))
		}
		return through
	}
	toWorking := towards(func(d *Document) string { return d.Text })
	touched := func(file string, e text.Edit) bool { return toWorking[file].Touches(e.Span) }
	followsUp := slices.ContainsFunc(p.Fixes, func(fix ProposedFix) bool {
		item := s.review.Findings.Get(fix.Finding)
		return item != nil && item.Disposition == PartlyAccepted && item.Decided.Step <= p.AskedAt
	})
	if !followsUp && !p.anyEdit(touched) {
		return toWorking, nil
	}
	preview, err := s.review.Preview()
	if err != nil {
		return nil, err
	}
	toPreview := towards(func(d *Document) string { return preview.Texts[d.Name] })
	buildsOn := func(file string, e text.Edit) bool { return touched(file, e) && !toPreview[file].Touches(e.Span) }
	if !followsUp && !p.anyEdit(buildsOn) {
		return toWorking, nil
	}
	return toPreview, land(s)
}

func (p Proposal) anyEdit(holds func(file string, e text.Edit) bool) bool {
	for _, fix := range p.Fixes {
		for file, edits := range fix.Edits {
			if slices.ContainsFunc(edits, func(e text.Edit) bool { return holds(file, e) }) {
				return true
			}
		}
	}
	return false
}

// Doubt notes why a second agent thinks that a fix does not resolve its finding; "" lifts a doubt.
func Doubt(id, why string) Action {
	return whileOpen(func(s *Step) error {
		if item := s.review.Findings.Get(id); item != nil && item.Offer != nil && item.Offer.Doubt != why {
			s.emit(Event{Kind: Doubted, Finding: id, Note: why})
		}
		return nil
	})
}
