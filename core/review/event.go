// Package review holds every rule of a review. What happens is a list of
// events, and the state is what they fold to. Events carry the edits that were
// made, so replaying them runs no parser and no agent. A Desk turns an Action
// into events, or refuses it with a reason.
package review

import (
	"time"

	"redline/core/doc/text"
	"redline/core/doc/track"
	"redline/core/finding"
)

// Kind is what an event records. The values are part of the journal's format.
type Kind string

// The kinds of event, each with the fields that it uses.
const (
	Opened        Kind = "review_opened"                  // Inputs; from a new text also Version, Edits, Tainted, Marks
	Reopened      Kind = "review_reopened"                // after a decision, with nothing changed
	InputsChanged Kind = "inputs_changed"                 // Inputs
	Found         Kind = "findings_read"                  // Findings, Gone, Dropped, Superseded: from the verdicts and our checks
	Raised        Kind = "findings_raised"                // Findings, Directive, Held: from anyone else
	Disposed      Kind = "finding_decided"                // Finding, Disposition, Note, Wording, Edits, Author
	Replied       Kind = "finding_replied"                // Finding, Note
	Widened       Kind = "scope_widened"                  // Finding
	Landed        Kind = "version_created"                // Version, Parts, Revisit, Tainted, Marks
	Edited        Kind = "human_authored_version_created" // as Landed, and Note if it restores a version
	Outside       Kind = "outside_change"                 // as Landed, and Saved; LineEnd if only that changed
	Written       Kind = "draft_written"                  // Saved
	Locked        Kind = "lock_set"                       // Locks
	Released      Kind = "lock_released"                  // Span
	Distrusted    Kind = "marked_untrusted"               // Span, Input or Finding
	Cleared       Kind = "taint_cleared"                  // Span, Input or Finding; Note
	AgentTurn     Kind = "agent_turn"                     // Turn
	Decided       Kind = "decision"                       // Decision
	Undone        Kind = "undone"                         // Target
	Redone        Kind = "redone"                         // Target
)

// Event is one thing that happened. Its spans refer to the text as it then was.
type Event struct {
	Kind   Kind      `json:"kind"`
	Step   int       `json:"step"` // shared by the events of one action
	At     time.Time `json:"at"`
	Review string    `json:"review_id"`
	Actor  Actor     `json:"actor"`

	Finding     string            `json:"finding,omitempty"`
	Disposition Disposition       `json:"disposition,omitempty"`
	Note        string            `json:"note,omitempty"`
	Wording     string            `json:"wording,omitempty"`
	Edits       []text.Edit       `json:"edits,omitempty"`
	Author      track.Author      `json:"author,omitempty"`
	Findings    []finding.Finding `json:"findings,omitempty"`
	Gone        []string          `json:"gone,omitempty"`
	Dropped     []string          `json:"dropped,omitempty"`
	Superseded  []string          `json:"superseded,omitempty"`
	Held        map[string]Hold   `json:"held,omitempty"`
	Version     string            `json:"version,omitempty"`
	Saved       string            `json:"saved,omitempty"`
	Parts       []Part            `json:"parts,omitempty"`
	Revisit     []string          `json:"revisit,omitempty"`
	LineEnd     string            `json:"line_end,omitempty"`
	Tainted     []string          `json:"tainted,omitempty"` // fingerprints of untrusted lines that left the text
	Marks       []text.Span       `json:"marks,omitempty"`   // where such lines stand in the new version
	Span        text.Span         `json:"span,omitzero"`
	Input       string            `json:"input,omitempty"`
	Locks       []Lock            `json:"locks,omitempty"`
	Target      int               `json:"target,omitempty"`
	Inputs      *Inputs           `json:"inputs,omitempty"`
	Directive   *Directive        `json:"directive,omitempty"`
	Turn        *Turn             `json:"turn,omitempty"`
	Decision    *Decision         `json:"decision,omitempty"`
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

// Inputs is what a round of review was opened on.
type Inputs struct {
	Draft      string         `json:"draft"`
	Verdicts   []Input        `json:"verdicts,omitempty"`
	Status     finding.Status `json:"status"`
	Reviewer   string         `json:"reviewer,omitempty"`
	Confidence *float64       `json:"confidence,omitempty"`
}

// Input is a verdict, with the hash of its text.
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
