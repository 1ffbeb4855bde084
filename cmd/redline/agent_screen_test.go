//go:build unix

package main

import (
	"os"
	"os/exec"
	"strconv"
	"strings"
	"testing"
)

const (
	tenantEdit = `{"find": "written to one folder", "replace": "written to a folder per tenant"}`
	limitEdit  = `{"find": "a million rows", "replace": "ten rows"}`
	titleEdit  = `{"find": "Export plan", "replace": "Export scheme"}`
	// hangs starts a child of its own, and says that it has by an edit.
	hangs = `sleep 600 & echo $$ $! >"$HOME/pids"; echo '{"edits": [` + tenantEdit + `,'; wait`
	// untilGo lets a story say when an agent goes on.
	untilGo = `until [ -e "$HOME/go" ]; do sleep 0.02; done; `
)

func proposes(edits ...string) string {
	return `echo '{"message": "Tenants are apart now.", "edits": [` + strings.Join(edits, ", ") +
		`], "total_cost_usd": 0.25, "usage": {"input_tokens": 120, "output_tokens": 30}}'`
}

// WithAgent writes a fake agent, which keeps its last prompt in NAME.prompt.
func (d *desk) WithAgent(name, script string) *desk {
	return d.Write(name, "#!/bin/sh\ncat >\"$HOME/"+name+".prompt\"\n"+script+"\n")
}

// withFake opens the blocked draft with one agent.
func withFake(t *testing.T, script string) (*desk, *terminal) {
	desk := blockedPair(t).WithAgent("fake", script)
	return desk, desk.StartWithFake()
}

func (d *desk) StartWithFake(args ...string) *terminal {
	d.t.Helper()
	return d.Start(append([]string{"draft.md", "verdict.json", "--agent-command", "./fake", "--result", "result.json"}, args...)...).Sees("Export plan")
}

// LeftNoProcess checks that the agent that hangs has ended, and its child too.
func (d *desk) LeftNoProcess() *desk {
	d.t.Helper()
	for pid := range strings.FieldsSeq(d.Read("pids")) {
		state, _ := exec.Command("ps", "-o", "stat=", "-p", pid).Output() // it fails if there is none
		if s := strings.TrimSpace(string(state)); s != "" && !strings.HasPrefix(s, "Z") {
			d.t.Errorf("process %s is left, in state %s", pid, s)
		}
	}
	return d
}

func TestFromABlockingFindingThroughAFixToApproval(t *testing.T) {
	desk := blockedPair(t).WithAgent("fake", proposes(tenantEdit)).Write("spec.md", "Tenants never share.\n").
		Write(".config/redline/config.toml", "[agent]\nbudget_usd = 1\nmax_revisions = 3\n")
	term := desk.StartWithFake("--context", "spec.md").
		Press("f").Sees("Have fake fix this blocking issue", "spec.md", "$1.00 of $1.00 left", "3 revisions left").Type("Be brief.")
	if _, err := os.Stat(desk.Path("fake.prompt")); err == nil {
		t.Error("the agent ran before Enter")
	}
	term.Press("enter").Sees("Fix by fake", "per tenant", "a fix for 1 of 1").
		Press("tab").Sees("Tenants are apart now.", "$0.75 of $1.00 left", "2 revisions left").Press("shift+tab").
		Press("p").Sees("0% now, 100% after", "Changed: Design", "could then be approved").Press("esc").
		Press("a").Sees("fix accepted", "100% resolved")
	desk.Is("draft.md", settledDraft).Holds("fake.prompt", "Be brief.", "mixes the tenants", "Tenants never share.")
	term.Press("A").Sees("Approve draft.md?").Press("enter").Exits(0)
	desk.Holds("draft.md", "written to a folder per tenant").
		Holds("result.json", `"edit_provenance": "human_directed_agent"`, `"agent_turn_count": 1`, `: 0.25`, `"input_tokens": 120`)
}

func TestAFixShowsWhileItArrivesAndCanBeReworded(t *testing.T) {
	desk, term := withFake(t, `echo '{"message": "Two.", "edits": [`+tenantEdit+`,'; `+untilGo+`echo '{"find": "Exports are", "replace": "Dumps are"}]}'`)
	term.Press("f", "enter").Sees("per tenant", "Waiting for fake").Press("f").Sees("still working").
		Press("?").Sees("Accept all remaining", "Waiting")
	desk.Write("go", "")
	term.Sees("fake finished").Press("esc").Sees("Dumps").
		Press("m").Sees("Reword", "Dumps are written").Type(" Always.").Press("enter").Sees("accepted in your words").
		Press("w", "enter").Sees("Wrote").Press("q").Exits(12)
	desk.Holds("draft.md", "Dumps are written to a folder per tenant. Always.")
}

