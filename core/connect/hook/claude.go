package hook

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strings"

	"redline/core/doc/text"
	"redline/core/session/store"
)

// claude is Claude Code's PreToolUse hook.
type claude struct{}

const claudeTool = "ExitPlanMode"

func (claude) read(p *plan) error {
	if cmp.Or(p.Tool, claudeTool) != claudeTool {
		return errNotAPlan
	}
	p.text = p.input("plan")
	file, found := claudeFile(*p)
	switch {
	case !found:
	case p.text == "" || sameText(p.text, file.Text):
		p.text = cmp.Or(p.text, file.Text)
	default:
		p.notice = fmt.Sprintf("The plan file differs from this text, which Claude sent. Approving replaces %s with this text.", file.Name)
	}
	return nil
}

func claudeFile(p plan) (file text.File, found bool) {
	file, err := text.ReadFile(p.input("planFilePath"))
	return file, err == nil
}

func sameText(a, b string) bool {
	return strings.TrimSpace(text.WithLineEnd(a, "\n")) == strings.TrimSpace(text.WithLineEnd(b, "\n"))
}

// approve leaves the plan out of the input where it can, since Claude Code presents
// one that is there as the person's edit. Without it, Claude Code reads the plan's
// file, so that file must hold the approved text at this very moment.
func (claude) approve(p plan, d decision) Answer {
	context := d.tell(p, approved)
	p.Input["plan"] = d.text
	file, found := claudeFile(p)
	switch {
	case !found:
	case !sameText(file.Text, p.text):
		// Claude Code is about to save the approved text over one that nobody has reviewed.
		kept := filepath.Join(p.dir, "unreviewed-"+text.Hash(file.Text)[:8]+".md")
		if err := p.keep(kept, file.Text); err != nil {
			return claude{}.handBack(fmt.Sprintf("redline: the plan file differs from the approved plan, and no copy of it could be kept: %v", err))
		}
		context += "\n\nThe plan file held another text, which was not approved. A copy of it is in " + kept
	case d.text == p.text:
		delete(p.Input, "plan")
	default:
		if err := store.Write(file.Name, &file, d.text); err != nil {
			context += fmt.Sprintf("\n\nThe plan file does not have these changes: %v", err)
		}
	}
	return claudeAnswer("allow", "Approved in redline", Answer{"updatedInput": p.Input, "additionalContext": context})
}

func (claude) refuse(reason string) Answer   { return claudeAnswer("deny", reason, Answer{}) }
func (claude) handBack(reason string) Answer { return claudeAnswer("ask", reason, Answer{}) }

func claudeAnswer(permission, reason string, output Answer) Answer {
	output["hookEventName"], output["permissionDecision"], output["permissionDecisionReason"] = "PreToolUse", permission, reason
	return Answer{"hookSpecificOutput": output}
}
