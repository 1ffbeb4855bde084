// Package hook reviews a coding agent's plan from inside that agent's hook: it
// reads the event, has the screen opened, and answers in the agent's protocol,
// with a file for each agent. Only a person's decision ever becomes an approval.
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

	"redline/core/connect/launch"
	"redline/core/doc/text"
	"redline/core/output/report"
	"redline/core/session/store"
)

// Agents are the agents whose hooks are known.
var Agents = []string{"claude", "gemini", "codex", "copilot"}

// protocol is how one agent hands over a plan and takes an answer.
type protocol interface {
	read(p *plan) error
	approve(p plan, d decision) Answer
	refuse(reason string) Answer
	// handBack leaves the question to the agent's own prompt, and tells the person why.
	handBack(reason string) Answer
}

func protocolOf(agent string) protocol {
	return map[string]protocol{"claude": claude{}, "gemini": gemini{}, "codex": codex{}, "copilot": copilot{}}[agent]
}

// Hook is redline as the hook of one agent.
type Hook struct {
	launch.Program
	Agent string // one of Agents
}

// Answer is what to print for the agent, as JSON.
type Answer map[string]any

// event is what any of the agents sends.
type event struct {
	Session string         `json:"session_id"`
	Folder  string         `json:"cwd"`
	Tool    string         `json:"tool_name"`
	Input   map[string]any `json:"tool_input"`
	codexEvent
	copilotEvent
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
	notice string     // for the person, on opening
	dir    string     // ours, the same in every round
}

func (p *plan) path() string { return filepath.Join(p.dir, "plan.md") }

// readFile takes the plan from the agent's file.
func (p *plan) readFile(path string) error {
	file, err := text.ReadFile(path)
	p.source, p.text = &file, file.Text
	return err
}

// keep saves a file in the plan's folder.
func (p *plan) keep(path, content string) error {
	if err := os.MkdirAll(p.dir, 0o700); err != nil {
		return err
	}
	return store.WriteFile(path, []byte(content))
}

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
			answer = agent.handBack("redline: " + text.Visible(err.Error()))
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
	default:
		return agent.refuse(d.tell(p, "The person rejected the plan. Do not carry it out; ask them what they want instead.")), nil
	}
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
	p.Folder, err = filepath.Abs(p.Folder) // an agent that names none runs its hooks there
	if err != nil {
		return p, err
	}
	state, err := store.Dir(h.StateDir)
	if err != nil {
		return p, err
	}
	// The key is not the title, which may change from round to round.
	key := cmp.Or(p.Session, p.CopilotSession, p.Folder+"\x00"+p.input("planFilePath")+p.input("plan_filename"))
	p.dir = filepath.Join(state, "plans", h.Agent+"-"+text.Hash(key)[:16])
	if err := agent.read(&p); err != nil {
		return p, err
	}
	if strings.TrimSpace(p.text) == "" {
		return p, errors.New("the event holds no plan")
	}
	return p, nil
}

func (h Hook) review(ctx context.Context, p plan) (d decision, err error) {
	if _, err := h.Terminal(p.Folder); err != nil {
		return d, err // before a copy of the plan is left in the state folder
	}
	if err := os.MkdirAll(p.dir, 0o700); err != nil {
		return d, err
	}
	open := flock.New(filepath.Join(p.dir, "lock"))
	defer open.Close()
	if ours, err := open.TryLock(); !ours {
		return d, cmp.Or(err, errors.New("another plan of this session is open; decide on that one first"))
	}
	if err := p.keep(p.path(), p.text); err != nil {
		return d, err
	}
	screen, err := h.Open(ctx, launch.Request{Files: []string{p.path()}, Project: p.Folder, Notice: p.notice})
	if err != nil {
		return d, err
	}
	d.Decision, err = screen.Wait(ctx)
	if err != nil {
		return d, err
	}
	reviewed, err := text.ReadFile(p.path())
	d.text = reviewed.Text
	return d, err
}