func TestAFixOfOtherTextIsAcceptedOnlyOnceThatHasBeenShown(t *testing.T) {
	desk := blockedPair(t).WithAgent("fake", proposes(tenantEdit, `{"find": "The end.", "replace": "The close."}`)).
		Write("draft.md", settledDraft+strings.Repeat("\nFiller.\n", 40)+"\nThe end.\n")
	desk.StartWithFake().Press("f", "enter").Sees("Also changes line 91", "a fix for 1 of 1").
		Press("*").Sees("No change is waiting").
		Press("a").Sees("close.", "press the key again").Press("a", "A", "enter").Exits(0)
	desk.Holds("draft.md", "per tenant", "The close.")
}

func TestAFixOnALockIsHeldBackAndRejectingItKeepsTheFinding(t *testing.T) {
	desk, term := withFake(t, proposes(tenantEdit, titleEdit, `{"find": "##", "replace": "#"}`))
	term.Press("v", "g", "L").Sees("Lock").Press("enter").Sees("ocked").
		Press("f", "enter").Sees("Held back: the fix touches locked text", "a fix for 1 of 1").
		Press("a").Sees("release the lock").
		Press("r").Sees("the finding stays open", "1 blocking").Press("r").Sees("rejected").Press("q").Exits(12)
	desk.Holds("fake.prompt", `"keep": "text"`)
}

func TestASelectionBindsAFix(t *testing.T) {
	desk, term := withFake(t, proposes(limitEdit, titleEdit))
	term.Press("v", "G", "f").Sees("what to change in line 9").Press("enter").Sees("Say what to change").
		Type("Smaller.").Press("enter").Sees("proposes 2 edits", "reaches outside your selection").
		Press("a").Sees("widen the scope").Press("W", "a").Sees("Blocking issue").Press("]", "a").
		Press("w", "enter").Sees("Wrote").Press("q").Exits(12)
	desk.Holds("draft.md", "# Export scheme", "ten rows.")
}

func TestAFailingAgentIsQuotedAndLosesNothing(t *testing.T) {
	for said, script := range map[string]string{
		"Please run /login": `echo 'Please run /login' >&2; exit 1`,
		"segmentation":      `echo '{"edits": [` + tenantEdit + `,'; kill -SEGV $$`,
		"than the limit":    `yes`,
		"I like trains":     `printf '\033[2JI like trains'`,
	} {
		t.Run(said, func(t *testing.T) {
			desk, term := withFake(t, script)
			term.Press("f").Type("Be brief.").Press("enter").Sees(said, "1 blocking").
				Press("tab").Sees("failed").Press("enter").Sees("o raw output").Press("o").Sees("What fake printed").Press("esc", "esc").
				Press("f").Sees("Have fake fix", "Be brief.").Press("esc", "X").Type("No.").Press("enter").Exits(11)
			desk.Is("draft.md", settledDraft).Holds("result.json", `"agent_turn_count": 1`, `"failed": true`)
		})
	}
}

func TestAnAgentThatHangsIsEndedAndRecorded(t *testing.T) {
	for way, end := range map[string]func(*terminal){
		"esc":     func(term *terminal) { term.Press("esc").Sees("Cancelled.").Press("q").Exits(12) },
		"quit":    func(term *terminal) { term.Press("q").Exits(12) },
		"hang-up": func(term *terminal) { term.HangUp().Exits(12) },
	} {
		t.Run(way, func(t *testing.T) {
			desk, term := withFake(t, hangs)
			end(term.Press("f", "enter").Sees("fix drafted"))
			desk.LeftNoProcess().Is("draft.md", settledDraft).StartWithFake().Press("tab").Sees("cancelled", "19 revisions left").Press("q").Exits(12)
		})
	}
}

func TestAnAgentIsEndedAtTheTimeLimit(t *testing.T) {
	desk := blockedPair(t).WithAgent("fake", hangs).Write(".config/redline/config.toml", "[agent]\ntimeout = 2\n")
	desk.StartWithFake().Press("f", "enter").Sees("time limit of 2s", "1 blocking", "Partial fix").Press("q").Exits(12)
	desk.LeftNoProcess()
}

func TestARepositoryCannotChooseWhatTheScreenRuns(t *testing.T) {
	desk := blockedPair(t).WithAgent("fake", proposes(tenantEdit)).
		Write(".redline.toml", "[agent]\ndefault = \"theirs\"\n[agents.theirs]\ncommand = \"./fake\"\n")
	desk.Start("draft.md", "verdict.json").Exits(2)
	if _, err := os.Stat(desk.Path("fake.prompt")); err == nil {
		t.Error("the repository's command ran")
	}
}

