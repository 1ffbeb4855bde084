package verdict

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"redline/core/doc/text"
	"redline/core/finding"
)

func isClear(s statement) bool { return s.weight == outright && s.status != finding.Unknown }

func isRefusal(s finding.Status) bool { return s != finding.Approved && s != finding.Unknown }

// decide settles the status. Anything that speaks against an approval withholds it,
// and serious findings with no decision mean revise.
func (r *reader) decide() {
	var why string
	r.Status, r.Stated, why = r.weigh()
	r.findReason()
	if r.Status == finding.Approved {
		why = cmp.Or(r.doubt, r.obstacle, r.objection(), r.objects)
		if why != "" {
			r.Status, r.Stated = finding.Unknown, false
		} else if r.Stated && r.mayObject != "" {
			r.Stated = false // so only a person acts on it
			r.Warnings = append(r.Warnings, "its approval needs a person's look: "+r.mayObject)
		}
	} else {
		why = cmp.Or(r.obstacle, why)
	}
	if r.Status != finding.Unknown {
		return
	}
	if !r.abstains && (r.isReview || len(r.statements) > 0 && r.doubt != "") && r.has(finding.Unknown, finding.Blocking, finding.High) != nil {
		r.Status = finding.Revise
		if why != "" {
			r.Warnings = append(r.Warnings, "it is read as revise: "+why)
		}
		return
	}
	if r.abstains && why == "" && r.doubt == "" {
		return
	}
	if strings.TrimSpace(text.Plain(r.Text)) == "" {
		why = "it is empty"
	}
	r.Warnings = append(r.Warnings, "its status is unknown: "+cmp.Or(why, r.doubt, "it states no decision, such as a line `Verdict: APPROVED`"))
}

// weigh finds the status in the most direct statements, or says why they give none.
func (r *reader) weigh() (status finding.Status, stated bool, why string) {
	for level := outright; level >= inProse; level-- {
		var approval, refusal, unclear *statement
		for i := range r.statements {
			switch s := &r.statements[i]; {
			case s.weight != level, s.weak && s.status == finding.Approved && (!r.isReview || level != outright):
			case s.status == finding.Approved:
				approval = s
			case s.status == finding.Unknown && s.weak && level == outright && slices.ContainsFunc(r.statements, isClear): // "Converged in 3 rounds"
			case s.status == finding.Unknown:
				unclear = s
			case refusal == nil, finding.Strictest(refusal.status, s.status) != refusal.status, level == outright && s.closes && refusal.status != finding.Rejected:
				refusal = s
			}
		}
		if last := len(r.statements) - 1; level == outright && refusal == nil && approval != nil && r.statements[last].isVerdict && isRefusal(r.statements[last].status) {
			refusal = &r.statements[last] // the last word counts against an approval, wherever it stands
		}
		switch {
		case refusal != nil && approval != nil && level == outright:
			return finding.Unknown, false, fmt.Sprintf("it says both %q and %q", approval.text, refusal.text)
		case refusal != nil && approval != nil && refusal.status == finding.Rejected:
			return finding.Revise, false, "" // the rest may stand
		case refusal != nil:
			return refusal.status, level == outright && !refusal.inferred, ""
		case unclear != nil && (level == outright || approval != nil):
			why = cmp.Or(why, fmt.Sprintf("%q is not a clear decision", unclear.text))
		case approval != nil && why == "" && (level != onAPart || r.approvesEveryPart()):
			return finding.Approved, level == outright && !approval.inferred, ""
		}
	}
	return finding.Unknown, false, why
}

// approvesEveryPart reports whether several parts are approved and no prose says otherwise. One part alone may be a single check.
func (r *reader) approvesEveryPart() bool {
	parts := 0
	for _, s := range r.statements {
		if s.status != finding.Approved {
			return false
		}
		if !s.weak {
			parts++
		}
	}
	return parts > 1
}

// has is the first finding that would have one of the severities in a review of some status, or nil.
func (r *reader) has(status finding.Status, severities ...finding.Severity) *candidate {
	for _, p := range r.parts {
		if p.point == nil {
			continue
		}
		if _, severity := p.point.rank(status); slices.Contains(severities, severity) {
			return p.point
		}
	}
	return nil
}

// objection is why the findings rule out an approval, or "".
func (r *reader) objection() string {
	worst := r.has(finding.Approved, finding.Blocking)
	if worst == nil && !r.Stated {
		worst = r.has(finding.Approved, finding.High)
	}
	if worst == nil {
		return ""
	}
	return fmt.Sprintf("it approves, yet raises the %s issue %q", worst.Severity, text.Clip(text.FirstLine(worst.Text()), 80))
}
