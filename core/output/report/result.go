// Package report tells the outside what a review came to: the result for a
// pipeline, the feedback for an agent, the log and the rates. The JSON names
// are those of the pipeline's contract; docs/result.schema.json describes them.
package report

import (
	"cmp"
	"time"

	"redline/core/finding"
	"redline/core/review"
)

// Result is the ReviewTerminalAction.
type Result struct {
	Kind             string     `json:"kind"`
	Review           Review     `json:"human_review_result"`
	ContextInjection Injection  `json:"context_injection"`
	Bundle           Bundle     `json:"feedback_bundle"`
	Evaluation       Evaluation `json:"evaluation_result"`
	Feedback         string     `json:"feedback"`
	UpdatedDraft     *string    `json:"updated_draft,omitempty"` // for a draft that has no file
	SchemaVersion    int        `json:"schema_version"`
}

// The kinds of result.
const (
	Approved = "approve_proceed"
	SentBack = "send_to_revisor"
	Rejected = "reject"
)

// Review is the HumanReviewResult.
type Review struct {
	ReviewID string `json:"review_id"`
	review.Caller
	InteractionMode review.Mode    `json:"interaction_mode"`
	Decision        review.Outcome `json:"decision"`
	RejectionReason *string        `json:"rejection_reason"`
	RedirectTarget  *string        `json:"redirect_target_ref"`

	Dispositions []Disposition `json:"finding_dispositions"`
	Directives   []Directive   `json:"general_directives"`
	HardCalls    []HardCall    `json:"hard_call_resolutions"`
	Clearances   []Clearance   `json:"taint_clearance_authorizations"`
	Receipts     []Receipt     `json:"risk_acceptance_receipts"`
	Constraints  []Constraint  `json:"preservation_constraints"`

	Artifact      string     `json:"artifact"`
	Artifacts     []Artifact `json:"artifacts"` // every file, the first of which is Artifact
	VersionRef    string     `json:"reviewed_artifact_version_ref"`
	Versions      []Version  `json:"versions"`
	EditedByHuman bool       `json:"artifact_edited_by_human"`
	Provenance    string     `json:"edit_provenance"`
	Untrusted     []Passage  `json:"untrusted_passages"`

	Routing       Routing   `json:"routing"`
	Cost          Cost      `json:"session_cost"`
	AgentTurns    int       `json:"agent_turn_count"`
	Actor         Actor     `json:"actor"`
	UISource      string    `json:"ui_source"`
	CreatedAt     time.Time `json:"created_at"`
	SchemaVersion int       `json:"schema_version"`
}

// Artifact is one file of the review, as it leaves.
type Artifact struct {
	Path string `json:"path"`
	Ref  string `json:"version_ref"`
}

// Injection is version 2 of the HumanReviewContextInjection.
type Injection struct {
	SessionID       string        `json:"review_session_id"`
	Changes         string        `json:"changes_summary"`
	Rationale       string        `json:"decision_rationale"`
	Dispositions    []Disposition `json:"finding_dispositions"`
	Directives      []Directive   `json:"general_directives"`
	Provenance      string        `json:"edit_provenance"`
	ConfidenceDelta *float64      `json:"projected_confidence_delta,omitempty"`
	ResultRef       string        `json:"human_review_result_ref"`
	SchemaVersion   int           `json:"schema_version"`
}

// Evaluation is how the draft stood when it was decided.
type Evaluation struct {
	ReviewerStatus finding.Status `json:"reviewer_status"`
	StatusStated   bool           `json:"status_stated"`
	Confidence     *float64       `json:"confidence"`
	Score          float64        `json:"score"`
	Threshold      float64        `json:"threshold"`
	Unresolved     []string       `json:"unresolved_finding_ids"`
	Blocking       []string       `json:"blocking_finding_ids"`
	Revalidate     []string       `json:"needs_revalidation"`
}

// Routing is where the draft goes next.
type Routing struct {
	Via            string `json:"via"`
	OnReject       string `json:"on_reject_action,omitempty"`
	RegenerateOnly bool   `json:"regenerate_only"`
	Unattended     bool   `json:"confidence_triggered_auto_route"`
}

// Cost is what the agents used. The total is null if any call's cost is unknown.
type Cost struct {
	Total        *float64 `json:"total_cost_usd"`
	Known        float64  `json:"known_cost_usd"`
	Unpriced     int      `json:"calls_without_cost"`
	InputTokens  int      `json:"input_tokens"`
	OutputTokens int      `json:"output_tokens"`
	Calls        []Call   `json:"calls"`
}

// Call is one call to an agent.
type Call struct {
	Agent        string      `json:"agent"`
	Mode         review.Mode `json:"mode"`
	Failed       bool        `json:"failed"`
	InputTokens  *int        `json:"input_tokens"`
	OutputTokens *int        `json:"output_tokens"`
	Cost         *float64    `json:"cost_usd"`
}

