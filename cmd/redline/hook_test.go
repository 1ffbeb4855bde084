//go:build unix

package main

import (
	"os/exec"
	"testing"
)

func TestAPlanGoesThroughItsRoundsUnderTmux(t *testing.T) {
	t.Parallel()
	if _, err := exec.LookPath("tmux"); err != nil {
		t.Skip("tmux is not installed")
	}
	const revised = "# Better plan\n\nAdd a small cache.\n"
	desk := newDesk(t).
		Write("event", `{"session_id": "s", "tool_name": "exit_plan_mode", "tool_input": {"plan_filename": "plan.md"}}`).
		Write("plan.md", "# Plan\n\nAdd a cache.\n").
		Write("agent.sh", `for n in 1 2 3; do GEMINI_PLANS_DIR=. redline hook gemini <event >answer; echo "answered $n"; read -r _; done`)
	// The socket's path is relative, since a full one may be too long.
	t.Cleanup(func() {
		stop := exec.Command("tmux", "-S", "socket", "kill-server")
		stop.Dir = desk.Dir
		_ = stop.Run() // it may have ended already
	})
	term := desk.StartProgram("tmux", "-S", "socket", "-f", "/dev/null", "new-session", "sh", "agent.sh")

	term.Sees("Add a cache.").Press("S").Sees("back for revision?").Press("enter").Sees("answered 1")
	desk.Holds("answer", `"decision": "deny"`, "sent it back").Write("plan.md", revised)

	term.Press("enter").Sees("round 2").Press("ctrl+b", "&").Sees("kill-window").Press("y").Sees("answered 2")
	desk.Holds("answer", `"systemMessage"`, "without a decision")

	term.Press("enter").Sees("round 2").Press("A").Sees("Approve plan.md?").Press("enter").Sees("answered 3")
	desk.Holds("answer", `"decision": "allow"`)
	if got := desk.Read("plan.md"); got != revised {
		t.Errorf("an approval without edits or notes left the plan as %q", got)
	}
}
