package setup

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"redline/core/connect/launch"
	"redline/core/sys/process"
)

// Connection is redline's place in the settings of one agent.
type Connection struct {
	launch.Program
	Agent string // one of hook.Agents
}

// patience is the agent's time limit for the hook: a long weekend.
const patience = 4 * 24 * time.Hour

// layout is where an agent keeps its settings, and what redline puts there.
type layout struct {
	home   string // "" if it cannot be found
	hook   hookEntry
	server part
	step   string // what is left to the person
}

func (l layout) parts() []part {
	return []part{l.hook, l.server, skillFile(filepath.Join(l.home, "skills", "redline", "SKILL.md"))}
}

func (c Connection) layout() layout {
	user, _ := os.UserHomeDir() // a plan checks that the folder is absolute
	command := process.Join(c.command("hook", c.Agent))
	seconds := int64(patience / time.Second)
	hook := hookEntry{agent: c.Agent, program: c.Executable, commandKey: "command"}
	server := serverEntry{value: serverValue{Command: c.Executable, Args: c.command("mcp")[1:]}}
	var l layout
	switch c.Agent {
	case "claude":
		l.home = cmp.Or(os.Getenv("CLAUDE_CONFIG_DIR"), filepath.Join(user, ".claude"))
		hook.file, hook.event = filepath.Join(l.home, "settings.json"), "PreToolUse"
		hook.value = hookGroup{Matcher: "ExitPlanMode", Hooks: []hookCommand{{"command", command, seconds}}}
		server.file = filepath.Join(cmp.Or(os.Getenv("CLAUDE_CONFIG_DIR"), user), ".claude.json")
		l.server, l.step = server, "restart Claude Code; its plans then open in redline, and /redline opens a file or its last reply"
	case "gemini":
		l.home = filepath.Join(cmp.Or(os.Getenv("GEMINI_CLI_HOME"), user), ".gemini")
		hook.file, hook.event = filepath.Join(l.home, "settings.json"), "BeforeTool"
		hook.value = hookGroup{Matcher: "exit_plan_mode", Hooks: []hookCommand{{"command", command, patience.Milliseconds()}}}
		server.file = hook.file
		l.server, l.step = server, "restart Gemini CLI; after you approve a plan in redline, confirm it in Gemini's own dialog too"
	case "codex":
		l.home = cmp.Or(os.Getenv("CODEX_HOME"), filepath.Join(user, ".codex"))
		hook.file, hook.event = filepath.Join(l.home, "hooks.json"), "Stop"
		hook.value = hookGroup{Hooks: []hookCommand{{"command", command, seconds}}}
		l.server = serverTable{file: filepath.Join(l.home, "config.toml"), value: server.value}
		l.step = "restart Codex, type /hooks and trust redline's hook; until then Codex skips it"
	default:
		l.home = cmp.Or(os.Getenv("COPILOT_HOME"), filepath.Join(user, ".copilot"))
		hook.file, hook.event = filepath.Join(l.home, "hooks", "redline.json"), "preToolUse"
		// Copilot runs this for every tool and takes any failure for a refusal, so a missing redline would stop all its work.
		hook.value = copilotCommand{"command", command + orSucceed, seconds}
		hook.commandKey, hook.version = "bash", 1
		server.file, server.value.Type, server.value.Tools = filepath.Join(l.home, "mcp-config.json"), "local", []string{"*"}
		l.server, l.step = server, "restart Copilot CLI"
	}
	l.hook = hook
	return l
}

const orSucceed = " || true"

func (c Connection) command(args ...string) []string {
	command := slices.Concat([]string{c.Executable}, args)
	if c.StateDir != "" {
		command = append(command, "--state-dir", c.StateDir)
	}
	return command
}

// HookSettings is what registers the hook alone, and the file to paste it in.
func (c Connection) HookSettings() (settings map[string]any, file string) {
	hook := c.layout().hook
	settings = map[string]any{"hooks": map[string]any{hook.event: []any{hook.value}}}
	if hook.version != 0 {
		settings["version"] = hook.version
	}
	home, err := os.UserHomeDir()
	if rest, ok := strings.CutPrefix(hook.file, home+string(filepath.Separator)); ok && err == nil {
		return settings, "~/" + filepath.ToSlash(rest)
	}
	return settings, hook.file
}

// These are structs, and not maps, to keep the order of keys in the makers' own examples.
type (
	hookGroup struct {
		Matcher string        `json:"matcher,omitempty"`
		Hooks   []hookCommand `json:"hooks"`
	}
	hookCommand struct {
		Type    string `json:"type"`
		Command string `json:"command"`
		Timeout int64  `json:"timeout"`
	}
	copilotCommand struct {
		Type    string `json:"type"`
		Bash    string `json:"bash"`
		Timeout int64  `json:"timeoutSec"`
	}
	serverValue struct {
		Type    string   `json:"type,omitempty"`
		Command string   `json:"command"`
		Args    []string `json:"args"`
		Tools   []string `json:"tools,omitempty"`
	}
)
