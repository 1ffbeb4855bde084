// Package hook reviews a coding agent's plan from inside that agent's hook: it
// reads the event, opens the screen through a terminal multiplexer, and answers
// in the agent's protocol. Only a person's decision ever becomes an approval.
package hook

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"

	"redline/core/doc/text"
	"redline/core/output/report"
	"redline/core/session/store"
)

// Hook is redline as the hook of one agent.
type Hook struct {
	Agent      string // one of Agents
	Executable string // redline itself
	StateDir   string // as --state-dir gave it
}

// Answer is what to print for the agent, as JSON.
type Answer map[string]any

// event is what any of the agents sends.
type event struct {
	Session        string         `json:"session_id"`
	Folder         string         `json:"cwd"`
	Tool           string         `json:"tool_name"`
	Input          map[string]any `json:"tool_input"`
	PermissionMode string         `json:"permission_mode"`
	LastMessage    string         `json:"last_assistant_message"`
}

func (e event) input(key string) string {
	value, _ := e.Input[key].(string)
	return value
}

// plan is one round of an agent's plan.
type plan struct {
	event
	text   string
	source *text.File // the agent's own file of it, if there is one
	dir    string     // ours, the same in every round
}

func (p plan) path() string { return filepath.Join(p.dir, "plan.md") }

// errNotAPlan is an event that is none of our business.
var errNotAPlan = errors.New("not a plan")

// Answer reviews the plan of an event. There is always an answer to print: with
// an error, which says why, it hands the question back to the agent's own prompt.
func (h Hook) Answer(ctx context.Context, stdin io.Reader) (answer Answer, err error) {
	agent := protocolOf(h.Agent)
	defer func() {
		// A panic would exit with 2, which the agents take for a refusal.
		if crash := recover(); crash != nil {
			err = fmt.Errorf("it crashed: %v", crash)
		}
		if errors.Is(err, errNotAPlan) {
			answer, err = Answer{}, nil
		} else if err != nil {
			err = fmt.Errorf("the plan was not reviewed: %w", err)
			answer = agent.handBack("redline: " + err.Error())
		}
	}()
	p, err := h.receive(agent, stdin)
	if err != nil {
		return nil, err
	}
	d, err := h.review(ctx, p)
	if err != nil {
		return nil, err
	}
	switch d.Kind {
	case report.Approved:
		return agent.approve(p, d), nil
	case report.SentBack:
		return agent.refuse(d.tell(p, "The person reviewed the plan and sent it back. Revise it, then present it again.")), nil
	case report.Rejected:
		return agent.refuse(d.tell(p, "The person rejected the plan. Do not carry it out; ask them what they want instead.")), nil
	}
	return nil, errUndecided
}

func (h Hook) receive(agent protocol, stdin io.Reader) (p plan, err error) {
	sent, err := text.Read("the event", stdin)
	if err != nil {
		return p, err
	}
	decoder := json.NewDecoder(strings.NewReader(sent.Text))
	decoder.UseNumber() // the tool's input goes back as it came
	if err := decoder.Decode(&p.event); err != nil {
		return p, fmt.Errorf("standard input is not the JSON event of %s: %w", h.Agent, err)
	}
	state, err := store.Dir(h.StateDir)
	if err != nil {
		return p, err
	}
	// The key is not the title, which may change from round to round.
	key := cmp.Or(p.Session, p.Folder+"\x00"+p.input("planFilePath")+p.input("plan_filename"))
	p.dir = filepath.Join(state, "plans", h.Agent+"-"+text.Hash(key)[:16])
	if err = agent.read(&p); err == nil && strings.TrimSpace(p.text) == "" {
		err = errors.New("the event holds no plan")
	}
	return p, err
}

// decision is the screen's result, and the plan as the screen left it.
type decision struct {
	Kind     string `json:"kind"`
	Feedback string `json:"feedback"`
	text     string
}

var errUndecided = errors.New("the screen closed without a decision")

func (h Hook) review(ctx context.Context, p plan) (d decision, err error) {
	launchers, err := findLaunchers()
	if err != nil {
		return d, err
	}
	if err := os.MkdirAll(p.dir, 0o700); err != nil {
		return d, err
	}
	open := flock.New(filepath.Join(p.dir, "lock"))
	if ours, err := open.TryLock(); !ours {
		return d, cmp.Or(err, errors.New("another plan of this session is open; decide on that one first"))
	}
	defer open.Close()
	if err := store.WriteFile(p.path(), []byte(p.text)); err != nil {
		return d, err
	}
	// A new folder each round, so that an earlier result can never answer this one.
	dir, err := os.MkdirTemp(p.dir, "round-")
	if err != nil {
		return d, err
	}
	defer os.RemoveAll(dir)
	r := round(dir)
	state := filepath.Dir(filepath.Dir(p.dir))
	err = r.show(ctx, launchers, job{Args: []string{h.Executable, p.path(), "--result", r.result(), "--state-dir", state}, Dir: p.Folder})
	if err != nil {
		return d, err
	}
	if result, err := os.ReadFile(r.result()); err != nil || json.Unmarshal(result, &d) != nil {
		return d, r.explain(errUndecided)
	}
	reviewed, err := text.ReadFile(p.path())
	d.text, d.Feedback = reviewed.Text, strings.TrimSpace(d.Feedback)
	return d, err
}

// tell words a decision for the agent, with the edits that the person made.
func (d decision) tell(p plan, opening string) string {
	parts := []string{opening}
	if d.Feedback != "" {
		parts = append(parts, d.Feedback)
	}
	if patch := text.Unified("plan.md", p.text, d.text); patch != "" && d.Kind != report.Rejected {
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
