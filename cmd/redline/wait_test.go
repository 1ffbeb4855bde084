//go:build unix

package main

import (
	"encoding/json"
	"strings"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

func TestAHookOpensItsPlanInTheWaitingTerminal(t *testing.T) {
	t.Parallel()
	desk := newDesk(t).
		Write("shop/.redline.toml", `routes = ["legal"]`).
		Write("plan.md", "# Plan\n\nAdd a cache.\n\nDrop the tables.\n").
		Write("event", `{"cwd": "shop", "tool_name": "ExitPlanMode", "tool_input": {"plan": "# Plan\n\nAdd a cache.\n", "planFilePath": "plan.md"}}`)
	waiting := desk.Start("wait").Sees("waiting for an agent")
	desk.Start("wait").Sees("already running").Exits(2)
	waiting.Press("A", "enter") // too early to decide anything

	desk.Stdin, desk.Stdout = "event", "answer"
	hook := desk.Start("hook", "claude")
	waiting.Sees("Add a cache.", "The plan file differs").Press("S").Sees("back for revision?").Press("r").Sees("legal").Press("esc").NoLongerSees("legal").Press("S").Sees("back for revision?").Press("enter")
	hook.Exits(0)
	desk.Holds("answer", `"permissionDecision": "deny"`)

	hook = desk.Start("hook", "claude")
	waiting.Sees("The plan file differs")
	hook.Kill()
	waiting.Until("it waits a third time", func(screen string) bool { return strings.Count(screen, "waiting for an agent") == 3 })
	waiting.Press("q").Exits(0)
}

func TestAnAgentsFindingsAndRepliesAppearLive(t *testing.T) {
	t.Parallel()
	const plan = "# Plan\n\nAdd a cache.\n"
	desk := newDesk(t).Write("shop/plan.md", plan)
	waiting := desk.Start("wait").Sees("waiting for an agent")
	server := &sdk.CommandTransport{Command: desk.Command("redline", "mcp", "--project", "shop")}
	agent, err := sdk.NewClient(&sdk.Implementation{Name: "test"}, nil).Connect(t.Context(), server, nil)
	must(t, err)
	defer agent.Close()
	var answer struct {
		ID       string   `json:"review_id"`
		Findings []string `json:"finding_ids"`
		Status   string   `json:"status"`
	}
	call := func(tool, args string) {
		result, err := agent.CallTool(t.Context(), &sdk.CallToolParams{Name: tool, Arguments: json.RawMessage(args)})
		must(t, err)
		if said := result.Content[0].(*sdk.TextContent).Text; result.IsError || json.Unmarshal([]byte(said), &answer) != nil {
			t.Fatal(said)
		}
	}

	call("open_review", `{"files": ["plan.md"]}`)
	waiting.Sees("Add a cache.")
	id := `{"review_id": "` + answer.ID + `"`
	call("add_to_review", id+`, "findings": [{"text": "Say which kind.", "edits": [{"old": "a cache", "new": "a page cache"}]}]}`)
	waiting.Sees("Say which kind.")
	call("add_to_review", id+`, "replies": [{"finding": "`+answer.Findings[0]+`", "text": "It is the cheapest."}]}`)
	waiting.Sees("It is the cheapest.")
	if desk.Read("shop/plan.md") != plan {
		t.Error("the draft was written before the person decided")
	}

	waiting.Press("a", "A").Sees("Approve plan.md?").Press("enter")
	call("wait_for_decision", id+"}")
	if answer.Status != "approved" {
		t.Errorf("the status is %q", answer.Status)
	}
	desk.Holds("shop/plan.md", "Add a page cache.")
}
