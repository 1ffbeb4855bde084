package review

import (
	"slices"

	"redline/core/doc/text"
	"redline/core/doc/track"
	"redline/core/finding"
)

// apply folds one event into a review that nobody else holds yet.
func apply(r *Review, e *Event) {
	if e.Shared && !admitShared(r, e) {
		return
	}
	switch e.Kind {
	case Opened:
		openRound(r, e)
	case Reopened:
		r.ID, r.Decided, r.ApprovedElsewhere = e.Review, nil, nil
	case InputsChanged:
		setInputs(r, *e.Inputs)
	case FileAdded:
		addFile(r, e)
	case FileRenamed:
		moveFile(r, e.File, e.Name)
	case FileRemoved:
		moveFile(r, e.File, "")
	case Found, Raised:
		addFindings(r, e)
	case Amended:
		amend(r, e)
	case Offered, Allowed, Doubted:
		foldOffer(r, e)
	case Disposed:
		choose(r.Findings.change(e.Finding), e)
	case Replied:
		item := r.Findings.change(e.Finding)
		item.Thread = with(item.Thread, e)
	case Landed, Edited, Outside:
		advance(r, e)
	case Written:
		named(r, e.File).Saved = e.Saved
	case Locked:
		d := named(r, e.File)
		d.Locks = with(d.Locks, e.Locks...)
	case Released:
		d := named(r, e.File)
		d.Locks = without(d.Locks, func(l Lock) bool { return l.Overlaps(e.Span) })
	case Distrusted, Cleared:
		setTrust(r, e)
	case AgentTurn:
		r.Turns = append(r.Turns, e)
	case Decided:
		decide(r, e)
	}
}

// admitShared reports whether an event from another copy has any effect here. Only
// a person closes or eases a finding, though policy may take a verdict's change.
// Work that went on after our approval ends that, since we have not seen it.
func admitShared(r *Review, e *Event) bool {
	if r.IsApproved() && e.Kind != AgentTurn && e.Kind != Decided && e.Kind != Opened {
		r.Decided = nil
	}
	switch choice := (Choice{Disposition: e.Disposition}); {
	case e.Actor.Role == ByPerson:
	case e.Kind == Disposed:
		return choice.Open() || choice.Accepts() && e.Actor.Role == ByPolicy
	case e.Kind == Amended:
		item := r.Findings.Get(e.Findings[0].ID)
		return item != nil && isStricter(e.Findings[0].Severity, item.Severity) && e.Findings[0].Text() == item.Text()
	}
	return true
}

// decide ends the round. An approval that was made elsewhere is never this review's own.
func decide(r *Review, e *Event) {
	if e.Shared && e.Decision.Outcome == Approve {
		r.ApprovedElsewhere = e
	} else {
		r.Decided = e
	}
}

// named is the document that an event names, or one to no effect if there is none.
func named(r *Review, file string) *Document {
	if d := r.Document(file); d != nil {
		return d
	}
	return &Document{}
}

// openRound starts a round. One that names a version starts afresh; any other
// keeps all that is open.
func openRound(r *Review, e *Event) {
	setInputs(r, *e.Inputs)
	if ended := r.Decided; ended != nil { // calls made since then belong to the new round
		r.Turns = without(r.Turns, func(turn *Event) bool { return turn.Step < ended.Step })
	}
	r.ID, r.Decided, r.ApprovedElsewhere, r.Clearances = e.Review, nil, nil, nil
	r.Round, r.RoundStart = r.Round+1, len(r.Versions)
	for _, d := range r.Documents {
		d.Authors = nil
	}
	afresh := e.Version != ""
	r.Findings.remove(func(i *Item) bool { return afresh || !outlastsRound(i) })
	for _, item := range r.Findings.changeAll() {
		item.Age = Carried
		if standsInDraft(&item.Finding) && item.Landing == NotLanded {
			item.Age = ThisRound
		}
	}
	if afresh {
		r.Round = 1
		addFile(r, e)
	}
}

// outlastsRound reports whether a finding goes on into the next round.
func outlastsRound(i *Item) bool {
	switch {
	case i.Blocks():
		return true
	case i.IsChange(), i.IsAgentEdit() && !i.Accepts():
		return false
	case i.Open(), i.Accepts() && i.Landing == NotLanded:
		return true
	}
	// A decision is kept for as long as the same finding may be read again.
	return i.Basis == Read && (i.Landing == NotLanded || !standsInDraft(&i.Finding))
}

// addFile takes a file in. Of one that was known, only the untrusted marks stay.
func addFile(r *Review, e *Event) {
	d := r.Document(e.File)
	if d == nil {
		d = &Document{Name: e.File, Language: e.Language}
		r.Documents = with(r.Documents, d)
	}
	carryTrust(d, e, text.Through(e.Edits))
	r.Versions = append(r.Versions, Version{File: e.File, Hash: e.Version, Parent: d.Version, Made: e})
	d.Version, d.Saved, d.Locks = e.Version, e.Version, nil
}

// moveFile renames a file, or with no new name takes it out. Its findings stay.
func moveFile(r *Review, from, to string) {
	if to == "" {
		r.Documents = without(r.Documents, func(d *Document) bool { return d.Name == from })
	} else {
		named(r, from).rename(to)
		followInput(r, from, to)
		r.Versions = slices.Clone(r.Versions)
		for n := range r.Versions {
			if r.Versions[n].File == from {
				r.Versions[n].File = to
			}
		}
	}
	for _, item := range r.Findings.changeAll() {
		moveItem(item, from, to)
	}
	r.Findings.unsorted = true
}

