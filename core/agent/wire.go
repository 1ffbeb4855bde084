package agent

import (
	"cmp"

	"redline/core/doc/text"
	"redline/core/finding"
)

// wireRequest is the pipeline's AssistRevisionRequest. A command cannot follow a
// reference, so each one points into Quoted, which holds every word that is not
// the person's own.
type wireRequest struct {
	SchemaVersion int             `json:"schema_version"`
	ReviewID      string          `json:"review_id"`
	Mode          Mode            `json:"mode"`
	Target        string          `json:"assist_target"`
	Snapshot      string          `json:"active_workspace_snapshot"`
	ThreadRef     *string         `json:"prior_thread_ref"`
	ScopeRef      *string         `json:"scope_ref"`
	FindingIDs    []string        `json:"targeted_finding_ids"`
	ResultFormat  string          `json:"result_format"`
	Language      string          `json:"language,omitempty"`
	Role          string          `json:"role,omitempty"`
	Directive     string          `json:"directive"`
	Directives    []wireDirective `json:"general_directives,omitempty"`
	Quoted        quoted          `json:"quoted_data"`
}

type quoted struct {
	Draft      wireFile        `json:"draft"`
	OtherFiles []wireFile      `json:"other_files,omitempty"`
	Untrusted  []passage       `json:"untrusted_passages,omitempty"`
	Scope      passage         `json:"scope,omitzero"`
	Locks      []passage       `json:"locks,omitempty"`
	Findings   []wireFinding   `json:"findings,omitempty"`
	Misses     []wireMiss      `json:"unplaced,omitempty"`
	Checks     []wireFinding   `json:"check_results,omitempty"`
	Directives []wireDirective `json:"untrusted_directives,omitempty"`
	Context    []wireFile      `json:"context_files,omitempty"`
	Thread     []Turn          `json:"thread,omitempty"`
	Units      []wireUnit      `json:"review_units,omitempty"`
}

type wireDirective struct {
	Text      string `json:"text"`
	Scope     string `json:"scope,omitempty"`
	Untrusted bool   `json:"untrusted,omitempty"`
}

type wireFile struct {
	Name      string `json:"name"`
	Text      string `json:"text"`
	Untrusted bool   `json:"untrusted,omitempty"`
}

type passage struct {
	File    string `json:"file,omitempty"`
	Line    int    `json:"line,omitempty"`
	EndLine int    `json:"end_line,omitempty"`
	Quote   string `json:"quote,omitempty"`
	Keep    string `json:"keep,omitempty"`
}

type wireFinding struct {
	ID       string           `json:"id,omitempty"`
	Kind     finding.Kind     `json:"kind,omitempty"`
	Severity finding.Severity `json:"severity"`
	Rule     string           `json:"rule,omitempty"`
	Test     string           `json:"test,omitempty"`
	Text     string           `json:"text"`
	Proposal string           `json:"proposal,omitempty"`
	passage
	Also      []passage `json:"also_cites,omitempty"`
	Fix       []change  `json:"fix,omitempty"`
	Rejected  []change  `json:"rejected_fix,omitempty"`
	Notes     []Turn    `json:"notes,omitempty"`
	Untrusted bool      `json:"untrusted,omitempty"`
}

// change shows an edit to an agent, as the lines around it before and after.
type change struct {
	File   string `json:"file,omitempty"`
	Line   int    `json:"line"`
	Before string `json:"before"`
	After  string `json:"after"`
}

type wireMiss struct {
	Finding string    `json:"finding,omitempty"`
	Placed  []change  `json:"already_placed,omitempty"`
	Refused []Refusal `json:"refused"`
}

type wireUnit struct {
	ID   int    `json:"id"`
	Text string `json:"text"`
}

