package verdict

import (
	"slices"
	"strings"

	"redline/core/doc/text"
	"redline/core/finding"
)

// choose keeps the candidates that are findings, in the order of the review.
func choose(candidates []candidate, approved bool) []candidate {
	kept := make([]candidate, 0, len(candidates))
	best, grave, echoes := lastResort, false, false
	for _, c := range candidates {
		if approved && c.ifBlocked {
			c.rank = finding.Minor
		}
		if c.weigh(); !c.declared && !c.isFinding(approved) {
			continue
		}
		if c.role == earlier || c.announced && c.standing != firm {
			c.standing = echo
		}
		kept, echoes = append(kept, c), echoes || c.standing == echo
		switch {
		case c.role == questions:
		case c.role == earlier || c.announced: // which stand beside the main findings, in whatever form those are
			best = min(best, loose)
		default:
			best, grave = min(best, c.standing), grave || c.standing <= echo && c.Severity != finding.Minor
		}
	}
	if !approved && !grave && best < loose {
		best = loose // nits alone are no reason to send a draft back
	}
	var sure index
	if echoes {
		sure = indexOf(kept)
	}
	return slices.DeleteFunc(kept, func(c candidate) bool {
		return c.standing > max(best, echo) || c.standing == echo && sure.repeats(c)
	})
}

// isFinding tells a finding from praise and what has been settled.
func (c candidate) isFinding(approved bool) bool {
	progress := c.progress()
	switch {
	case c.role == earlier:
		return progress == unsettled
	case c.role == praise, c.role == answers, c.Text() == "", progress == settled, statusOf(c.state) == finding.Approved:
		return false
	case c.role == questions && !c.listed && !c.itemized && isSignOff(c.lead):
		return false
	case c.standing == lastResort && approved && (c.role != recap || c.Severity == ""):
		return false
	case c.itemized, c.role == questions, c.role.holdsPoints() && c.Severity == finding.Minor && c.rank != "", len(c.Replacements) > 0:
		return true
	}
	w := words(text.Clip(c.Text(), 4000))
	asks, praises := c.asks(w), compliments.affirmed(w)
	switch {
	case passMarks.opens(words(text.Clip(c.lead, 40))) && (isShouted(c.lead) || trimEmoji(c.lead) != c.lead), c.opensWithPass():
		return asks && c.role.holdsPoints()
	case asks:
		return true
	case c.announced:
		return !callsGood(w) || faults.find(w) || doubts.find(w)
	case c.standing == loose:
		praises = praises || descriptions.opens(w)
		return faults.find(w) && (!approved || c.listed || !praises) || !praises && (!approved || doubts.find(w))
	case c.standing == lastResort:
		labelled := c.listed || c.marks.id != "" || c.role.holdsPoints() || c.Severity != ""
		return !approved && (faults.find(w) || !praises && (labelled || doubts.find(w)))
	case c.cleared:
		return faults.find(w) && (!praises || !approved) || !approved && !praises && c.Title != "" && c.rank != ""
	case approved && c.rank != "":
		return !praises
	}
	return c.marks.isFinding() || !callsGood(words(text.Clip(firstClause(c.Body), maxLabel))) || faults.find(w) || doubts.find(w)
}

// callsGood reports whether w says that something is good, as "is solid" does
// and "clear the cache" does not.
func callsGood(w []string) bool {
	for at := range compliments.all(w) {
		if strings.HasSuffix(w[at], "ly") || copulas.find(w[max(0, at-2):at]) || passMarks.opens(w[at:]) || at+1 < len(w) && w[at+1] == "and" {
			return true
		}
	}
	return false
}

// asks reports whether a candidate, with the words w, wants something done.
func (c candidate) asks(w []string) bool {
	for sentence := range sentences(text.Clip(c.Body, 4000)) {
		if orders.opens(words(text.Clip(sentence, 20))) {
			return true
		}
	}
	return requests.find(w)
}

// opensWithPass reports whether the text after the title starts "PASS" or the like.
func (c candidate) opensWithPass() bool {
	w := words(text.Clip(firstClause(c.Body), 60))
	_, n := passMarks.prefix(w)
	return n > 0 && (n == len(w) || isShouted(c.Body) || isEmoji(w[0]))
}

// progress is what a finding says became of it, in its status or a tag.
func (c candidate) progress() progress {
	if _, _, struck := cutStruck(c.lead); struck {
		return settled
	}
	if state := words(text.Clip(c.state, 60)); progresses.opens(skipGlue(state)) {
		return progresses.find(state)
	} else if slices.Equal(state, []string{"open"}) {
		return unsettled
	}
	if c.role == earlier {
		return progresses.find(words(text.Clip(c.Text(), 4000)))
	}
	for part := range strings.FieldsFuncSeq(text.Clip(c.lead, maxLabel), func(r rune) bool { return strings.ContainsRune("*[]():.—–", r) }) {
		if len(part) < 24 && progresses.whole(words(trimEmoji(part))) == settled {
			return settled
		}
	}
	return unreported
}
