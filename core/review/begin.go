package review

import (
	"reflect"
	"slices"

	"redline/core/doc/text"
)

// Opening is what a review is opened on.
type Opening struct {
	RoundID  string // for a new round, if one begins
	Files    []File // as they are on disk; one that the review has and this lacks leaves it
	Person   string // whose name an approval bears
	Inputs   Inputs
	Verdicts []Source // the texts that Inputs names
}

// Begin opens a round, or goes on with the one that is open, and takes in what
// has changed on disk. All that was open in the last round goes on into the
// next. Only an approval ends that, since it lists what it leaves open.
func Begin(o Opening) Action {
	return func(s *Step) error {
		r := s.review
		for _, source := range o.Verdicts {
			s.keep(source)
		}
		s.effects.Reread = true
		s.effects.NewVerdict = !slices.EqualFunc(o.Inputs.Verdicts, r.Inputs.Verdicts, func(a, b Input) bool { return a.Hash == b.Hash })
		unchanged := !slices.ContainsFunc(o.Files, func(f File) bool { return named(r, f.Name).Saved != f.Hash })
		var last Outcome
		if r.Decided != nil {
			last = r.Decided.Decision.Outcome
		}
		switch {
		case r.ID != "" && r.Decided == nil:
		// Another verdict does not wipe out what a text was rejected for.
		case last != "" && unchanged && (!s.effects.NewVerdict || last == Reject):
			s.emit(Event{Kind: Reopened, Review: o.RoundID})
		case last == SendBack || last == Reject:
			s.emit(Event{Kind: Opened, Review: o.RoundID, Inputs: &o.Inputs})
		default:
			return startAfresh(s, o)
		}
		if !reflect.DeepEqual(o.Inputs, r.Inputs) {
			s.emit(Event{Kind: InputsChanged, Inputs: &o.Inputs})
		}
		return takeInFiles(s, o)
	}
}

// startAfresh opens a review that takes nothing from the last but its untrusted marks.
func startAfresh(s *Step, o Opening) error {
	e := Event{Kind: Opened, Review: o.RoundID, Inputs: &o.Inputs}
	for _, file := range o.Files {
		if err := startFrom(s, e, file); err != nil {
			return err
		}
		e = Event{Kind: FileAdded}
	}
	removeOthers(s, o.Files)
	return nil
}

// startFrom makes a file's text its first version.
func startFrom(s *Step, e Event, file File) error {
	e.File, e.Language, e.Version = file.Name, file.Language, s.keep(file.Source)
	if known := s.review.Document(file.Name); known != nil {
		if len(known.Untrusted) > 0 {
			e.Edits = text.Diff(known.Text, file.Text)
		}
		e.Tainted, e.Marks = traceUntrusted(known, file.Text)
	}
	s.emit(e)
	return s.load(s.review.Document(file.Name), file.Source)
}

func removeOthers(s *Step, files []File) {
	for _, name := range s.review.Names() {
		if !slices.ContainsFunc(files, func(f File) bool { return f.Name == name }) {
			s.emit(Event{Kind: FileRemoved, File: name})
			s.review.plans = new(plans)
		}
	}
}

func takeInFiles(s *Step, o Opening) error {
	removeOthers(s, o.Files)
	if ours, err := adoptWrite(s, o); ours || err != nil {
		return err
	}
	for _, file := range o.Files {
		var err error
		if d := s.review.Document(file.Name); d == nil {
			err = startFrom(s, Event{Kind: FileAdded}, file)
		} else if d.Saved != file.Hash {
			err = takeIn(s, d, file.Source)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// Rename follows a file that has a new name.
func Rename(from, to string) Action {
	return func(s *Step) error {
		if _, err := s.document(from); err != nil {
			return err
		}
		s.emit(Event{Kind: FileRenamed, File: from, Name: to})
		s.review.plans = new(plans)
		return nil
	}
}

// Renamed is a review in which a file has another name, with no event to say so.
func Renamed(r *Review, from, to string) *Review {
	r = r.clone()
	r.plans = new(plans)
	moveFile(r, from, to)
	return r
}

// Rewind finds the review as it was before some outside changes, if the files
// are put back as they were then, as by a switch of branches. It looks at the
// events from the nth on, and no further back than anything else that happened.
func Rewind(r *Review, from int, files []File) *Review {
	for n := len(r.events) - 1; n >= max(from, 1); n-- {
		if r.events[n].Step == r.events[n-1].Step {
			continue
		}
		if r.events[n].Kind != Outside || r.events[n].Shared {
			break
		}
		then := Fold(r.events[:n], r.Policy)
		if !slices.ContainsFunc(files, func(f File) bool { return named(then, f.Name).Saved != f.Hash }) {
			return then
		}
	}
	return nil
}
