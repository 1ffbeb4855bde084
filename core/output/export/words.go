package export

import (
	"cmp"

	"redline/core/doc/track"
	"redline/core/finding"
)

// kind names a finding in the words of the screen.
func (f Finding) kind() string {
	switch {
	case f.isDraftsOwn():
		return "Open question"
	case f.Kind == finding.Resolution:
		return "Answer"
	case f.Kind == finding.Suggestion:
		return "Suggestion"
	case f.Kind == finding.Question:
		return "Question"
	case f.Kind == finding.Comment:
		return "Comment"
	case f.Severity == finding.Blocking:
		return "Blocking " + string(f.Kind)
	case f.Kind == finding.Check:
		return "Check"
	}
	return "Issue"
}

// isDraftsOwn reports whether the finding only repeats a question in the draft.
func (f Finding) isDraftsOwn() bool {
	return f.Kind == finding.Question && f.Source == finding.FromDraft
}

func (f Finding) says() string { return cmp.Or(f.Text(), f.Fix.Proposal) }

func (f Finding) isSettled() bool { return f.State != track.Pending || f.Outcome != "" }

func (f Finding) outcome() string { return cmp.Or(f.Outcome, stateWord(f.State)) }

func stateWord(state track.State) string {
	return [...]string{track.Pending: "pending", track.Accepted: "accepted", track.Rejected: "rejected"}[state]
}

func statusWords(status finding.Status) string {
	switch status {
	case finding.Approved:
		return "The reviewer approves"
	case finding.Revise:
		return "The reviewer asks for changes"
	case finding.Discuss:
		return "The reviewer wants to discuss it"
	case finding.Rejected:
		return "The reviewer rejects it"
	case finding.Unknown:
		return "The reviewer's verdict is unclear"
	}
	return "No reviewer's verdict"
}
