package agent

import (
	"errors"
	"fmt"
	"strings"

	"redline/core/agent"
	"redline/core/doc/text"
	"redline/core/review"
	"redline/core/session/assist"
	"redline/core/sys/config"
	"redline/tui/ui/dialog"
	"redline/tui/ui/draw"
	"redline/tui/ui/intent"
)

// Options is who is asked, and what goes with the draft.
type Options struct {
	agent.Selection
	Context []text.File
}

// Caller makes a review's calls, to the agents that the person has chosen.
type Caller struct {
	*assist.Assistant
	*Options
	Config config.Config

	then func(*assist.Call) intent.Intent // takes the result of the call that is out
}

// AskThen starts a call whose result is for another part of the screen.
func (c *Caller) AskThen(agents []agent.Agent, q assist.Question, then func(*assist.Call) intent.Intent) intent.Intent {
	if err := c.Ask(agents, q); err != nil {
		return intent.Refuse{Err: err}
	}
	c.then = then
	return Watch(c.Call, Ended{})
}

// Choose goes on with the agents to ask, after letting the person pick one if none is set up.
func (c *Caller) Choose(kit draw.Kit, mode review.Mode, then func([]agent.Agent) intent.Intent) intent.Intent {
	agents, err := c.agents(mode)
	if errors.Is(err, agent.ErrNone) && len(agent.Available(c.Config)) > 0 {
		return intent.All{
			c.pick(kit, "No agent is set up. Use one of these for now?", func() intent.Intent { return c.Choose(kit, mode, then) }),
			intent.Say("To skip this, give --agent NAME or --agent-command 'CMD', or set default under [agent] in " + c.Config.UserFile + "."),
		}
	} else if err != nil {
		return intent.Refuse{Err: err}
	}
	return then(agents)
}

func (c *Caller) agents(mode review.Mode) ([]agent.Agent, error) {
	if mode == review.Critique {
		return c.Critics(c.Config)
	}
	one, err := c.One(c.Config)
	return []agent.Agent{one}, err
}

// Change lets the person pick another agent for the rest of this sitting.
func (c *Caller) Change(kit draw.Kit) intent.Intent {
	if len(agent.Available(c.Config)) == 0 {
		return intent.Refusef("there is no other agent; install one, or add one under [agents] in %s", c.Config.UserFile)
	}
	return c.pick(kit, "Which agent?", func() intent.Intent { return intent.Say("From now on, " + c.Names[0] + " is asked.") })
}

func (c *Caller) pick(kit draw.Kit, title string, then func() intent.Intent) intent.Intent {
	use := func(name string) intent.Intent {
		if _, err := agent.Choose(c.Config, name); err != nil {
			return intent.Refuse{Err: err}
		}
		c.Selection = agent.Selection{Names: []string{name}}
		return then()
	}
	menu := dialog.Menu{Title: title}
	for _, name := range agent.Available(c.Config) {
		menu.Choices = append(menu.Choices, dialog.Choice{Label: name, Pick: func() intent.Intent {
			if _, err := agent.Choose(c.Config, name); err == nil {
				return use(name)
			}
			return dialog.Prompt{Title: "Which model of " + name + "?", Verb: "use", Submit: func(model string) intent.Intent {
				return use(name + ":" + strings.TrimSpace(model))
			}}.Open(kit)
		}})
	}
	return menu.Open(kit)
}

// Budget says what is spent or left. An unknown cost is never passed off as none.
func (c *Caller) Budget(r *review.Review) string {
	spent := r.Spending()
	words := fmt.Sprintf("$%.2f spent", spent.CostUSD)
	if budget := c.Config.Agent.BudgetUSD; budget != nil {
		words = fmt.Sprintf("$%.2f of $%.2f left", max(0, *budget-spent.CostUSD), *budget)
	}
	if spent.Unpriced > 0 {
		words += ", " + text.Count(spent.Unpriced, "call") + " of unknown cost"
	}
	return words
}

// Spending is the budget, with how many revisions may still be asked for.
func (c *Caller) Spending(r *review.Review) string {
	left := max(0, r.Policy.MaxRevisions-r.Spending().Revisions)
	return c.Budget(r) + " · " + text.Count(left, "revision") + " left"
}
