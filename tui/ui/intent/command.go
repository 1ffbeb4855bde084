package intent

import (
	"slices"

	"redline/tui/ui/keys"
)

// Command is what an action does in one part of the screen, as things stand. One
// list of them feeds the dispatch of keys, the footer and the list of actions.
type Command struct {
	Action keys.Action
	Run    func() Intent
	// Unavailable is why it cannot be run now, or "".
	Unavailable string
	// Label puts it in the footer, in the order of the list.
	Label string
}

// On makes a command.
func On(action keys.Action, run func() Intent) Command { return Command{Action: action, Run: run} }

// Unless makes the command unavailable if something holds and nothing else has yet.
func (c Command) Unless(holds bool, why string) Command {
	if holds && c.Unavailable == "" {
		c.Unavailable = why
	}
	return c
}

// Shown puts the command in the footer if something holds.
func (c Command) Shown(holds bool, label string) Command {
	if holds && c.Label == "" {
		c.Label = label
	}
	return c
}

// Pointer puts an action in the footer that another part of the screen runs.
func Pointer(action keys.Action, holds bool, label string) Command {
	return Command{Action: action}.Shown(holds, label)
}

// Refusing makes some actions unavailable for one reason.
func Refusing(why string, actions ...keys.Action) []Command {
	commands := make([]Command, len(actions))
	for n, action := range actions {
		commands[n] = Command{Action: action, Unavailable: why}
	}
	return commands
}

// Find gives the first command that answers an action.
func Find(commands []Command, action keys.Action) (Command, bool) {
	n := slices.IndexFunc(commands, func(c Command) bool { return c.Action == action && (c.Run != nil || c.Unavailable != "") })
	if n < 0 {
		return Command{}, false
	}
	return commands[n], true
}

// Answer runs the command, or says why it cannot be run.
func (c Command) Answer() Intent {
	if c.Unavailable != "" {
		return Refusef("%s", c.Unavailable)
	}
	if answer := c.Run(); answer != nil {
		return answer
	}
	return Handled{}
}

// Hints gives the footer's entries for some commands.
func Hints(bindings *keys.Map, commands []Command) (hints []keys.Hint) {
	for _, c := range commands {
		if c.Label != "" && c.Unavailable == "" {
			hints = append(hints, bindings.Hint(c.Action, c.Label))
		}
	}
	return hints
}
