package review

import (
	"slices"
	"time"

	"redline/core/doc/text"
	"redline/core/doc/track"
	"redline/core/finding"
)

// Kind is what an event records. The values are part of the journal's format.
type Kind string

// The kinds of event, each with the fields that it uses. One that has a span names its File.
const (
	Opened        Kind = "review_opened"                  // Inputs; a review that starts afresh is also a FileAdded
	Reopened      Kind = "review_reopened"                // after a decision, with nothing changed
	InputsChanged Kind = "inputs_changed"                 // Inputs
	FileAdded     Kind = "file_added"                     // File, Language, Version; Edits, Tainted and Marks if it was known
	FileRenamed   Kind = "file_renamed"                   // File, Name
	FileRemoved   Kind = "file_removed"                   // File
	Found         Kind = "findings_read"                  // Findings, Quotes, Gone, Dropped, Changed: from the verdicts and our checks
	Raised        Kind = "findings_raised"                // Findings, Quotes, Directive, Note: from anyone else; Finding if they answer one
	Amended       Kind = "finding_amended"                // Findings (one), Note
	Offered       Kind = "fix_offered"                    // Finding, Offer; no Offer turns the fix down
	Allowed       Kind = "scope_widened"                  // Finding
	Doubted       Kind = "fix_doubted"                    // Finding, Note
	Disposed      Kind = "finding_decided"                // Finding, Disposition, Note, Wording, Fix, Author
	Replied       Kind = "finding_replied"                // Finding, Note
	Landed        Kind = "version_created"                // Version, Parts, Revisit, Changed, Tainted, Marks
	Edited        Kind = "human_authored_version_created" // as Landed, and Note if it restores a version
	Outside       Kind = "outside_change"                 // as Landed, and Saved; LineEnd if only that changed
	Written       Kind = "draft_written"                  // Saved
	Locked        Kind = "lock_set"                       // Locks
	Released      Kind = "lock_released"                  // Span
	Distrusted    Kind = "marked_untrusted"               // Span, Input or Finding
	Cleared       Kind = "taint_cleared"                  // Span, Input or Finding; Note
	AgentTurn     Kind = "agent_turn"                     // Turn
	Waived        Kind = "scenario_waived"                // File, the scenario's id as Name, Note
	Decided       Kind = "decision"                       // Decision
	Merged        Kind = "review_merged"                  // Input, and its digest as Note; the events that it brings follow
	Undone        Kind = "undone"                         // Target
	Redone        Kind = "redone"                         // Target
)

// Event is one thing that happened. Its spans refer to the text as it then was.
// Once made, an event never changes, and neither does anything that it holds.
type Event struct {
	Kind   Kind      `json:"kind"`
	Step   int       `json:"step"` // shared by the events of one action
	At     time.Time `json:"at"`
	Review string    `json:"review_id"` // of the round
	Actor  Actor     `json:"actor"`
	Shared bool      `json:"shared,omitempty"` // it came from another copy of the review

	File     string      `json:"file,omitempty"`
	Name     string      `json:"name,omitempty"`
	Language string      `json:"language,omitempty"`
	Version  string      `json:"version,omitempty"`
	Saved    string      `json:"saved,omitempty"`
	Edits    []text.Edit `json:"edits,omitempty"`
	Parts    []Part      `json:"parts,omitempty"`
	LineEnd  string      `json:"line_end,omitempty"`
	Tainted  []string    `json:"tainted,omitempty"` // fingerprints of untrusted lines that left the text
	Marks    []text.Span `json:"marks,omitempty"`   // where such lines stand in the new version
	Span     text.Span   `json:"span,omitzero"`
	Locks    []Lock      `json:"locks,omitempty"`

	Finding     string             `json:"finding,omitempty"`
	Disposition Disposition        `json:"disposition,omitempty"`
	Note        string             `json:"note,omitempty"`
	Wording     string             `json:"wording,omitempty"`
	Fix         finding.Edits      `json:"fix,omitempty"`
	Author      track.Author       `json:"author,omitempty"`
	Offer       *Offer             `json:"offer,omitempty"`
	Findings    []finding.Finding  `json:"findings,omitempty"`
	Quotes      map[string][]Quote `json:"quotes,omitempty"` // of the findings' fixes, by id
	Gone        []string           `json:"gone,omitempty"`
	Dropped     []string           `json:"dropped,omitempty"`
	Revisit     []string           `json:"revisit,omitempty"` // findings whose sections changed
	Changed     map[string]string  `json:"changed,omitempty"` // those whose own lines did, with the lines as they were
	Directive   *Directive         `json:"directive,omitempty"`

	Input    string    `json:"input,omitempty"`
	Target   int       `json:"target,omitempty"`
	Inputs   *Inputs   `json:"inputs,omitempty"`
	Turn     *Turn     `json:"turn,omitempty"`
	Decision *Decision `json:"decision,omitempty"`
}

// SharedTexts lists the hashes of the versions and verdicts that an event names.
// They go wherever the review does.
func (e *Event) SharedTexts() []string {
	hashes := []string{e.Version, e.Saved}
	if e.Inputs != nil {
		hashes = append(hashes, hashesOf(e.Inputs.Verdicts)...)
	}
	return slices.DeleteFunc(hashes, func(hash string) bool { return hash == "" })
}

// Texts adds those that only the record keeps: attachments, context files and an agent's raw output.
func (e *Event) Texts() []string {
	hashes := e.SharedTexts()
	if e.Directive != nil {
		hashes = append(hashes, hashesOf(e.Directive.Attachments)...)
	}
	if e.Turn != nil {
		hashes = append(append(hashes, e.Turn.Raw), hashesOf(e.Turn.Context)...)
	}
	return hashes
}

func hashesOf(inputs []Input) (hashes []string) {
	for _, input := range inputs {
		hashes = append(hashes, input.Hash)
	}
	return hashes
}

// Role is the sort of actor.
type Role string

// The roles. BySystem is redline itself, reading inputs and running checks.
const (
	ByPerson Role = "person"
	ByAgent  Role = "agent"
	ByPolicy Role = "policy"
	BySystem Role = "system"
)

// Actor is who acted. A name and a tier are declared, not authenticated.
type Actor struct {
	Role Role   `json:"role"`
	Name string `json:"name,omitempty"`
	Tier string `json:"tier,omitempty"`
}

// Inputs is the verdicts that a round was opened on, and what they come to.
type Inputs struct {
	Verdicts   []Input        `json:"verdicts,omitempty"`
	Status     finding.Status `json:"status"`
	Stated     bool           `json:"status_stated,omitempty"`
	Reviewer   string         `json:"reviewer,omitempty"`
	Confidence *float64       `json:"confidence,omitempty"`
}

// Input is a file that was read, with the hash of its text.
type Input struct {
	Name string `json:"name"`
	Hash string `json:"hash"`
}

// Part is one author's share of a new version.
type Part struct {
	Finding string       `json:"finding,omitempty"`
	Author  track.Author `json:"author"`
	Edits   []text.Edit  `json:"edits"`
}

func mergeParts(parts []Part) ([]text.Edit, error) {
	fixes := make([][]text.Edit, len(parts))
	for i, part := range parts {
		fixes[i] = part.Edits
	}
	return text.Merge(fixes...)
}

func (e *Event) restores() bool { return e.Kind == Edited && e.Note != "" }
