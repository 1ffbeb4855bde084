package verdict

import (
	"cmp"

	"redline/core/finding"
	"redline/core/verdict/classify"
	"redline/core/verdict/segment"
	"redline/core/verdict/wording"
)

// likelyReason is the least reason of a remark that finds fault or sums up.
const likelyReason = 0.1

// reason is how well a remark would explain a refusal. From 1 up, it speaks of a blocker.
func (p page) reason(u *segment.Unit, whole bool) float64 {
	const fewest = 2 // words
	c := p.Contexts[u.Index]
	isSilent := u.Shape == segment.Heading && len(u.Children) == 0 || u.Shape == segment.Header || u.Shape == segment.Aside || u.SaysNone
	if !whole || isSilent || p.Taken[u.Index] || u.Outdated || u.Box == segment.Ticked || len(u.RestWords()) < fewest {
		return 0
	}
	namesBlocker := c.Role != wording.Earlier && classify.SpeaksOfBlocker(u.Words) && !classify.IsResolved(u)
	if u.Shape != segment.Code && namesBlocker {
		return 1 + p.Chance[u.Index]
	}
	if c.Role == wording.Praise || u.Box != "" && c.Role&wording.Points == 0 || len(u.Words) <= 3 && bareRuling(u.Words) {
		return 0
	}
	score := 0.01 + p.Chance[u.Index]/2
	if u.RestWords().Has(wording.Fault | wording.Contrast) {
		score += 0.2
	}
	if c.Role&(wording.Summary|wording.Decision) != 0 && !u.Words.Has(wording.Good|wording.Advice) {
		score += 0.1
	}
	return score
}

// findReason makes a finding of one remark in a review that has no serious one: a remark that speaks of
// a blocker, or else the likeliest reason for a refusal. Without it the author would be told nothing.
func (r *reader) findReason() {
	if r.has(r.Status, finding.Blocking, finding.High) != nil {
		r.rankOnlyReason()
		return
	}
	best := &part{}
	for i := range r.parts {
		if r.parts[i].reason > best.reason {
			best = &r.parts[i]
		}
	}
	if best.reason >= 1 || isRefusal(r.Status) && best.reason > 0 && (r.counted == 0 || r.Stated && best.reason >= likelyReason) {
		c := candidateOfText(best.remark.Text)
		c.Kind, c.Severity = finding.Issue, finding.Blocking
		best.point, best.remark = &c, nil
	}
}

// rankOnlyReason makes a blocker of the prose that is the only reason given for a stated refusal.
func (r *reader) rankOnlyReason() {
	var reasons []*candidate
	for _, p := range r.parts {
		if p.point != nil && p.point.Severity != finding.Minor && p.point.role&(wording.Advice|wording.Questions) == 0 {
			reasons = append(reasons, p.point)
		}
	}
	if r.Stated && isRefusal(r.Status) && len(reasons) == 1 && reasons[0].role&wording.Points == 0 && reasons[0].Title == "" && !reasons[0].declared {
		reasons[0].Severity = cmp.Or(reasons[0].Severity, finding.Blocking)
	}
}
