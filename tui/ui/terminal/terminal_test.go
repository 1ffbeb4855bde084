//go:build unix

package terminal

import (
	"errors"
	"io"
	"reflect"
	"testing"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/term"
	"github.com/creack/pty"
)

// faulty panics in one of the places where a model's code runs.
type faulty string

func (f faulty) fail(where faulty) {
	if f == where {
		panic("a deliberate fault in " + where)
	}
}

func (f faulty) Init() tea.Cmd {
	return func() tea.Msg {
		f.fail("a command")
		return nil
	}
}

func (f faulty) Update(tea.Msg) (tea.Model, tea.Cmd) {
	f.fail("Update")
	return f, nil
}

func (f faulty) View() tea.View {
	f.fail("View")
	return tea.View{AltScreen: true}
}

func TestAPanicRestoresTheTerminalAndIsAnError(t *testing.T) {
	for _, model := range []faulty{"a command", "Update", "View"} {
		t.Run(string(model), func(t *testing.T) {
			master, tty, err := pty.Open()
			if err != nil {
				t.Fatal(err)
			}
			defer master.Close()
			defer tty.Close()
			go func() { _, _ = io.Copy(io.Discard, master) }()
			before, _ := term.GetState(tty.Fd())
			err = (&Terminal{in: tty, out: tty}).Run(model, nil)
			if after, _ := term.GetState(tty.Fd()); !errors.Is(err, ErrCrashed) || before == nil || !reflect.DeepEqual(before, after) {
				t.Errorf("got %v, with the terminal %v and not %v", err, after, before)
			}
		})
	}
}