// Actor is the LifecycleActorEnvelope.
type Actor struct {
	Kind      review.Role `json:"kind"`
	Name      string      `json:"name"`
	Tier      string      `json:"access_tier"`
	SessionID string      `json:"review_session_id"`
}

// Version is a text that was made in the review.
type Version struct {
	Path      string      `json:"path"`
	Ref       string      `json:"version_ref"`
	Parent    string      `json:"base_version_ref"`
	Operation review.Kind `json:"operation"`
}

// ResultOf reports a review that is decided.
func ResultOf(d Subject) Result {
	decided, decision := d.Decided, d.Decided.Decision
	r := Review{
		ReviewID: d.ID, Caller: decision.Caller, InteractionMode: mode(d), Decision: decision.Outcome,
		Dispositions: dispositions(d), Directives: directives(d, (*review.Item).InForce), HardCalls: hardCalls(d), Clearances: clearances(d),
		Receipts: receipts(d), Constraints: constraints(d), Untrusted: untrusted(d),
		Artifact: d.Documents[0].Name, VersionRef: ref(outgoing(d, d.Documents[0])), Versions: []Version{}, Provenance: provenance(d),
		Routing: Routing{Via: "proceed", OnReject: decision.OnReject, RegenerateOnly: decision.RegenerateOnly, Unattended: decided.Actor.Role == review.ByPolicy},
		Cost:    cost(d), AgentTurns: len(d.Turns), Actor: actor(decided), UISource: "terminal", CreatedAt: decided.At, SchemaVersion: 1,
	}
	r.EditedByHuman = r.Provenance == humanDirect
	for _, doc := range d.Documents {
		r.Artifacts = append(r.Artifacts, Artifact{Path: doc.Name, Ref: ref(outgoing(d, doc))})
	}
	for _, v := range passedOn(d) {
		r.Versions = append(r.Versions, Version{Path: v.File, Ref: ref(v.Hash), Parent: ref(v.Parent), Operation: v.Made.Kind})
	}
	if r.Routing.Unattended {
		r.UISource = "none"
	}
	kind := Approved
	switch {
	case decision.Outcome == review.Reject:
		kind, r.Routing.Via, r.RejectionReason = Rejected, "stop", &decision.Reason
	case decision.Outcome == review.SendBack && cmp.Or(decision.Route, review.Revisor) == review.Revisor:
		kind, r.Routing.Via = SentBack, "to_revisor"
	case decision.Outcome == review.SendBack:
		kind, r.Routing.Via, r.RedirectTarget = SentBack, "to_named_route", &decision.Route
	}
	return Result{
		Kind: kind, Review: r, Bundle: bundle(d), Evaluation: evaluation(d), Feedback: Feedback(d), SchemaVersion: 1,
		ContextInjection: Injection{
			SessionID: d.ID, Changes: changesSummary(d), Rationale: rationale(d), Dispositions: r.Dispositions,
			Directives:      directives(d, func(i *review.Item) bool { return reachesNextStep(d, i) }),
			ConfidenceDelta: decision.ConfidenceDelta, Provenance: r.Provenance, ResultRef: d.ID, SchemaVersion: 2,
		},
	}
}

func ref(hash string) string {
	if hash == "" {
		return ""
	}
	return "sha256:" + hash
}

func actor(e *review.Event) Actor {
	return Actor{Kind: e.Actor.Role, Name: e.Actor.Name, Tier: e.Actor.Tier, SessionID: e.Review}
}

// mode is advise if agents were asked, but never to change anything.
func mode(d Subject) review.Mode {
	if spent := d.Spending(); spent.Turns > 0 && spent.Revisions == 0 {
		return review.Advise
	}
	return review.Revise
}

func cost(d Subject) Cost {
	spent := d.Spending()
	c := Cost{Known: spent.CostUSD, Unpriced: spent.Unpriced, InputTokens: spent.InputTokens, OutputTokens: spent.OutputTokens, Calls: []Call{}}
	if spent.Unpriced == 0 {
		c.Total = &spent.CostUSD
	}
	for _, e := range d.Turns {
		t := e.Turn
		c.Calls = append(c.Calls, Call{Agent: t.Agent, Mode: t.Mode, Failed: t.Failure != "", InputTokens: t.InputTokens, OutputTokens: t.OutputTokens, Cost: t.CostUSD})
	}
	return c
}

func evaluation(d Subject) Evaluation {
	ids := func(keep func(*review.Item) bool) []string {
		return collect(d, keep, func(i *review.Item) string { return i.ID })
	}
	decision := d.Decided.Decision
	return Evaluation{
		ReviewerStatus: d.Inputs.Status, StatusStated: d.Inputs.Stated, Confidence: cmp.Or(decision.Confidence, d.Inputs.Confidence), Score: decision.Score, Threshold: decision.Threshold,
		Unresolved: ids((*review.Item).Owed), Blocking: ids((*review.Item).Blocks),
		Revalidate: ids(func(i *review.Item) bool {
			return i.Drift != review.Unchanged && i.Landing == review.NotLanded && !i.Declined()
		}),
	}
}
