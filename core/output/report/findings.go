package report

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"redline/core/doc/text"
	"redline/core/finding"
	"redline/core/review"
)

// Disposition is the FindingDisposition: a finding and what became of it.
type Disposition struct {
	FindingID   string           `json:"finding_id"`
	Disposition string           `json:"disposition"`
	Source      finding.Source   `json:"source"`
	Kind        finding.Kind     `json:"kind"`
	Severity    finding.Severity `json:"severity"`
	Text        string           `json:"text"`
	Note        string           `json:"note,omitempty"`
	Wording     string           `json:"modified_text,omitempty"`
	Replies     []string         `json:"replies,omitempty"`
	Reinstated  bool             `json:"reinstated,omitempty"`
	Taint       string           `json:"taint_class"`
}

// Directive is the GeneralDirective.
type Directive struct {
	ID          string       `json:"directive_id"`
	Text        string       `json:"text"`
	Scope       review.Scope `json:"scope"`
	Authority   string       `json:"authority_class"`
	Taint       string       `json:"taint_class"`
	Attachments []string     `json:"attachments"`
}

// HardCall is a person's answer to a reviewer's question.
type HardCall struct {
	FindingID string `json:"finding_id"`
	Question  string `json:"question"`
	Answer    string `json:"answer"`
	Taint     string `json:"taint_class"`
}

// Receipt is the RiskAcceptanceReceipt.
type Receipt struct {
	FindingID string    `json:"finding_id"`
	Reason    string    `json:"reason"`
	Actor     Actor     `json:"actor"`
	CreatedAt time.Time `json:"created_at"`
}

// Clearance is the TaintClearanceRecord. It names an input, a finding, or else
// bytes of the text as it then was.
type Clearance struct {
	Input     string    `json:"input,omitempty"`
	FindingID string    `json:"finding_id,omitempty"`
	Bytes     text.Span `json:"bytes,omitzero"`
	Reason    string    `json:"reason"`
	Actor     Actor     `json:"actor"`
	CreatedAt time.Time `json:"created_at"`
}

// Passage is some lines of the draft.
type Passage struct {
	Line    int `json:"line"`
	EndLine int `json:"end_line"`
}

// Constraint is a lock.
type Constraint struct {
	Kind string `json:"kind"`
	Passage
	Text  string `json:"text"`
	Auto  bool   `json:"automatic"`
	Taint string `json:"taint_class"`
}

func taint(untrusted bool) string {
	if untrusted {
		return "external_untrusted"
	}
	return "trusted"
}

func passage(d *review.Desk, span text.Span) (p Passage) {
	p.Line, p.EndLine = d.Doc.Lines.Range(span)
	return p
}

// owed reports whether a finding goes on with the draft. One from an earlier
// round does if it blocks, if its section is untouched, or if the person took it up again.
func owed(d *review.Desk, i *review.Item) bool {
	if i.Resolved() || i.IsChange() || i.IsAgentEdit() || i.Directive != nil {
		return false
	}
	return !i.Earlier || i.Blocks() || !i.Revisit || i.Decided != nil && i.Decided.Review == d.ID
}

func dispositions(d *review.Desk) []Disposition {
	return collect(d, func(i *review.Item) bool { return i.Directive == nil }, func(i *review.Item) Disposition {
		return Disposition{
			FindingID: i.ID, Disposition: cmp.Or(string(i.Disposition), "open"), Source: i.Source, Kind: i.Kind, Severity: i.Severity,
			Text: i.Text(), Note: i.Note, Wording: i.Wording, Replies: i.Replies, Reinstated: i.Reinstated, Taint: taint(repeatsUntrusted(d, i)),
		}
	})
}

func inForce(i *review.Item) bool { return i.Directive != nil && !i.Resolved() }

func directive(i *review.Item) Directive {
	return Directive{
		ID: i.ID, Text: i.Body, Scope: i.Directive.Scope, Authority: "current_run_instruction",
		Taint: taint(i.Untrusted), Attachments: append([]string{}, i.Directive.Attachments...),
	}
}

func directives(d *review.Desk) []Directive { return collect(d, inForce, directive) }

func answered(i *review.Item) bool { return i.Disposition == review.Answered }

func hardCalls(d *review.Desk) []HardCall {
	return collect(d, answered, func(i *review.Item) HardCall {
		return HardCall{FindingID: i.ID, Question: i.Text(), Answer: i.Note, Taint: taint(i.Untrusted)}
	})
}

func receipts(d *review.Desk) []Receipt {
	return collect(d, func(i *review.Item) bool { return i.Disposition == review.Contested }, func(i *review.Item) Receipt {
		return Receipt{FindingID: i.ID, Reason: i.Note, Actor: actor(i.Decided), CreatedAt: i.Decided.At}
	})
}

func clearances(d *review.Desk) []Clearance {
	list := []Clearance{}
	for _, e := range d.Clearances {
		list = append(list, Clearance{Input: e.Input, FindingID: e.Finding, Bytes: e.Span, Reason: e.Note, Actor: actor(e), CreatedAt: e.At})
	}
	return list
}

func locksInOrder(d *review.Desk) []review.Lock {
	return slices.SortedStableFunc(slices.Values(d.Locks), func(a, b review.Lock) int { return a.Compare(b.Span) })
}

func constraints(d *review.Desk) []Constraint {
	kinds := map[review.Freeze]string{review.FreezeText: "preserve_text_anchor", review.FreezeLength: "freeze_length", review.FreezeTone: "freeze_tone"}
	list := []Constraint{}
	for _, lock := range locksInOrder(d) {
		list = append(list, Constraint{Kind: kinds[lock.Freeze], Passage: passage(d, lock.Span), Text: lock.Of(d.Doc.Text), Auto: lock.Auto, Taint: taint(d.IsUntrusted(lock.Span))})
	}
	return list
}

func untrusted(d *review.Desk) []Passage {
	list := []Passage{}
	for _, span := range d.UntrustedSpans() {
		list = append(list, passage(d, span))
	}
	return list
}

func (p Passage) String() string {
	if p.EndLine > p.Line {
		return fmt.Sprintf("lines %d-%d", p.Line, p.EndLine)
	}
	return fmt.Sprintf("line %d", p.Line)
}
