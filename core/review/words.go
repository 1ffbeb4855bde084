package review

import (
	"redline/core/doc/text"
	"redline/core/doc/track"
	"redline/core/finding"
)

// Heading names the finding's kind in plain words.
func (i *Item) Heading() string {
	switch {
	case i.IsChange():
		return i.Title
	case i.Directive != nil:
		return "Directive"
	case i.IsAgentEdit():
		return "Agent's edit"
	case i.IsComment() && i.Title != "":
		return i.Title
	case i.IsHardCall():
		return "Reviewer's question"
	case i.Kind == finding.Check && !i.IsError():
		return "Warning"
	case i.Severity == finding.Blocking:
		return "Blocking " + string(i.Kind)
	}
	return map[finding.Kind]string{
		finding.Question: "Open question", finding.Resolution: "Answer", finding.Suggestion: "Suggestion",
		finding.Issue: "Issue", finding.Check: "Check", finding.Comment: "Comment",
	}[i.Kind]
}

// Standing says in plain words what has become of the finding; "" if nothing has.
func (i *Item) Standing() string {
	own := i.Source == finding.FromPerson
	switch {
	case i.IsDisputed():
		return "disputed"
	case i.Disposition == Accepted && i.IsChange():
		return "kept"
	case i.Disposition == Accepted && i.Author == track.Person:
		return "accepted in your words"
	case i.Disposition == Rejected && i.IsChange():
		return "reverted"
	case i.Disposition == Rejected && own:
		return "withdrawn"
	case i.Declined() && i.IsOpenQuestion():
		return "left open"
	case i.ProbablyFixed() && i.Waiting():
		return "probably fixed"
	case i.Disposition == Accepted && i.Author == track.Agent && !i.IsAgentEdit():
		return "fix accepted"
	case i.Disposition == Agreed && own:
		return ""
	}
	return i.Disposition.Words()
}

// IsDisputed reports whether the finding has come back because two people decided it differently.
func (i *Item) IsDisputed() bool { return i.Disposition == Undecided && i.Note == disputed }

// Words is a disposition in plain words.
func (d Disposition) Words() string {
	return map[Disposition]string{
		Accepted: "accepted", Agreed: "agreed, still open", Rejected: "rejected", Contested: "overridden",
		ChangeRequested: "change asked for", Fixed: "fixed", Answered: "answered",
		PartlyAccepted: "partly fixed, still open", SetAside: "set aside",
	}[d]
}

// Words is an outcome in plain words.
func (o Outcome) Words() string {
	return map[Outcome]string{Approve: "approved", SendBack: "sent back", Reject: "rejected"}[o]
}

// headline is enough of a text to name a finding by.
func headline(s string) string { return text.Head(text.FirstLine(s), 200) }

// Speaker names who wrote a note of a finding's thread.
func (e *Event) Speaker() string {
	switch {
	case e.Input != "":
		return e.Input
	case e.Actor.Role == BySystem:
		return "redline"
	case e.Actor.Name == "":
		return "A " + string(e.Actor.Role)
	}
	return e.Actor.Name
}
