package review

import (
	"errors"
	"fmt"
	"slices"

	"redline/core/finding"
)

// The actions here are the person's last word on how a verdict was read.

func onReviewersFinding(id string, act func(*Step, *Item) error) Action {
	return onItem(id, func(s *Step, item *Item) error {
		switch {
		case item.Source != finding.FromVerdict && item.Source != finding.FromAgent, item.IsAgentEdit():
			return errors.New("that is not a reviewer's finding")
		case item.IsDeterministic():
			return errors.New("a tool raised this; to override it, reject it with a reason")
		}
		return act(s, item)
	})
}

// Regroup sets some of a reviewer's findings aside, and raises others from the
// same review in their place. Either list may be empty: a remark becomes a
// finding, or a finding a remark. how says in words what was done, for the feedback.
func Regroup(ids []string, findings []finding.Finding, how string) Action {
	return personal(func(s *Step) error {
		var notes []*Event
		findings := disowned(findings)
		for _, id := range ids {
			err := onReviewersFinding(id, func(s *Step, item *Item) error {
				notes = append(notes, item.Thread...)
				for n := range findings {
					findings[n].Untrusted = findings[n].Untrusted || item.Untrusted
				}
				return dispose(s, item, Event{Disposition: SetAside, Note: how})
			})(s)
			if err != nil {
				return err
			}
		}
		if err := raise(s, Event{Note: how}, findings...); err != nil || len(findings) == 0 {
			return err
		}
		for _, note := range notes {
			s.emitAs(note.Actor, Event{Kind: Replied, Finding: findings[0].ID, Input: note.Input, Note: note.Note})
		}
		return nil
	})
}

// Join makes one finding of two, wherever they stand, as when they make the same
// point. It has the words and places of both, and the stricter severity.
func Join(id, otherID string) Action {
	return onReviewersFinding(id, func(s *Step, item *Item) error {
		other := s.review.Findings.Get(otherID)
		switch {
		case other == nil || other == item:
			return errors.New("pick another finding to join this one with")
		case item.Kind == finding.Resolution || other.Kind == finding.Resolution:
			return errors.New("an answer belongs to its question, and cannot be joined")
		}
		if isStricter(other.Severity, item.Severity) {
			item, other = other, item
		}
		f := item.Finding
		f.ID, f.Body = "", item.Body+"\n\n"+other.Text()
		f.Origins = slices.Concat(item.Origins, other.Origins)
		if places := slices.Concat(item.Places(), other.Places()); len(places) > 0 {
			f.Place, f.Also = places[0], slices.Compact(places)[1:]
		}
		switch {
		case f.Kind == finding.Suggestion && f.Fix.Proposal != "":
			f.Fix.Proposal = f.Text()
		case f.Fix.Edits == nil && f.Fix.Proposal == "":
			f.Fix.Edits = other.Fix.Edits
		}
		return Regroup([]string{id, otherID}, []finding.Finding{f}, "joined from two findings")(s)
	})
}

var severities = []finding.Severity{finding.Blocking, finding.High, finding.Minor}

func isStricter(a, b finding.Severity) bool {
	return slices.Contains(severities, a) && slices.Index(severities, a) < slices.Index(severities, b)
}

// SetSeverity changes how much a reviewer's finding matters.
func SetSeverity(id string, severity finding.Severity) Action {
	return onReviewersFinding(id, func(s *Step, item *Item) error {
		if item.Severity == severity || !slices.Contains(severities, severity) {
			return fmt.Errorf("it is %s already; choose blocking, high or minor", item.Severity)
		}
		s.emit(regraded(item, severity))
		return nil
	})
}

func regraded(item *Item, to finding.Severity) Event {
	f := item.Finding
	f.Severity = to
	return Event{Kind: Amended, Finding: item.ID, Findings: []finding.Finding{f}, Note: fmt.Sprintf("made %s, from %s", to, item.Severity)}
}

// Pin moves a finding to the place that it is really about.
func Pin(id string, place finding.Location) Action {
	return onItem(id, func(s *Step, item *Item) error {
		switch {
		case standsInDraft(&item.Finding), item.Kind == finding.Resolution:
			return errors.New("this finding stands where its text does, and cannot be moved")
		case item.Accepts():
			return errors.New("its change is accepted; take that back first")
		case place.Len() == 0 || s.review.Document(place.File) == nil:
			return errors.New("pick the line to pin it to")
		}
		if err := within(s.review, place); err != nil {
			return err
		}
		f := item.Finding
		f.Place = place
		s.emit(Event{Kind: Amended, Finding: id, Findings: []finding.Finding{f}, Note: "pinned to its place"})
		return nil
	})
}

// AsRemark is how Regroup is told that a finding is only a remark.
const AsRemark = "a remark, not a finding"
