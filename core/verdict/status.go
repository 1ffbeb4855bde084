package verdict

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"redline/core/doc/text"
	"redline/core/finding"
	"redline/core/verdict/classify"
)

// evidence is what a review says about its status.
type evidence struct {
	statements []statement
	objection  float64 // the chance that the words in against undo an approval
	against    string
	summaries  []string // in JSON, where they are not read as a review
	doubt      string   // why no approval can stand
	obstacle   string   // why the text could state no decision
	isReview   bool     // something shows that the text is a review, and no tool's message
	isWeighed  bool     // the classifier finds that it approves, with its findings in view
	abstains   bool     // it says outright that it has no status, so that needs no warning
}

// statement is a place where a review decides.
type statement struct {
	ruling
	text      string
	onWhole   bool // it is about the whole draft; a refusal in prose never counts as that
	closes    bool // it calls itself the final or overall decision
	isVerdict bool // it is labelled as one
	inferred  bool // it is prose, or redline wrote it and had only inferred it
}

func isClear(s statement) bool { return s.onWhole && !s.inferred && s.status != finding.Unknown }

func isRefusal(s finding.Status) bool {
	return s != "" && s != finding.Approved && s != finding.Unknown
}

// weigh finds the status in the most direct statements, or says why they give none.
func (e *evidence) weigh() (status finding.Status, stated bool, why string) {
	var approval, refusal, lesser, unclear *statement
	lastVerdict, approvedParts := -1, 0
	for i, s := range e.statements {
		if s.isVerdict {
			lastVerdict = i
		}
	}
	for i := range e.statements {
		isLastWord := i == lastVerdict && approval != nil && !approval.inferred // which counts against it, wherever it stands
		switch s := &e.statements[i]; {
		case !s.onWhole && s.status == finding.Approved && !s.weak:
			approvedParts++
		case !s.onWhole && isRefusal(s.status) && !isLastWord:
			lesser = s
		case isRefusal(s.status):
			if refusal == nil || finding.Strictest(refusal.status, s.status) != refusal.status || s.closes && refusal.status != finding.Rejected {
				refusal = s
			}
		case s.onWhole && s.status == finding.Approved && (!s.weak || e.isReview) && (approval == nil || approval.inferred):
			approval = s
		case s.onWhole && s.status == finding.Unknown && (!s.weak || !slices.ContainsFunc(e.statements, isClear)): // "Converged in 3 rounds"
			unclear = s
		}
	}
	switch {
	case refusal != nil && approval != nil && !approval.inferred:
		return finding.Unknown, false, fmt.Sprintf("it says both %q and %q", approval.text, refusal.text)
	case refusal != nil:
		return refusal.status, !refusal.inferred, ""
	case approval != nil && unclear == nil && (lesser == nil || !approval.inferred):
		return finding.Approved, !approval.inferred, ""
	case lesser != nil && (lesser.inferred || lesser.status != finding.Rejected):
		return lesser.status, false, ""
	case lesser != nil: // the rest may stand
		return finding.Revise, false, ""
	case unclear != nil:
		return finding.Unknown, false, fmt.Sprintf("%q is not a clear decision", unclear.text)
	case approvedParts > 1 && approvedParts == len(e.statements): // one part alone may be a single check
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
	if why = cmp.Or(r.obstacle, why); why != "" && !isRefusal(r.Status) {
		r.Status, r.Stated = finding.Unknown, false
	}
	switch {
	case r.Status == finding.Approved && r.Stated && r.objection > classify.Possible:
		r.Stated = false // so only a person acts on it
		r.Warnings = append(r.Warnings, "its approval needs a person's look: "+r.against)
	case r.Status != finding.Unknown, r.abstains && why == "" && r.doubt == "":
	case !r.abstains && r.has(finding.Unknown, finding.Blocking, finding.High) != nil:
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
	r.weighSummaries()
	worst := r.has(finding.Approved, finding.Blocking)
	if worst == nil && !r.Stated && !r.isWeighed {
		worst = r.has(finding.Approved, finding.High)
	}
	switch {
	case r.doubt != "":
		return r.doubt
	case worst != nil:
		return fmt.Sprintf("it approves, yet raises the %s issue %q", worst.Severity, opening(worst.Text()))
	case r.objection > classify.Probable:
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
