package hook

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"redline/core/doc/text"
	"redline/core/session/store"
	"redline/core/sys/process"
)

// Agents are the agents whose hooks are known.
var Agents = []string{"claude", "gemini", "codex"}

// protocol is how one agent hands over a plan and takes an answer.
type protocol struct {
	settingsFile, event, tool string
	timeUnit                  time.Duration
	read                      func(*plan) error
	approve                   func(plan, decision) Answer
	refuse, handBack          func(reason string) Answer
}

func protocolOf(agent string) protocol {
	silent := func(string) Answer { return Answer{} }
	return []protocol{
		{
			settingsFile: "~/.claude/settings.json", event: claudeEvent, tool: claudeTool, timeUnit: time.Second,
			read: readClaude, approve: approveClaude,
			refuse:   func(reason string) Answer { return claudeAnswer("deny", reason, Answer{}) },
			handBack: func(reason string) Answer { return claudeAnswer("ask", reason, Answer{}) },
		},
		{
			settingsFile: "~/.gemini/settings.json", event: "BeforeTool", tool: geminiTool, timeUnit: time.Millisecond,
			read: readGemini, approve: approveGemini, refuse: refuseGemini, handBack: silent,
		},
		{
			settingsFile: "~/.codex/hooks.json", event: "Stop", timeUnit: time.Second,
			read: readCodex, approve: approveCodex, refuse: refuseCodex, handBack: silent,
		},
	}[slices.Index(Agents, agent)]
}

// patience is the agent's time limit for the hook: a long weekend.
const patience = 4 * 24 * time.Hour

// Settings is what registers the hook with the agent, and the file to paste it in.
func (h Hook) Settings() (settings Answer, file string) {
	agent := protocolOf(h.Agent)
	command := []string{h.Executable, "hook", h.Agent}
	if dir, err := store.Dir(h.StateDir); err == nil && h.StateDir != "" {
		command = append(command, "--state-dir", dir)
	}
	entry := Answer{"hooks": []Answer{{"type": "command", "command": process.Join(command), "timeout": int64(patience / agent.timeUnit)}}}
	if agent.tool != "" {
		entry["matcher"] = agent.tool
	}
	return Answer{"hooks": Answer{agent.event: []Answer{entry}}}, agent.settingsFile
}

const (
	claudeEvent = "PreToolUse"
	claudeTool  = "ExitPlanMode"
	geminiTool  = "exit_plan_mode"
	approved    = "The person reviewed the plan and approved it."
)

func readClaude(p *plan) error {
	if cmp.Or(p.Tool, claudeTool) != claudeTool {
		return errNotAPlan
	}
	p.text = p.input("plan")
	// The file is written back only if it is the plan that the person saw.
	file, err := text.ReadFile(p.input("planFilePath"))
	if err == nil && (p.text == "" || strings.TrimSpace(p.text) == strings.TrimSpace(file.Text)) {
		p.source, p.text = &file, cmp.Or(p.text, file.Text)
	}
	return nil
}

// approveClaude gives the edits three ways, since it is not confirmed which of
// them Claude Code takes as the approved plan.
func approveClaude(p plan, d decision) Answer {
	context := d.tell(p, approved)
	if p.source != nil && d.text != p.text {
		if err := store.Write(p.source.Name, p.source, d.text); err != nil {
			context += fmt.Sprintf("\n\nThe plan file does not have these changes: %v", err)
		}
	}
	p.Input["plan"] = d.text
	return claudeAnswer("allow", "Approved in redline", Answer{"updatedInput": p.Input, "additionalContext": context})
}

func claudeAnswer(permission, reason string, output Answer) Answer {
	output["hookEventName"], output["permissionDecision"], output["permissionDecisionReason"] = claudeEvent, permission, reason
	return Answer{"hookSpecificOutput": output}
}

func readGemini(p *plan) error {
	dir, name := os.Getenv("GEMINI_PLANS_DIR"), p.input("plan_filename")
	switch {
	case cmp.Or(p.Tool, geminiTool) != geminiTool:
		return errNotAPlan
	case dir == "":
		return errors.New("GEMINI_PLANS_DIR is not set, so the plan cannot be found")
	case !filepath.IsLocal(name):
		return fmt.Errorf("the plan %q is not in GEMINI_PLANS_DIR", name)
	}
	file, err := text.ReadFile(filepath.Join(dir, name))
	p.source, p.text = &file, file.Text
	return err
}

// approveGemini has only the plan's file to carry edits and notes. If that is
// not what the person approved, allowing would approve another text.
func approveGemini(p plan, d decision) Answer {
	if err := store.Write(p.source.Name, p.source, d.annotated()); err != nil {
		return refuseGemini(d.tell(p, fmt.Sprintf("The approved plan could not be saved (%v). Bring the plan file up to date, then present it again.", err)))
	}
	return Answer{"decision": "allow"}
}

func refuseGemini(reason string) Answer { return Answer{"decision": "deny", "reason": reason} }

const openPlan, closePlan = "<proposed_plan>", "</proposed_plan>"

// restated holds the approved text that Codex has been asked to say again.
func (p plan) restated() string { return filepath.Join(p.dir, "approved.md") }

func readCodex(p *plan) error {
	// The tags have lines of their own, and prose may mention them too.
	start, end := strings.Index(p.LastMessage, openPlan+"\n"), strings.LastIndex(p.LastMessage, closePlan)
	if start < 0 {
		start = strings.Index(p.LastMessage, openPlan)
	}
	if p.PermissionMode != "plan" || start < 0 || end < start {
		return errNotAPlan
	}
	p.text = strings.TrimSpace(p.LastMessage[start+len(openPlan):end]) + "\n"
	if seen, err := os.ReadFile(p.restated()); err == nil && slices.Equal(strings.Fields(string(seen)), strings.Fields(p.text)) {
		return errNotAPlan
	}
	return nil
}

// approveCodex lets Codex stop, and ask its own question. Blocking is the only
// way to tell it anything, so an edited plan goes back for it to say again.
func approveCodex(p plan, d decision) Answer {
	final := d.annotated()
	if final == p.text {
		return Answer{}
	}
	_ = store.WriteFile(p.restated(), []byte(final)) // without it, the person is only asked once more
	return refuseCodex(approved + " Present this version of it, word for word, as your plan:\n\n" + openPlan + "\n" + final + closePlan)
}

func refuseCodex(reason string) Answer { return Answer{"decision": "block", "reason": reason} }