func TestASecondFixTakesThePlaceOfTheFirst(t *testing.T) {
	desk, term := withFake(t, proposes(tenantEdit))
	term.Press("f", "enter").Sees("a fix for 1 of 1")
	desk.WithAgent("fake", proposes(`{"find": "one folder", "replace": "two buckets"}`))
	term.Press("f").Type("Buckets.").Press("enter").Sees("two buckets", "a fix for 1 of 1").Press("a", "A", "enter").Exits(0)
	desk.Holds("draft.md", "written to two buckets.").Holds("fake.prompt", "Tenants are apart now.", "per tenant")
}

func TestDecidingEndsTheCallAndCountsIt(t *testing.T) {
	desk, term := withFake(t, hangs)
	term.Press("f", "enter").Sees("fix drafted").Press("S").Sees("deciding cancels it").Press("enter").Exits(10)
	desk.LeftNoProcess().Is("draft.md", settledDraft).Holds("result.json", `"agent_turn_count": 1`, `"failed": true`)
}

func TestAnAnswerDoesNotMoveSomeoneWhoHasGoneOn(t *testing.T) {
	desk := approvedPair(t).WithAgent("fake", untilGo+proposes(limitEdit))
	term := desk.Start("draft.md", "verdict.md", "--agent-command", "./fake").Sees("Answer, line 7").
		Press("f", "enter").Sees("Waiting for fake").Press("]").Sees("Answer, line 8", "Waiting for fake")
	desk.Write("go", "")
	term.Sees("drafted a fix", "Answer, line 8").Press("tab").Sees("Tenants are apart").Press("q").Exits(12)
}

func TestAdviceChangesNothingAndCanBeKept(t *testing.T) {
	desk, term := withFake(t, `echo '{"message": "Use a prefix.", "from_memory": true, "edits": [`+tenantEdit+`]}'`)
	term.Press("Q").Sees("Ask fake about this blocking issue", "will not change").Type("How?").Press("enter").
		Sees("Use a prefix.", "from memory", "redline's own checks pass.", "1 blocking").
		Press("a", "r").Sees("Kept as a note").Press("a", "n").Sees("Kept as a comment").
		Press("shift+tab").Sees("fake: Use a prefix.").Press("]").Sees("From fake.").
		Press("S", "enter").Exits(10)
	desk.Is("draft.md", settledDraft).Holds("result.json", `"interaction_mode": "advise"`)
}

func TestACritiqueIsTalliedAndItsFindingsTaken(t *testing.T) {
	critique := func(vote string, score int, findings string) string {
		return `echo '{"verdict": "` + vote + `", "score": ` + strconv.Itoa(score) + `, "rationale": "I say ` + vote + `.", "findings": [` + findings + `]}'`
	}
	desk := blockedPair(t).WithAgent("fake", critique("approved", 9, "")).WithAgent("broken", "echo No credit; exit 1").
		WithAgent("strict", critique("revise", 4, `{"severity": "high", "title": "Too many rows", "quote": "a million rows", "replacements": [`+limitEdit+`]}`))
	desk.StartWithFake("--agent-command", "./strict", "--agent-command", "./broken").
		Press("R").Sees("fake, strict, broken").Press("enter").
		Sees("Consensus: revise (1 approved, 1 revise, 1 without a vote)", "I say approved.", "4/10", "failed").Press("q").Exits(12)
	desk.StartWithFake().Resize(120, 30).Press("tab").Sees("No credit").Press("[").Sees("I say revise.", "Too many rows").
		Press("a").Sees("Took 1 finding from strict").Press("a").Sees("in the review already").
		Press("shift+tab").Sees("From strict.").Press("a", "w", "enter").Sees("Wrote").Press("q").Exits(12)
	desk.Holds("draft.md", "ten rows")
}

func TestASpentBudgetStopsTheNextCall(t *testing.T) {
	desk := blockedPair(t).WithAgent("fake", proposes(tenantEdit)).Write(".config/redline/config.toml", "[agent]\nbudget_usd = 0.2\n")
	desk.StartWithFake().Press("f", "enter").Sees("a fix for 1 of 1").Press("tab").Sees("$0.00 of $0.20 left").Press("Q").Sees("budget of $0.20 is spent").Press("q").Exits(12)
}

func TestWithNoAgentTheScreenSaysHowAndOffersThoseAtHand(t *testing.T) {
	desk := blockedPair(t)
	desk.Env = []string{"PATH=" + desk.Path("bin")}
	desk.Start("draft.md", "verdict.json", "--agent", "nobody").Exits(2).Sees("no agent named nobody")
	term := desk.Start("draft.md", "verdict.json").Sees("Export plan").Press("f").Sees("No agent is set up", "--agent NAME")
	desk.Write("bin/llm", "#!/bin/sh\n"+proposes(tenantEdit))
	term.Press("f").Sees("Use one of these", "llm").Press("enter").
		Sees("Have llm fix").Press("enter").Sees("a fix for 1 of 1").
		Press("?").Type("another agent").Press("enter").Sees("Which agent?").Press("enter").Sees("llm is asked").Press("q").Exits(12)
}
