package agent

import (
	"fmt"
	"slices"
	"strings"

	"redline/core/doc/text"
	"redline/core/sys/config"
)

// Selection is what the person asked for on the command line.
type Selection struct {
	Names, Commands []string
	Roles           []string // for the critics in order, those named before the commands
}

// IsEmpty reports whether the command line names no agent.
func (s Selection) IsEmpty() bool { return len(s.Names)+len(s.Commands) == 0 }

// One is the agent for fixes and advice: the first one selected, or the default.
func (s Selection) One(c config.Config) (Agent, error) {
	c.Agent.Critics, c.Agent.Roles, s.Roles = nil, nil, nil
	agents, err := s.Critics(c)
	if err != nil {
		return Agent{}, err
	}
	return agents[0], nil
}

// Critics is the agents for a critique: those selected, or else the critics of
// the settings, or else the default. Their names are all different.
func (s Selection) Critics(c config.Config) ([]Agent, error) {
	if s.IsEmpty() {
		s.Names = c.Agent.Critics
		if len(s.Roles) == 0 {
			s.Roles = c.Agent.Roles
		}
	}
	if s.IsEmpty() {
		s.Names = []string{""}
	}
	var agents []Agent
	for i, word := range slices.Concat(s.Names, s.Commands) {
		choose := Choose
		if i >= len(s.Names) {
			choose = FromCommand
		}
		a, err := choose(c, word)
		if err != nil {
			return nil, err
		}
		agents = append(agents, a)
	}
	agents, err := withRoles(agents, s.Roles)
	if err != nil {
		return nil, err
	}
	if len(agents) > config.MaxCritics {
		return nil, fmt.Errorf("%d agents are more than the limit of %d; leave some out", len(agents), config.MaxCritics)
	}
	seen := map[string]int{}
	for i, a := range agents {
		seen[a.Name]++
		if seen[a.Name] > 1 {
			agents[i].Name = fmt.Sprintf("%s-%d", a.Name, seen[a.Name])
		}
	}
	return agents, nil
}

// withRoles gives out the roles in order. A lone agent is asked once in each role.
func withRoles(agents []Agent, roles []string) ([]Agent, error) {
	if len(agents) == 1 {
		agents = slices.Repeat(agents, max(1, len(roles)))
	}
	if len(roles) > len(agents) {
		return nil, fmt.Errorf("there are %s for %s; give each critic one role at most", text.Count(len(roles), "role"), text.Count(len(agents), "critic"))
	}
	for i, role := range roles {
		agents[i].Role = strings.TrimSpace(role)
	}
	return agents, nil
}
