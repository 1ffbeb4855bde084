package report

import (
	"cmp"
	"path/filepath"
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
	Thread      []Note           `json:"notes,omitempty"`
	Corrections []string         `json:"reading_corrections,omitempty"`
	Passage
	Confidence *float64 `json:"confidence,omitempty"`
	DecidedBy  string   `json:"decided_by,omitempty"`
	Reinstated bool     `json:"reinstated,omitempty"`
	Taint      string   `json:"taint_class"`
}

// Note is one message of a finding's thread.
type Note struct {
	By   string `json:"by"`
	Text string `json:"text"`
}

// Directive is the GeneralDirective.
type Directive struct {
	ID             string       `json:"directive_id"`
	Text           string       `json:"text"`
	Scope          review.Scope `json:"scope"`
	Authority      string       `json:"authority_class"`
	Taint          string       `json:"taint_class"`
	Attachments    []string     `json:"attachments"`
	AttachmentRefs []Attachment `json:"attachment_refs"`
}

// Attachment is a file that went with a directive, by the hash of what it then held.
type Attachment struct {
	Path string `json:"path"`
	Ref  string `json:"version_ref,omitempty"`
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
	Path      string    `json:"path,omitempty"`
	Bytes     text.Span `json:"bytes,omitzero"`
	Reason    string    `json:"reason"`
	Actor     Actor     `json:"actor"`
	CreatedAt time.Time `json:"created_at"`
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

func dispositions(d Subject) []Disposition {
	return collect(d, func(i *review.Item) bool { return i.Directive == nil }, func(i *review.Item) Disposition {
		return Disposition{
			FindingID: i.ID, Disposition: cmp.Or(string(i.Disposition), "open"), Source: i.Source, Kind: i.Kind, Severity: i.Severity,
			Text: i.Text(), Note: i.Note, Wording: i.Wording, Replies: replies(i), Thread: notes(i), Corrections: i.Corrections,
			Passage: passage(d, i.Place), Confidence: i.Confidence, DecidedBy: decidedBy(i), Reinstated: i.Reinstated(), Taint: taint(repeatsUntrusted(d, i)),
		}
	})
}

func notes(i *review.Item) (list []Note) {
	for _, e := range i.Thread {
		list = append(list, Note{By: e.Speaker(), Text: e.Note})
	}
	return list
}

func replies(i *review.Item) (list []string) {
	for _, e := range i.Thread {
		list = append(list, e.Note)
	}
	return list
}

func decidedBy(i *review.Item) string {
	if i.Decided == nil || i.Disposition == review.Undecided {
		return ""
	}
	return cmp.Or(i.Decided.Actor.Name, string(i.Decided.Actor.Role))
}

// directive gives the authority of an instruction only to the person's own, trusted words.
func directive(d Subject, i *review.Item) Directive {
	out := Directive{
		ID: i.ID, Text: i.Body, Scope: i.Directive.Scope, Authority: "current_run_instruction",
		Taint: taint(i.Untrusted), Attachments: []string{}, AttachmentRefs: []Attachment{},
	}
	if i.Untrusted {
		out.Authority = "untrusted_data"
	}
	for _, file := range i.Directive.Attachments {
		path, _ := filepath.Abs(d.path(file.Name)) // without a working folder no file could have been read
		out.Attachments = append(out.Attachments, path)
		out.AttachmentRefs = append(out.AttachmentRefs, Attachment{Path: path, Ref: ref(file.Hash)})
	}
	return out
}

func directives(d Subject, keep func(*review.Item) bool) []Directive {
	return collect(d, keep, func(i *review.Item) Directive { return directive(d, i) })
}

// reachesNextStep reports whether a directive is for whoever works next. One on
// this draft alone ends with the draft, once that is approved or rejected.
func reachesNextStep(d Subject, i *review.Item) bool {
	return i.InForce() && (i.Directive.Scope != review.ThisArtifact || d.Decided.Decision.Outcome == review.SendBack)
}

func answered(i *review.Item) bool { return i.Disposition == review.Answered }

func hardCalls(d Subject) []HardCall {
	return collect(d, answered, func(i *review.Item) HardCall {
		return HardCall{FindingID: i.ID, Question: i.Text(), Answer: i.Note, Taint: taint(i.Untrusted)}
	})
}

func receipts(d Subject) []Receipt {
	return collect(d, func(i *review.Item) bool { return i.Disposition == review.Contested }, func(i *review.Item) Receipt {
		return Receipt{FindingID: i.ID, Reason: i.Note, Actor: actor(i.Decided), CreatedAt: i.Decided.At}
	})
}

func clearances(d Subject) []Clearance {
	list := []Clearance{}
	for _, e := range d.Clearances {
		list = append(list, Clearance{Input: e.Input, FindingID: e.Finding, Path: e.File, Bytes: e.Span, Reason: e.Note, Actor: actor(e), CreatedAt: e.At})
	}
	return list
}

// placedLock is a lock with the file that it is in.
type placedLock struct {
	review.Lock
	place finding.Location
}

func locksInOrder(d Subject) (locks []placedLock) {
	for _, doc := range d.Documents {
		for _, lock := range slices.SortedStableFunc(slices.Values(doc.Locks), func(a, b review.Lock) int { return a.Compare(b.Span) }) {
			locks = append(locks, placedLock{lock, doc.At(lock.Span)})
		}
	}
	return locks
}

func constraints(d Subject) []Constraint {
	kinds := map[review.Freeze]string{review.FreezeText: "preserve_text_anchor", review.FreezeLength: "freeze_length", review.FreezeTone: "freeze_tone"}
	list := []Constraint{}
	for _, lock := range locksInOrder(d) {
		list = append(list, Constraint{
			Kind: kinds[lock.Freeze], Passage: passage(d, lock.place), Text: lock.Of(d.Document(lock.place.File).Text),
			Auto: lock.Auto, Taint: taint(d.IsUntrusted(lock.place)),
		})
	}
	return list
}

func untrustedPlaces(d Subject) (places []finding.Location) {
	for _, doc := range d.Documents {
		for _, span := range d.UntrustedSpans(doc) {
			places = append(places, doc.At(span))
		}
	}
	return places
}

func untrusted(d Subject) []Passage {
	list := []Passage{}
	for _, place := range untrustedPlaces(d) {
		list = append(list, passage(d, place))
	}
	return list
}
