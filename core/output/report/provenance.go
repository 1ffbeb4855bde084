package report

import (
	"slices"

	"redline/core/doc/track"
	"redline/core/review"
)

// outgoing is the hash of the text that a file leaves the review with. Rejecting writes nothing.
func outgoing(d Subject, doc *review.Document) string {
	if d.Decided.Decision.Outcome == review.Reject {
		return doc.Saved
	}
	return doc.Version
}

// passedOn lists this round's new versions, up to those that leave it.
func passedOn(d Subject) []review.Version {
	var versions []review.Version
	reached := map[string]bool{}
	for _, v := range slices.Backward(d.Versions[d.RoundStart:]) {
		doc := d.Document(v.File)
		reached[v.File] = reached[v.File] || doc != nil && v.Hash == outgoing(d, doc)
		if reached[v.File] && v.Made.Parts != nil {
			versions = append(versions, v)
		}
	}
	slices.Reverse(versions)
	return versions
}

const humanDirect = "human_direct"

// provenance names the most direct hand that the person had in the text.
func provenance(d Subject) string {
	wrote := authors(d)
	switch {
	case wrote[track.Person] > 0:
		return humanDirect
	case wrote[track.Agent] > 0:
		return "human_directed_agent"
	case wrote[track.Reviewer] > 0:
		return "human_approved_agent"
	}
	return "none"
}

// authors counts the changes by each author. Finalizing is nobody's edit.
func authors(d Subject) map[track.Author]int {
	count := map[track.Author]int{}
	for _, v := range passedOn(d) {
		for _, part := range v.Made.Parts {
			if part.Finding != "" || part.Author != track.Reviewer {
				count[part.Author]++
			}
		}
	}
	return count
}
