package hook

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"redline/core/sys/process"
)

// launcher opens a command in a new terminal. A hook has none of its own.
type launcher struct{ variable, command string }

// launchers are in order from the innermost: tmux may well run inside kitty.
var launchers = []launcher{
	{"TMUX", "tmux new-window -a -n redline --"}, // a popup would die with its client
	{"ZELLIJ", "zellij run --floating --close-on-exit --"},
	{"KITTY_LISTEN_ON", "kitty @ launch --type=overlay --cwd=current"},
	{"WEZTERM_PANE", "wezterm cli split-pane --bottom --percent 90 --"},
}

// startTime is how long a multiplexer may take to open the screen.
var startTime = 20 * time.Second

func findLaunchers() ([]launcher, error) {
	found := slices.DeleteFunc(slices.Clone(launchers), func(l launcher) bool { return os.Getenv(l.variable) == "" })
	if len(found) == 0 {
		return nil, errors.New("there is no terminal to open it in; run the agent inside tmux, zellij, wezterm, or kitty with remote control")
	}
	return found, nil
}

// launch tries each in turn, since a variable can outlive its multiplexer.
func launch(ctx context.Context, found []launcher, args ...string) error {
	var failures error
	for _, l := range found {
		result, err := process.Run(ctx, process.Command{Args: append(strings.Fields(l.command), args...), Timeout: startTime})
		if err == nil {
			return nil
		}
		if said := strings.TrimSpace(result.Stderr); said != "" {
			err = fmt.Errorf("%w: %s", err, said)
		}
		failures = errors.Join(failures, err)
	}
	return failures
}
