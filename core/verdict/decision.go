package verdict

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"redline/core/finding"
)

// weight is how surely a statement is the review's own decision.
type weight uint8

const (
	inProse  weight = iota
	onAPart         // a section's or one reviewer's verdict
	inBanner        // quoted, where a banner would stand
	unticked        // one of a template's boxes
	outright
)

// statement is one place where a review decides.
type statement struct {
	status   finding.Status
	weight   weight
	text     string
	ticked   bool
	decisive bool // prose under the heading of the decision
	final    bool // may speak for the whole draft, though it stands in a part
}

func (s statement) objects() bool { return s.decisive && s.status != finding.Approved }

// outcome is the decision of a review, with the reason if it is unknown.
type outcome struct {
	status  finding.Status
	doubt   string
	inProse bool
}

// decide weighs the statements. Only the weightiest count, and an approval
// counts only if all of those agree.
func decide(statements []statement) outcome {
	if len(statements) == 0 {
		return outcome{status: finding.Unknown}
	}
	top := slices.MaxFunc(statements, func(a, b statement) int { return int(a.weight) - int(b.weight) }).weight
	said := slices.DeleteFunc(slices.Clone(statements), func(s statement) bool { return s.weight < top })
	if i := slices.IndexFunc(statements, statement.objects); i >= 0 && top > unticked {
		said = slices.Insert(said, 0, statements[i])
	}
	last := said[len(said)-1]
	switch top {
	case unticked:
		return unknown("none of its decision boxes is ticked")
	case onAPart:
		return decideByParts(said)
	}
	for _, s := range said {
		disputed := s.status == finding.Approved || last.status == finding.Approved || s.ticked && last.ticked
		if s.status != last.status && disputed {
			return unknown("it says both %s and %s", excerpt(s.text), excerpt(last.text))
		}
	}
	if last.status == finding.Unknown {
		return unknown("%s is not a clear decision", excerpt(last.text))
	}
	return outcome{status: last.status, inProse: top == inProse}
}

func decideByParts(said []statement) outcome {
	strictest := said[0].status
	for _, s := range said {
		strictest = finding.Strictest(strictest, s.status)
	}
	if strictest == finding.Unknown || strictest == finding.Approved && !said[len(said)-1].final {
		return unknown("it gives verdicts on parts of the draft, but none on the whole")
	}
	return outcome{status: strictest}
}

// against withdraws an approval that the review's own findings contradict.
func (o outcome) against(points []candidate) outcome {
	for _, c := range points {
		grave := c.Severity == finding.Blocking || o.inProse && c.Severity == finding.High
		if o.status == finding.Approved && grave && !c.cleared && !c.declared && c.Kind != finding.Question {
			return unknown("it approves, yet raises the %s issue %s", c.Severity, excerpt(c.Text()))
		}
	}
	return o
}

func unknown(format string, args ...any) outcome {
	return outcome{status: finding.Unknown, doubt: fmt.Sprintf(format, args...)}
}

func excerpt(s string) string {
	return strconv.Quote(fmt.Sprintf("%.60s", strings.TrimSpace(strings.ReplaceAll(firstLine(s), "**", ""))))
}

func (r *reader) state(s statement) {
	if s.status != "" {
		r.statements = append(r.statements, s)
		r.approving = r.approving || s.status == finding.Approved && (s.weight != onAPart || s.final) && s.weight != unticked
	}
}
