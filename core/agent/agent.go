// Package agent takes stateless turns with an outside model, through a command
// or Ollama's API: a request goes out whole, and the answer comes back as fixes,
// advice or a critique. Every call passes through a Meter. An agent only ever
// proposes; what may be accepted is for core/review to say.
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

// Agent is a command that takes a prompt and prints an answer, or a model that Ollama serves.
type Agent struct {
	Name    string // for the box that asks, and for the record
	Role    string // what it concentrates on as a critic, in the person's words
	Args    []string
	Timeout time.Duration

	policy      string // written to policyFile in its scratch folder
	ollamaModel string // asked through the API, in place of Args
}

const policyFile = "deny.toml"

// preset is a known program with its tools off, or read-only where they cannot be.
type preset struct {
	name      string
	command   string // empty for Ollama, whose command would silently cut a long prompt
	modelFlag string
	policy    string
}

var presets = []preset{
	{name: "claude", modelFlag: "--model", command: `claude -p --safe-mode --tools "" --disallowedTools "mcp__*" --strict-mcp-config ` +
		`--no-session-persistence --output-format stream-json --verbose --include-partial-messages`},
	// The only folder that --skip-trust trusts is the empty scratch folder.
	{name: "gemini", modelFlag: "--model", command: "gemini --policy " + policyFile + " -e none --output-format json --skip-trust",
		policy: "[[rule]]\ntoolName = \"*\"\ndecision = \"deny\"\npriority = 999\n"},
	{name: "codex", modelFlag: "--model", command: "codex exec --sandbox read-only --skip-git-repo-check --ephemeral --color never --json -"},
	{name: "llm", modelFlag: "-m", command: "llm --no-log"},
	{name: "ollama"},
}

// Choose finds an agent by name: an entry of the user's own, or else a preset,
// as in "claude" or "ollama:qwen3". No name means the default. It never picks
// one that merely happens to be installed.
func Choose(c config.Config, name string) (Agent, error) {
	name = cmp.Or(name, c.Agent.Default)
	if name == "" {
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
	a := Agent{Name: name, Timeout: c.Agent.Timeout.Duration}
	err := presets[i].configure(&a, model)
	return a, err
}

func (p preset) configure(a *Agent, model string) error {
	if strings.HasPrefix(model, "-") || model == "" && p.command == "" {
		return fmt.Errorf("%s needs a model's name; write %s:MODEL", p.name, p.name)
	}
	if p.command == "" {
		a.ollamaModel = model
		return nil
	}
	args, err := process.Split(p.command)
	if model != "" {
		firstFlag := slices.IndexFunc(args, func(arg string) bool { return strings.HasPrefix(arg, "-") })
		args = slices.Insert(args, firstFlag, p.modelFlag, model)
	}
	a.Args, a.policy = args, p.policy
	return err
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
