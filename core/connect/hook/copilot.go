package hook

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
)

// copilot is Copilot CLI's preToolUse hook, which is run for every tool.
type copilot struct{}

type copilotEvent struct {
	CopilotSession string `json:"sessionId"`
	CopilotTool    string `json:"toolName"`
}

func (copilot) read(p *plan) error {
	if p.CopilotTool != "exit_plan_mode" {
		return errNotAPlan
	}
	if !filepath.IsLocal(p.CopilotSession) {
		return fmt.Errorf("%q is not the id of a session, so the plan cannot be found", p.CopilotSession)
	}
	home, _ := os.UserHomeDir() // without one the file is not found
	dir := cmp.Or(os.Getenv("COPILOT_HOME"), filepath.Join(home, ".copilot"))
	return p.readFile(filepath.Join(dir, "session-state", p.CopilotSession, "plan.md"))
}

func (c copilot) approve(p plan, d decision) Answer {
	return approveByFile(c, p, d, copilotAnswer("allow", "Approved in redline"))
}

func (copilot) refuse(reason string) Answer   { return copilotAnswer("deny", reason) }
func (copilot) handBack(reason string) Answer { return copilotAnswer("ask", reason) }

func copilotAnswer(permission, reason string) Answer {
	return Answer{"permissionDecision": permission, "permissionDecisionReason": reason}
}
