package report

import (
	"redline/core/finding"
	"redline/core/review"
)

// Bundle is the feedback as data, in a form that redline reads as a verdict.
type Bundle struct {
	Status     finding.Status `json:"status"`
	Findings   []Point        `json:"findings"`
	Directives []Card         `json:"directives"`
	Locks      []Constraint   `json:"locks"`
}

// Point is a finding that is still owed something.
type Point struct {
	ID       string           `json:"id"`
	Source   finding.Source   `json:"source"`
	Kind     finding.Kind     `json:"kind"`
	Severity finding.Severity `json:"severity"`
	Title    string           `json:"title,omitempty"`
	Text     string           `json:"text"`
	Passage
	Quote     string   `json:"quote,omitempty"`
	Rule      string   `json:"rule,omitempty"`
	Authority string   `json:"authority,omitempty"`
	Sections  []string `json:"sections,omitempty"`
	Notes     []Note   `json:"notes,omitempty"`
	Untrusted bool     `json:"untrusted"`
}

// Card is a directive as a preference card.
type Card struct {
	Directive
	Untrusted bool `json:"untrusted"`
}

func bundle(d Subject) Bundle {
	status := map[review.Outcome]finding.Status{review.Approve: finding.Approved, review.SendBack: finding.Revise, review.Reject: finding.Rejected}
	return Bundle{
		Status: status[d.Decided.Decision.Outcome], Locks: constraints(d),
		Directives: collect(d, (*review.Item).InForce, func(i *review.Item) Card { return Card{Directive: directive(d, i), Untrusted: i.Untrusted} }),
		Findings:   collect(d, (*review.Item).Owed, func(i *review.Item) Point { return point(d, i) }),
	}
}

func point(d Subject, i *review.Item) Point {
	quote, from, _ := excerpt(d, i.Place)
	p := Point{
		ID: i.ID, Source: i.Source, Kind: i.Kind, Severity: i.Severity, Title: i.Title, Text: i.Text(), Passage: passage(d, i.Place),
		Notes: notes(i), Quote: quote, Rule: i.Rule, Authority: i.Authority, Sections: i.Sections, Untrusted: i.Untrusted || d.IsUntrusted(from),
	}
	if i.Disposition == review.ChangeRequested {
		p.Kind, p.Severity, p.Text = finding.Issue, finding.Blocking, p.Text+"\n\nChange asked for: "+i.Note
	}
	return p
}
