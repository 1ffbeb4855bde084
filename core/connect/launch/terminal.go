package launch

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"

	"redline/core/session/store"
	"redline/core/sys/config"
	"redline/core/sys/process"
)

// terminal is one way to get a terminal.
type terminal struct {
	name    string
	command []string // runs the words that are put after it; none for redline wait
}

// multiplexers are in order from the innermost: tmux may well run inside kitty.
var multiplexers = []struct{ variable, command string }{
	{"TMUX", "tmux new-window -a -n redline --"}, // a popup would die with its client
	{"ZELLIJ", "zellij run --floating --width 100% --height 100% -x 0 -y 0 --close-on-exit --name redline --"},
	{"KITTY_LISTEN_ON", "kitty @ launch --type=overlay --match window_id:$KITTY_WINDOW_ID --cwd=current"},
	{"WEZTERM_PANE", "wezterm cli split-pane --bottom --percent 90 --"},
}

// screenVariables are the agent's variables that the screen is given.
var screenVariables = []string{"PATH", "XDG_CONFIG_HOME", "VISUAL", "EDITOR", "NO_COLOR"}

// Variables names all that Open reads from the environment, itself or through a
// launcher, for an agent that passes on only the variables that it is told to.
func Variables() []string {
	names := []string{
		"TMUX_PANE", "ZELLIJ_SESSION_NAME", "ZELLIJ_PANE_ID", "ZELLIJ_SOCKET_DIR", "KITTY_WINDOW_ID", "WEZTERM_UNIX_SOCKET",
		"XDG_STATE_HOME", "XDG_RUNTIME_DIR", "DISPLAY", "WAYLAND_DISPLAY", "XAUTHORITY", "DBUS_SESSION_BUS_ADDRESS",
	}
	for _, m := range multiplexers {
		names = append(names, m.variable)
	}
	return slices.Sorted(slices.Values(append(names, screenVariables...)))
}

// startTime is how long a terminal may take to open the screen.
var startTime = 20 * time.Second

var (
	errNoTerminal = errors.New("there is no terminal to open it in; run redline wait in a second terminal, " +
		"run the agent inside tmux, zellij, wezterm or kitty with remote control, or set launcher in redline's config file")
	errRefused = errors.New("could not open it")
)

// Terminal says where a review of a project would open now, or why it could not.
func (p Program) Terminal(project string) (string, error) {
	state, err := store.Dir(p.StateDir)
	if err != nil {
		return "", err
	}
	found, err := findTerminals(state, project)
	if err != nil {
		return "", err
	}
	var failures error
	for _, t := range found {
		if t.command == nil {
			return t.name, nil
		}
		_, err := exec.LookPath(t.command[0])
		if err == nil {
			return t.name, nil
		}
		failures = errors.Join(failures, fmt.Errorf("%s %w", t.command[0], process.ErrNotFound))
	}
	return "", failures
}

// findTerminals puts what the person asked for ahead of what happens to be there.
func findTerminals(state, project string) ([]terminal, error) {
	settings, err := config.Load(project)
	if err != nil {
		return nil, err
	}
	if isHeld(waiterLock(screens(state))) {
		return []terminal{{name: "the terminal of redline wait"}}, nil
	}
	if settings.Launcher != "" {
		command, err := process.Split(settings.Launcher)
		return []terminal{{name: "the launcher's terminal", command: command}}, err
	}
	var found []terminal
	for _, m := range multiplexers {
		if os.Getenv(m.variable) == "" {
			continue
		}
		command := strings.Fields(m.command)
		for i, word := range command {
			command[i] = os.ExpandEnv(word)
		}
		found = append(found, terminal{name: command[0], command: command})
	}
	if found == nil {
		return nil, errNoTerminal
	}
	return found, nil
}

// open returns once the round's screen has started, or is in line for redline wait.
// Some commands return at once and others last as long as their window, so this
// watches the round and not the command. For the same reason it does not use
// process.Run, which would end the window along with the command.
func (t terminal) open(ctx context.Context, executable string, r round) error {
	if t.command == nil {
		return os.WriteFile(r.offer(), nil, 0o600)
	}
	log, err := os.Create(r.launcherLog())
	if err != nil {
		return err
	}
	defer log.Close()
	cmd := exec.Command(t.command[0], slices.Concat(t.command[1:], []string{executable, "hook", AttendCommand, string(r)})...)
	cmd.Stderr = log
	if err := cmd.Start(); err != nil {
		return fmt.Errorf("%s %w: %w", t.command[0], errRefused, err)
	}
	ended := make(chan error, 1)
	go func() { ended <- cmd.Wait() }()
	late := time.After(startTime)
	for !r.hasStarted() {
		select {
		case err := <-ended:
			if err != nil && !r.hasStarted() {
				return withLastWords(fmt.Errorf("%s %w (%w)", t.command[0], errRefused, err), r.launcherLog())
			}
		case <-late:
			_ = cmd.Process.Kill() // it may have ended
			return fmt.Errorf("%s did not open the screen within %v", t.command[0], startTime)
		case <-ctx.Done():
			_ = cmd.Process.Kill()
			return ctx.Err()
		case <-time.After(pollTime):
		}
	}
	return nil
}