func (r Request) wire() wireRequest {
	w := wireRequest{
		SchemaVersion: 1, ReviewID: r.ReviewID, Mode: r.Mode, FindingIDs: r.findingIDs(),
		Language: r.Language, Role: r.role, Directive: r.Instruction,
		Target: "quoted_data.draft", Snapshot: "quoted_data", ResultFormat: "respond_in_comments", Quoted: r.quoted(),
	}
	if r.Mode.edits() {
		w.ResultFormat = "revise_artifact"
	}
	if len(r.Thread) > 0 {
		w.ThreadRef = new("quoted_data.thread")
	}
	if !r.Scope.IsZero() {
		w.ScopeRef = new("quoted_data.scope")
	}
	for _, d := range r.Directives {
		directive := wireDirective{d.Text, d.Scope, d.Untrusted}
		if d.Untrusted {
			w.Quoted.Directives = append(w.Quoted.Directives, directive)
		} else {
			w.Directives = append(w.Directives, directive)
		}
		for _, file := range d.Attachments {
			w.Quoted.Context = append(w.Quoted.Context, wireFile{file.Name, unix(file.Text), d.Untrusted})
		}
	}
	return w
}

func (r Request) quoted() quoted {
	from := newQuoter(r.Files)
	q := quoted{Scope: from.passage(r.Scope), Thread: r.Thread}
	for i, file := range r.Files {
		sent := wireFile{Name: cmp.Or(file.Name, "draft"), Text: unix(file.Text)}
		if i == 0 {
			q.Draft = sent
		} else {
			q.OtherFiles = append(q.OtherFiles, sent)
		}
	}
	for _, f := range r.Findings {
		sent := from.finding(f)
		sent.Notes, sent.Rejected = r.History[f.ID].Thread, from.changes(r.History[f.ID].Rejected)
		if r.Mode != Tests {
			sent.Fix = from.changes(f.Fix.Edits)
		}
		q.Findings = append(q.Findings, sent)
	}
	for _, m := range r.misses {
		q.Misses = append(q.Misses, wireMiss{m.finding, from.changes(m.edits), m.refused})
	}
	for _, f := range r.Checks {
		q.Checks = append(q.Checks, from.finding(f))
	}
	for _, lock := range r.Locks {
		p := from.passage(lock.Place)
		p.Keep = lock.Keep
		q.Locks = append(q.Locks, p)
	}
	for _, place := range r.Untrusted {
		q.Untrusted = append(q.Untrusted, from.passage(place))
	}
	for _, file := range r.Context {
		q.Context = append(q.Context, wireFile{Name: file.Name, Text: unix(file.Text)})
	}
	for i, unit := range r.units {
		q.Units = append(q.Units, wireUnit{i + 1, unix(unit)})
	}
	return q
}

// quoter turns places and edits into the words that an agent can find in the files.
type quoter struct {
	files []text.File
	lines map[string]text.Lines
}

func newQuoter(files []text.File) quoter {
	q := quoter{files, map[string]text.Lines{}}
	for _, file := range files {
		q.lines[file.Name] = text.IndexLines(file.Text)
	}
	return q
}

// name is a file's name, where there is more than one to tell apart.
func (q quoter) name(file string) string {
	if len(q.files) > 1 {
		return file
	}
	return ""
}

func within(src string, s text.Span) bool {
	return s.Len() >= 0 && text.Span{End: len(src)}.Contains(s)
}

func (q quoter) passage(place finding.Location) passage {
	p := passage{File: q.name(place.File)}
	src := textOf(q.files, place.File)
	if !place.Span.IsZero() && within(src, place.Span) {
		p.Line, p.EndLine = q.lines[place.File].Range(place.Span)
		p.Quote = unix(place.Of(src))
	}
	return p
}

func (q quoter) finding(f finding.Finding) wireFinding {
	w := wireFinding{
		ID: f.ID, Kind: f.Kind, Severity: f.Severity, Rule: f.Rule, Test: f.Test, Text: f.Text(),
		Proposal: f.Fix.Proposal, passage: q.passage(f.Place), Untrusted: f.Untrusted,
	}
	for _, place := range f.Also {
		w.Also = append(w.Also, q.passage(place))
	}
	return w
}

func (q quoter) changes(edits finding.Edits) (changes []change) {
	for _, file := range q.files {
		src, lines := file.Text, q.lines[file.Name]
		for _, e := range edits[file.Name] {
			if !within(src, e.Span) {
				continue
			}
			first := lines.Number(e.Start)
			start, end := min(lines.Span(first).Start, e.Start), max(lines.Span(lines.Number(e.End)).End, e.End)
			after := src[start:e.Start] + e.New + src[e.End:end]
			changes = append(changes, change{q.name(file.Name), first, unix(src[start:end]), unix(after)})
		}
	}
	return changes
}
