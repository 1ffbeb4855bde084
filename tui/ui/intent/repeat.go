package intent

import (
	"context"

	tea "charm.land/bubbletea/v2"
)

// Repeat runs a watcher beside the screen until ctx ends, and sends a message each time that it signals.
func Repeat(ctx context.Context, msg tea.Msg, watch func(signal func())) tea.Cmd {
	signals := make(chan struct{}, 1)
	var next tea.Cmd
	next = func() tea.Msg {
		select {
		case <-signals:
			return All{tea.Cmd(func() tea.Msg { return msg }), next}
		case <-ctx.Done():
			return nil
		}
	}
	return func() tea.Msg {
		go watch(func() {
			select {
			case signals <- struct{}{}:
			default: // one is waiting already
			}
		})
		return next()
	}
}
