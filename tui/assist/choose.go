package assist

import (
	"errors"
	"strings"

	"redline/core/agent"
	"redline/core/review"
	"redline/core/sys/config"
	"redline/tui/ui/dialog"
	"redline/tui/ui/draw"
	"redline/tui/ui/intent"
)

// Choose goes on with the agents to ask, after letting the person pick one if none is set up.
func (o *Options) Choose(kit draw.Kit, settings config.Config, mode review.Mode, then func([]agent.Agent) intent.Intent) intent.Intent {
	agents, err := o.agents(settings, mode)
	if errors.Is(err, agent.ErrNone) {
		return o.offer(kit, settings, err, func() intent.Intent { return o.Choose(kit, settings, mode, then) })
	} else if err != nil {
		return intent.Refuse{Err: err}
	}
	return then(agents)
}

func (o *Options) agents(settings config.Config, mode review.Mode) ([]agent.Agent, error) {
	if mode == review.Critique {
		return o.Critics(settings)
	}
	one, err := o.One(settings)
	return []agent.Agent{one}, err
}

// offer says how to set an agent up, and lets the person pick one for this review.
func (o *Options) offer(kit draw.Kit, settings config.Config, how error, again func() intent.Intent) intent.Intent {
	use := func(name string) intent.Intent {
		if _, err := agent.Choose(settings, name); err != nil {
			return intent.Refuse{Err: err}
		}
		o.Names = []string{name}
		return again()
	}
	menu := dialog.Menu{Title: "No agent is set up. Use one of these for now?"}
	for _, name := range agent.Available(settings) {
		menu.Choices = append(menu.Choices, dialog.Choice{Label: name, Pick: func() intent.Intent {
			if _, err := agent.Choose(settings, name); err == nil {
				return use(name)
			}
			return dialog.Prompt{Title: "Which model of " + name + "?", Verb: "use", Submit: func(model string) intent.Intent {
				return use(name + ":" + strings.TrimSpace(model))
			}}.Open(kit)
		}})
	}
	if len(menu.Choices) == 0 {
		return intent.Refuse{Err: how}
	}
	return intent.All{menu.Open(kit), intent.Say("To skip this, give --agent NAME or --agent-command 'CMD', or set default under [agent] in " + settings.UserFile + ".")}
}
