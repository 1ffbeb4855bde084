package report

import (
	"fmt"
	"slices"
	"strings"

	"redline/core/doc/track"
	"redline/core/review"
)

// outgoing is the hash of the text that leaves the review. Rejecting writes nothing.
func outgoing(d *review.Desk) string {
	if d.Decided.Decision.Outcome == review.Reject {
		return d.Saved
	}
	return d.Version
}

// passedOn lists this round's new versions, up to the one that leaves it.
func passedOn(d *review.Desk) []review.Version {
	versions := d.Versions[d.RoundStart:]
	for len(versions) > 0 && versions[len(versions)-1].Hash != outgoing(d) {
		versions = versions[:len(versions)-1]
	}
	return slices.DeleteFunc(slices.Clone(versions), func(v review.Version) bool { return v.Made.Kind == review.Opened })
}

const humanDirect = "human_direct"

// provenance names the most direct hand that the person had in the text.
func provenance(d *review.Desk) string {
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
func authors(d *review.Desk) map[track.Author]int {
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

func changesSummary(d *review.Desk) string {
	wrote := authors(d)
	var parts []string
	for _, kind := range []struct {
		author track.Author
		words  string
	}{{track.Reviewer, "accepted from the review"}, {track.Agent, "accepted from an agent"}, {track.Person, "by the person"}, {track.Outside, "from outside"}} {
		if n := wrote[kind.author]; n > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", n, kind.words))
		}
	}
	if parts == nil {
		return "No changes."
	}
	return "Changes: " + strings.Join(parts, ", ") + "."
}
