package setup

import (
	"fmt"
	"strings"
	"text/tabwriter"

	"redline/core/connect/hook"
	"redline/core/connect/launch"
	"redline/core/doc/text"
)

// Report is what is installed and connected, and where a review would open.
type Report struct {
	Agents   []AgentReport `json:"agents"`
	CanOpen  bool          `json:"can_open"`
	Terminal string        `json:"terminal"` // where, or why not
}

// AgentReport is the state of one agent.
type AgentReport struct {
	Name      string   `json:"name"`
	Installed bool     `json:"installed"` // it is on PATH
	Connected bool     `json:"connected"`
	Has       []string `json:"has"`     // of hook, MCP server and skill
	Lacks     []string `json:"lacks"`   // also one that names a redline that is gone
	Problem   string   `json:"problem"` // why its settings cannot be read
}

// Survey looks at every agent. It runs and writes nothing.
func Survey(self launch.Program) Report {
	var r Report
	for _, agent := range hook.Agents {
		r.Agents = append(r.Agents, Connection{Program: self, Agent: agent}.report())
	}
	terminal, err := self.Terminal(".")
	r.Terminal, r.CanOpen = terminal, err == nil
	if err != nil {
		r.Terminal = err.Error()
	}
	return r
}

func (c Connection) report() AgentReport {
	r := AgentReport{Name: c.Agent, Installed: canRun(c.Agent), Has: []string{}, Lacks: []string{}}
	for _, each := range c.layout().parts() {
		var p Plan
		err := p.take(each)
		if err != nil {
			r.Problem = err.Error()
		}
		if err == nil && p.changes[0].new == p.changes[0].oldText() {
			r.Has = append(r.Has, each.name())
		} else {
			r.Lacks = append(r.Lacks, each.name())
		}
	}
	r.Connected = len(r.Lacks) == 0
	return r
}

func (r Report) String() string {
	var out strings.Builder
	table := tabwriter.NewWriter(&out, 0, 0, 2, ' ', 0)
	for _, agent := range r.Agents {
		installed := "not on PATH"
		if agent.Installed {
			installed = "installed"
		}
		fmt.Fprintf(table, "%s\t%s\t%s\n", agent.Name, installed, text.VisibleLine(agent.state()))
	}
	_ = table.Flush() // a string cannot fail
	if r.CanOpen {
		return out.String() + "\nFrom here, a review would open in " + r.Terminal + ".\n"
	}
	return out.String() + "\nFrom here, a review could not open: " + r.Terminal + ".\n"
}

func (r AgentReport) state() string {
	switch {
	case r.Problem != "":
		return r.Problem
	case r.Connected:
		return "connected"
	case len(r.Has) > 0:
		return fmt.Sprintf("lacks the %s; run redline setup %s", strings.Join(r.Lacks, " and the "), r.Name)
	case r.Installed:
		return "not connected; run redline setup " + r.Name
	}
	return "not connected"
}
