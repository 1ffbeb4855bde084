package verdict

import (
	"strings"

	"redline/core/markdown"
)

// readRemark reads a paragraph that bears no mark of a finding. One that opens
// like "One more thing" is a finding wherever it stands; the others count in a
// review that has nothing surer.
func (p page) readRemark(b *markdown.Block, s *section, sc scope) {
	lead := p.lead(b)
	if sc.role == earlier || isSignOff(lead) || isAboutReview(lead) || strings.HasSuffix(strings.TrimRight(lead, "*_ "), ":") {
		return
	}
	switch label, _, _ := cutLabel(lead); {
	case isAfterthought(lead):
		sc = scope{standing: echo, announced: true}
	case !s.isTop || len(s.blocks) == 1 || statusOfProse(lead) != "" || readTitle(label).role == summary:
		return
	default:
		sc.standing = inPassing
	}
	p.add(newCandidate(lead, sc))
}

// isAfterthought reports whether a paragraph announces a point of its own.
func isAfterthought(lead string) bool { return announcements.opens(words(clip(lead, 60))) }

// isPraise reports whether words compliment, and find nothing wrong.
func isPraise(w []string) bool { return compliments.affirmed(w) && !faults.find(w) }
