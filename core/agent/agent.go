// Package agent takes one stateless turn with an outside command: a request
// goes in on its standard input, and its answer comes back as a message and
// edits. It only ever proposes; what may be accepted is for core/review to say.
package agent

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"redline/core/sys/config"
	"redline/core/sys/process"
)

// ErrNone means that the person has not said who may get their text.
var ErrNone = errors.New("no agent is set up")

// Agent is a command that takes a prompt and prints an answer.
type Agent struct {
	Name    string // for the box that asks, and for the record
	Args    []string
	Timeout time.Duration
	policy  string // written to policyFile in its scratch folder
}

const (
	policyFile = "deny.toml"
	modelWord  = "MODEL"
)

// preset is a known program with its tools off, or read-only where they cannot be.
type preset struct {
	name, command string
	modelFlag     string // chooses a model, unless the command has modelWord
	policy        string
}

var presets = []preset{
	{name: "claude", modelFlag: "--model", command: `claude -p --tools "" --disallowedTools "mcp__*" --strict-mcp-config ` +
		`--no-session-persistence --output-format stream-json --verbose --include-partial-messages`},
	// The only folder that --skip-trust trusts is the empty scratch folder.
	{name: "gemini", modelFlag: "--model", command: "gemini --policy " + policyFile + " -e none --output-format json --skip-trust",
		policy: "[[rule]]\ntoolName = \"*\"\ndecision = \"deny\"\npriority = 999\n"},
	{name: "codex", modelFlag: "--model", command: "codex exec --sandbox read-only --skip-git-repo-check --ephemeral --color never -"},
	{name: "llm", modelFlag: "-m", command: "llm --no-log"},
	{name: "ollama", command: "ollama run " + modelWord + " --nowordwrap --hidethinking"},
}

// Choose finds an agent by name: an entry of the user's own, or else a preset,
// as in "claude" or "ollama:qwen3". No name means the default. It never picks
// one that merely happens to be installed.
func Choose(c config.Config, name string) (Agent, error) {
	if name = cmp.Or(name, c.Agent.Default); name == "" {
		return Agent{}, fmt.Errorf("%w; give --agent NAME or --agent-command 'CMD', or set default under [agent] in %s. %s",
			ErrNone, cmp.Or(c.UserFile, "your config.toml"), offer(c))
	}
	if entry, ok := c.Agents[name]; ok {
		args, err := process.Split(entry.Command)
		return Agent{Name: name, Args: args, Timeout: c.Agent.Timeout.Duration}, err
	}
	program, model, _ := strings.Cut(name, ":")
	i := slices.IndexFunc(presets, func(p preset) bool { return strings.EqualFold(p.name, program) })
	if i < 0 {
		return Agent{}, fmt.Errorf("there is no agent named %s. %s", name, offer(c))
	}
	args, err := presets[i].args(model)
	return Agent{Name: name, Args: args, Timeout: c.Agent.Timeout.Duration, policy: presets[i].policy}, err
}

func (p preset) args(model string) ([]string, error) {
	args, err := process.Split(p.command)
	switch at := slices.Index(args, modelWord); {
	case strings.HasPrefix(model, "-"), model == "" && at >= 0:
		return nil, fmt.Errorf("%s needs a model's name; write %s:%s", p.name, p.name, modelWord)
	case at >= 0:
		args[at] = model
	case model != "":
		args = slices.Insert(args, slices.IndexFunc(args, func(arg string) bool { return strings.HasPrefix(arg, "-") }), p.modelFlag, model)
	}
	return args, err
}

// FromCommand is the agent of a command that the person typed. It will run in a
// scratch folder, so a word that names a file here, as in "python3 ask.py", is
// made absolute.
func FromCommand(c config.Config, command string) (Agent, error) {
	args, err := process.Split(command)
	if err != nil {
		return Agent{}, err
	}
	name := filepath.Base(args[0])
	for i := 1; i < len(args); i++ {
		if info, err := os.Stat(args[i]); err == nil && !info.IsDir() && strings.ContainsAny(args[i], `./\`) {
			args[i], _ = filepath.Abs(args[i]) // Stat has just found the working folder
			if i == 1 {
				name = filepath.Base(args[i]) // the script says more than its interpreter
			}
		}
	}
	return Agent{Name: name, Args: args, Timeout: c.Agent.Timeout.Duration}, nil
}

// Selection is what the person asked for on the command line.
type Selection struct{ Names, Commands []string }

// IsEmpty reports whether the command line names no agent.
func (s Selection) IsEmpty() bool { return len(s.Names)+len(s.Commands) == 0 }

// One is the agent for fixes and advice: the first one selected, or the default.
func (s Selection) One(c config.Config) (Agent, error) {
	c.Agent.Critics = nil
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
		if s.Names = c.Agent.Critics; len(s.Names) == 0 {
			s.Names = []string{""}
		}
	}
	var agents []Agent
	seen := map[string]int{}
	for i, word := range slices.Concat(s.Names, s.Commands) {
		choose := Choose
		if i >= len(s.Names) {
			choose = FromCommand
		}
		a, err := choose(c, word)
		if err != nil {
			return nil, err
		}
		if seen[a.Name]++; seen[a.Name] > 1 {
			a.Name = fmt.Sprintf("%s-%d", a.Name, seen[a.Name])
		}
		agents = append(agents, a)
	}
	if len(agents) > config.MaxCritics {
		return nil, fmt.Errorf("%d agents are more than the limit of %d; leave some out", len(agents), config.MaxCritics)
	}
	return agents, nil
}

// Available names what can be offered: the user's own agents, then the presets on PATH.
func Available(c config.Config) []string {
	names := slices.Sorted(maps.Keys(c.Agents))
	for _, p := range presets {
		if _, err := exec.LookPath(p.name); err == nil && !slices.Contains(names, p.name) {
			names = append(names, p.name)
		}
	}
	return names
}

func offer(c config.Config) string {
	if names := Available(c); len(names) > 0 {
		return "Available here: " + strings.Join(names, ", ")
	}
	var names []string
	for _, p := range presets {
		names = append(names, p.name)
	}
	return "None of the presets is on PATH: " + strings.Join(names, ", ")
}
