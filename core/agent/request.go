package agent

import (
	"slices"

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
	Verify   Mode = "verify"
	Sort     Mode = "sort"
)

func (m Mode) edits() bool { return m == Fix || m == Tests }

// Request is all that an agent gets; it remembers nothing between turns. Every
// place and every edit is of Files.
type Request struct {
	Mode     Mode
	ReviewID string
	// Files is the texts to edit, the draft first. In Tests mode it is the test
	// file, and the design is in Context.
	Files    []text.File
	Language string // of the tests, such as "Python (pytest)"
	// Instruction is the person's own words, and is obeyed. Never put a
	// finding's or the draft's text in it.
	Instruction string
	Thread      []Turn
	Scope       finding.Location   // where edits belong; zero means anywhere
	Findings    []finding.Finding  // to fix, to verify, or asked about
	History     map[string]History // by the id of a finding
	Checks      []finding.Finding  // what our own checks say of Files
	Directives  []Directive
	Locks       []Lock
	Untrusted   []finding.Location
	Context     []text.File

	role   string   // of a critic
	units  []string // of a review to sort
	misses []miss   // when asking once more
}

// Turn is one earlier message of a thread.
type Turn struct {
	Role      string `json:"role"` // person, agent or checks
	Text      string `json:"text"`
	Untrusted bool   `json:"untrusted,omitempty"`
}

// History is what has been said and tried on one finding.
type History struct {
	Thread   []Turn
	Rejected finding.Edits // an earlier fix that was turned down
}

// Directive is a standing instruction. An untrusted one is only quoted, and so
// are the attachments of any.
type Directive struct {
	Text        string
	Scope       string
	Untrusted   bool
	Attachments []text.File
}

// Lock is a passage whose text, length or tone must be kept.
type Lock struct {
	Place finding.Location
	Keep  string // text, length or tone
}

// CarriesUntrusted reports whether an agent that reads the request reads untrusted text.
func (r Request) CarriesUntrusted() bool {
	untrusted := func(t Turn) bool { return t.Untrusted }
	return len(r.Untrusted) > 0 ||
		slices.ContainsFunc(r.Thread, untrusted) ||
		slices.ContainsFunc(r.Directives, func(d Directive) bool { return d.Untrusted }) ||
		slices.ContainsFunc(r.Findings, func(f finding.Finding) bool {
			return f.Untrusted || slices.ContainsFunc(r.History[f.ID].Thread, untrusted)
		})
}

// target is the file that a whole new text replaces: that of the scope, or else the first.
func (r Request) target() text.File {
	if len(r.Files) == 0 {
		return text.File{}
	}
	at := slices.IndexFunc(r.Files, func(file text.File) bool { return file.Name == r.Scope.File })
	return r.Files[max(at, 0)]
}

func (r Request) findingIDs() []string {
	ids := make([]string, len(r.Findings))
	for i, f := range r.Findings {
		ids[i] = f.ID
	}
	return ids
}

// batches splits a request by its findings. A short list is one call, and a long
// one fills the calls that run side by side before any of them grows further.
func (r Request) batches() []Request {
	const usual, most = 20, 50 // findings in a call
	total := len(r.Findings)
	callsOf := func(size int) int { return (total + size - 1) / size }
	batches := make([]Request, max(1, min(callsOf(usual), maxAtOnce), callsOf(most)))
	for i := range batches {
		batches[i] = r
		batches[i].Findings = r.Findings[i*total/len(batches) : (i+1)*total/len(batches)]
	}
	return batches
}

func textOf(files []text.File, name string) string {
	for _, file := range files {
		if file.Name == name {
			return file.Text
		}
	}
	return ""
}

func unix(s string) string { return text.WithLineEnd(s, "\n") }