// setInputs keeps the untrusted mark on a verdict that only has a new name, and
// forgets where findings stood in a verdict that is gone.
func setInputs(r *Review, inputs Inputs) {
	for _, old := range r.Inputs.Verdicts {
		for _, verdict := range inputs.Verdicts {
			if verdict.Hash == old.Hash {
				followInput(r, old.Name, verdict.Name)
			}
		}
		if !slices.Contains(inputs.Verdicts, old) {
			forgetExtents(r, old.Name)
		}
	}
	r.Inputs = inputs
}

func forgetExtents(r *Review, verdict string) {
	for _, item := range r.Findings.changeAll() {
		item.Origins = slices.Clone(item.Origins)
		for n := range item.Origins {
			if item.Origins[n].Name == verdict {
				item.Origins[n].Extent = text.Span{}
			}
		}
	}
}

func addFindings(r *Review, e *Event) {
	gone := make(map[string]*Item, len(e.Gone))
	for _, id := range e.Gone {
		gone[id] = r.Findings.Get(id)
	}
	r.Findings.remove(func(i *Item) bool { return gone[i.ID] != nil })
	r.Findings.reserve(len(e.Findings))
	for _, f := range e.Findings {
		var item *Item
		if r.Findings.Get(f.ID) == nil {
			item = newItem(f, e, gone[f.ID])
			r.Findings.add(item)
		} else {
			item = r.Findings.change(f.ID)
		}
		if f.Untrusted && item.mark == unmarked || e.Shared && item.Directive != nil {
			item.mark = marked
		}
		f.Untrusted = item.Untrusted || item.mark == marked || taints(r, f)
		if quotes := e.Quotes[f.ID]; quotes != nil || item.Fix.Edits != nil { // a fix that lost its text keeps its quotes
			item.quotes = quotes
		}
		item.Finding = f
		if e.Kind == Found {
			item.Basis = Read
		}
	}
	for _, id := range e.Dropped {
		item := r.Findings.change(id)
		item.Basis, item.Fix.Revert = Unread, nil // what is no longer a mark has nothing to revert
	}
	noteDrift(r, e)
	r.Findings.unsorted = true
}

// newItem starts a finding off. If it takes the place of an old one, it keeps what must outlive that.
func newItem(f finding.Finding, e *Event, old *Item) *Item {
	item := &Item{Finding: finding.Finding{ID: f.ID}, Directive: e.Directive, answers: e.Finding}
	if e.Note != "" {
		item.Corrections = []string{e.Note}
	}
	if old != nil {
		old = new(*old)
		shelveWording(old, e)
		item.arrival, item.Thread, item.Corrections, item.Rejection = old.arrival, old.Thread, old.Corrections, old.Rejection
		item.Untrusted, item.mark = old.Untrusted, old.mark
	}
	return item
}

// amend takes over what a person may change in a finding.
func amend(r *Review, e *Event) {
	f := e.Findings[0]
	item := r.Findings.change(f.ID)
	if f.Severity != item.Severity && item.givenSeverity == "" {
		item.givenSeverity = item.Severity
	}
	item.Kind, item.Severity, item.Title, item.Body, item.Place = f.Kind, f.Severity, f.Title, f.Body, f.Place
	if e.Shared && item.Directive != nil { // its words are now someone else's
		item.mark, item.Untrusted = marked, true
	}
	if e.Note != "" {
		item.Corrections = with(item.Corrections, e.Note)
	}
	r.Findings.unsorted = true
}

// choose records a decision on a finding.
func choose(item *Item, e *Event) {
	if item.Landing != NotLanded { // its fix has left the text, and is to be decided again
		item.Landing, item.landedAt = NotLanded, nil
	}
	item.Choice = Choice{Disposition: e.Disposition, Decided: e, Note: e.Note, Wording: e.Wording, Taken: e.Fix, Author: e.Author}
	if item.Declined() {
		item.Rejection = e
	}
	if item.Age == Carried && e.Actor.Role != BySystem {
		item.Age = Revisited
	}
	if e.Disposition == Agreed || e.Disposition == ChangeRequested { // the person has seen the text as it is now
		item.Drift, item.Was = Unchanged, ""
	}
}

// shelveWording keeps the person's words as a note, once they fit the text no more.
func shelveWording(item *Item, cause *Event) {
	if item.Wording != "" && item.Author == track.Person && item.Landing == NotLanded {
		note := &Event{Kind: Replied, At: cause.At, Actor: Actor{Role: BySystem}, Note: "Your wording, which no longer fits: " + item.Wording}
		item.Thread = with(item.Thread, note)
	}
	item.Wording, item.Taken, item.Author = "", nil, ""
}

func noteDrift(r *Review, e *Event) {
	for _, id := range e.Revisit {
		item := r.Findings.change(id)
		item.Drift = max(item.Drift, SectionChanged)
	}
	for id, was := range e.Changed {
		if item := r.Findings.change(id); item.Drift != LinesChanged {
			item.Drift, item.Was = LinesChanged, was
		}
	}
}
