package hook

import (
	"fmt"
	"strings"

	"redline/core/connect/launch"
	"redline/core/doc/text"
	"redline/core/output/report"
	"redline/core/session/store"
)

const approved = "The person reviewed the plan and approved it."

// decision is the screen's result, and the plan as the screen left it.
type decision struct {
	launch.Decision
	text string
}

// tell words a decision for the agent, with the edits that the person made.
func (d decision) tell(p plan, opening string) string {
	parts := []string{opening}
	// The feedback's title names our copy, which the agent might revise instead of its own plan.
	_, feedback, _ := strings.Cut(d.Feedback, "\n")
	if feedback != "" {
		parts = append(parts, strings.TrimSpace(feedback))
	}
	patch := text.Unified("plan.md", p.text, d.text)
	if patch != "" && d.Kind != report.Rejected {
		parts = append(parts, "They made these changes to the plan, which you must keep:", patch)
	}
	return strings.Join(parts, "\n\n")
}

// annotated is the plan with its notes, for an agent that has no other way to get
// them. They are the feedback's sections; what comes before only says "approved".
func (d decision) annotated() string {
	_, sections, ok := strings.Cut(d.Feedback, "\n## ")
	if !ok {
		return d.text
	}
	return strings.TrimRight(d.text, "\r\n") + text.WithLineEnd("\n\n## "+sections+"\n", text.LineEnd(d.text))
}

// approveByFile serves an agent that has only the plan's file to carry edits and
// notes. If that is not what the person approved, allowing would approve another text.
func approveByFile(agent protocol, p plan, d decision, allow Answer) Answer {
	if err := store.Write(p.source.Name, p.source, d.annotated()); err != nil {
		return agent.refuse(d.tell(p, fmt.Sprintf("The approved plan could not be saved (%v). Bring the plan file up to date, then present it again.", err)))
	}
	return allow
}
