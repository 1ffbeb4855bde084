package verdict

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"redline/core/doc/text"
	"redline/core/finding"
)

// The chances from which words may speak against an approval, from which they probably mean something, and from which they surely do.
const possible, probable, sure = 0.2, 0.5, 0.9

// likelyReason is the least reason of a remark that sums up and does not praise.
const likelyReason = 0.1

// evidence is what a review says about its status.
type evidence struct {
	statements []statement
	refusal    string  // a sentence that refuses
	isWeighed  bool    // the classifier finds that it approves, with all its findings in view
	objection  float64 // the chance that the words in against undo an approval
	against    string
	doubt      string // why no approval can stand
	isReview   bool   // something shows that the text is a review, and no tool's message
	isUnstated bool   // redline wrote it, and says that the status in it was not stated
}

// statement is a place where a review decides.
type statement struct {
	ruling
	text      string
	onWhole   bool // it is about the whole draft
	closes    bool // it calls itself the final or overall decision
	isVerdict bool // it is labelled as one, or is a field that only refuses
}

func approvesPlainly(s statement) bool { return s.status == finding.Approved && !s.weak }

func isRefusal(s finding.Status) bool {
	return s != "" && s != finding.Approved && s != finding.Unknown
}

// weigh finds the status in the most direct statements, or else infers it, or says why there is none.
func (e *evidence) weigh() (status finding.Status, stated bool, why string) {
	var approval, refusal, ofPart, unclear *statement
	approvedParts := 0
	for i := range e.statements {
		switch s := &e.statements[i]; {
		case !s.onWhole && approvesPlainly(*s):
			approvedParts++
		case !s.onWhole && isRefusal(s.status):
			ofPart = s
		case !s.onWhole:
		case isRefusal(s.status) && (refusal == nil || finding.Strictest(refusal.status, s.status) != refusal.status || s.closes && refusal.status != finding.Rejected):
			refusal = s
		case s.status == finding.Approved && (!s.weak || e.isReview):
			approval, ofPart = s, nil // it has those parts in view
		case s.status == finding.Unknown && !s.weak:
			unclear = s
		}
	}
	switch {
	case refusal != nil && approval != nil:
		return finding.Unknown, false, fmt.Sprintf("it says both %q and %q", approval.text, refusal.text)
	case refusal != nil:
		return refusal.status, !e.isUnstated, ""
	case ofPart != nil && (approval == nil || ofPart.isVerdict):
		return finding.Revise, false, "" // the rest may stand
	case unclear != nil:
		return finding.Unknown, false, fmt.Sprintf("%q is not a clear decision", unclear.text)
	case approval != nil:
		return finding.Approved, !e.isUnstated, ""
	case e.refusal != "" && rule(e.refusal).status == finding.Rejected:
		return finding.Rejected, false, ""
	case e.refusal != "":
		return finding.Revise, false, ""
	case e.isWeighed, approvedParts > 1 && approvedParts == len(e.statements): // one part alone may be a single check
		return finding.Approved, false, ""
	}
	return finding.Unknown, false, ""
}

// decide settles the status. Anything that speaks against an approval withholds it,
// and serious findings with no decision mean revise.
func (r *reader) decide() {
	var why string
	r.Status, r.Stated, why = r.weigh()
	r.findReason()
	if r.Status == finding.Approved {
		why = r.whyNotApproved()
	}
	if why != "" {
		r.Status, r.Stated = finding.Unknown, false
	}
	switch {
	case r.Status == finding.Approved && r.Stated && r.objection > possible:
		r.Stated = false // so only a person acts on it
		r.Warnings = append(r.Warnings, "its approval needs a person's look: "+r.against)
	case r.Status != finding.Unknown, r.isUnstated && why == "" && r.doubt == "":
	case !r.isUnstated && r.has(finding.Unknown, finding.Blocking, finding.High) != nil:
		if r.Status = finding.Revise; why != "" {
			r.Warnings = append(r.Warnings, "it is read as revise: "+why)
		}
	case strings.TrimSpace(text.Plain(r.Text)) == "":
		r.Warnings = append(r.Warnings, "its status is unknown: it is empty")
	default:
		r.Warnings = append(r.Warnings, "its status is unknown: "+cmp.Or(why, r.doubt, "it states no decision, such as a line `Verdict: APPROVED`"))
	}
}

func (r *reader) whyNotApproved() string {
	worst := r.has(finding.Approved, finding.Blocking)
	if worst == nil && !r.Stated && !r.isWeighed {
		worst = r.has(finding.Approved, finding.High)
	}
	switch {
	case r.doubt != "":
		return r.doubt
	case worst != nil:
		return fmt.Sprintf("it approves, yet raises the %s issue %q", worst.Severity, opening(worst.Text()))
	case r.refusal != "":
		return yetSays(r.refusal)
	case r.objection > probable:
		return r.against
	}
	return ""
}

// has is the first finding that would have one of the severities in a review of some status, or nil.
func (r *reader) has(status finding.Status, severities ...finding.Severity) *candidate {
	for _, p := range r.parts {
		if p.point != nil && slices.Contains(severities, p.point.ranked(status).Severity) {
			return p.point
		}
	}
	return nil
}

// opening is as much of a text as a warning quotes.
func opening(s string) string { return text.Clip(text.FirstLine(s), 80) }

// yetSays is the warning for words that speak against an approval.
func yetSays(words string) string { return fmt.Sprintf("it approves, yet says %q", opening(words)) }

// findReason makes a finding of one remark in a review that has no serious one: a remark that speaks of
// a blocker, or else the likeliest reason for a refusal. Without it the author would be told nothing.
func (r *reader) findReason() {
	if r.has(r.Status, finding.Blocking, finding.High) != nil {
		return
	}
	best := &part{}
	for i, p := range r.parts {
		if p.reason > best.reason {
			best = &r.parts[i]
		}
	}
	if best.reason >= 1 || isRefusal(r.Status) && best.reason > 0 && (r.counted == 0 || r.Stated && best.reason >= likelyReason) {
		c := candidateOfText(best.remark.Text)
		c.Kind, c.Severity = finding.Issue, finding.Blocking
		best.point, best.remark = &c, nil
	}
}
