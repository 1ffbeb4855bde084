package agent

import (
	"cmp"

	"redline/core/doc/text"
	"redline/core/finding"
)

// Mode is what an agent is asked to do.
type Mode string

// The modes. Only Fix and Tests can give edits.
const (
	Fix      Mode = "fix"
	Advise   Mode = "advise"
	Critique Mode = "critique"
	Tests    Mode = "tests"
)

func (m Mode) edits() bool { return m == Fix || m == Tests }

// Request is all that an agent gets; it remembers nothing between turns. Every
// span is a span of Draft.
type Request struct {
	Mode     Mode
	ReviewID string
	Name     string // of the draft, or of the test file
	Draft    string // the text to edit: in Tests mode the pytest source, with the design in Context
	// Instruction is the person's own words, and is obeyed. Never put a
	// finding's or the draft's text in it.
	Instruction string
	Thread      []Turn
	Scope       text.Span         // where edits belong; zero means anywhere
	Findings    []finding.Finding // to fix, or asked about
	Checks      []finding.Finding // what our own checks say of Draft
	Directives  []Directive
	Locks       []Lock
	Untrusted   []text.Span
	Context     []text.File
}

// Turn is one earlier message of the thread.
type Turn struct {
	Role      string `json:"role"` // person, agent or checks
	Text      string `json:"text"`
	Untrusted bool   `json:"untrusted,omitempty"`
}

// Directive is a standing instruction. An untrusted one is only quoted.
type Directive struct {
	Text      string `json:"text"`
	Scope     string `json:"scope,omitempty"`
	Untrusted bool   `json:"untrusted,omitempty"`
}

// Lock is a passage whose text, length or tone must be kept.
type Lock struct {
	Span text.Span
	Keep string // text, length or tone
}

// wireRequest is the pipeline's AssistRevisionRequest. A command cannot follow a
// reference, so each one points into Quoted, which holds every word that is not
// the person's own.
type wireRequest struct {
	SchemaVersion int         `json:"schema_version"`
	ReviewID      string      `json:"review_id"`
	Mode          Mode        `json:"mode"`
	Target        string      `json:"assist_target"`
	Snapshot      string      `json:"active_workspace_snapshot"`
	ThreadRef     *string     `json:"prior_thread_ref"`
	ScopeRef      *string     `json:"scope_ref"`
	FindingIDs    []string    `json:"targeted_finding_ids"`
	ResultFormat  string      `json:"result_format"`
	Directive     string      `json:"directive"`
	Directives    []Directive `json:"general_directives,omitempty"`
	Quoted        quoted      `json:"quoted_data"`
}

type quoted struct {
	Draft      wireFile      `json:"draft"`
	Untrusted  []passage     `json:"untrusted_passages,omitempty"`
	Scope      passage       `json:"scope,omitzero"`
	Locks      []passage     `json:"locks,omitempty"`
	Findings   []wireFinding `json:"findings,omitempty"`
	Checks     []wireFinding `json:"check_results,omitempty"`
	Directives []Directive   `json:"untrusted_directives,omitempty"`
	Context    []wireFile    `json:"context_files,omitempty"`
	Thread     []Turn        `json:"thread,omitempty"`
}

type wireFile struct {
	Name string `json:"name"`
	Text string `json:"text"`
}

type passage struct {
	Line    int    `json:"line,omitempty"`
	EndLine int    `json:"end_line,omitempty"`
	Quote   string `json:"quote,omitempty"`
	Keep    string `json:"keep,omitempty"`
}

type wireFinding struct {
	ID       string           `json:"id,omitempty"`
	Severity finding.Severity `json:"severity"`
	Rule     string           `json:"rule,omitempty"`
	Test     string           `json:"test,omitempty"`
	Text     string           `json:"text"`
	Proposal string           `json:"proposal,omitempty"`
	passage
	Untrusted bool `json:"untrusted,omitempty"`
}

func (r Request) wire() wireRequest {
	lines := text.IndexLines(r.Draft)
	quote := func(s text.Span) (p passage) {
		if !s.IsZero() && s.Len() >= 0 && (text.Span{End: len(r.Draft)}).Contains(s) {
			p.Line, p.EndLine = lines.Range(s)
			p.Quote = unix(s.Of(r.Draft))
		}
		return p
	}
	describe := func(f finding.Finding) wireFinding {
		return wireFinding{f.ID, f.Severity, f.Rule, f.Test, f.Text(), f.Fix.Proposal, quote(f.Place.Span), f.Untrusted}
	}
	w := wireRequest{
		SchemaVersion: 1, ReviewID: r.ReviewID, Mode: r.Mode, Directive: r.Instruction, FindingIDs: []string{},
		Target: "quoted_data.draft", Snapshot: "quoted_data", ResultFormat: "respond_in_comments",
		Quoted: quoted{Draft: wireFile{cmp.Or(r.Name, "draft"), unix(r.Draft)}, Scope: quote(r.Scope), Thread: r.Thread},
	}
	q := &w.Quoted
	if r.Mode.edits() {
		w.ResultFormat = "revise_artifact"
	}
	if len(r.Thread) > 0 {
		w.ThreadRef = new("quoted_data.thread")
	}
	if !r.Scope.IsZero() {
		w.ScopeRef = new("quoted_data.scope")
	}
	for _, f := range r.Findings {
		w.FindingIDs, q.Findings = append(w.FindingIDs, f.ID), append(q.Findings, describe(f))
	}
	for _, f := range r.Checks {
		q.Checks = append(q.Checks, describe(f))
	}
	for _, d := range r.Directives {
		if d.Untrusted {
			q.Directives = append(q.Directives, d)
		} else {
			w.Directives = append(w.Directives, d)
		}
	}
	for _, lock := range r.Locks {
		p := quote(lock.Span)
		p.Keep = lock.Keep
		q.Locks = append(q.Locks, p)
	}
	for _, span := range r.Untrusted {
		q.Untrusted = append(q.Untrusted, quote(span))
	}
	for _, file := range r.Context {
		q.Context = append(q.Context, wireFile{file.Name, unix(file.Text)})
	}
	return w
}

func unix(s string) string { return text.WithLineEnd(s, "\n") }
