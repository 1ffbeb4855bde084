//go:build unix

package terminal

import (
	"fmt"
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"
	"github.com/charmbracelet/x/ansi"
	"github.com/creack/pty"
)

// sized shows its width and quits at once, perhaps after changing its view.
type sized struct {
	view    string
	changes bool
}

type leave struct{}

func (s *sized) Init() tea.Cmd { return func() tea.Msg { return leave{} } }

func (s *sized) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch msg := msg.(type) {
	case tea.WindowSizeMsg:
		s.view = fmt.Sprint("width:", msg.Width)
	case leave:
		if s.changes {
			s.view = "other"
		}
		return s, tea.Quit
	}
	return s, nil
}

func (s *sized) View() tea.View { return tea.View{Content: s.view, AltScreen: true} }

// drawn is all that a model sends to a terminal.
func drawn(t *testing.T, model tea.Model) string {
	t.Helper()
	master, tty, err := pty.Open()
	if err != nil {
		t.Fatal(err)
	}
	defer master.Close()
	if err := pty.Setsize(master, &pty.Winsize{Rows: 5, Cols: 33}); err != nil {
		t.Fatal(err)
	}
	all := make(chan string)
	go func() {
		var out []byte
		buffer := make([]byte, 4096)
		for n, err := master.Read(buffer); err == nil; n, err = master.Read(buffer) {
			out = append(out, buffer[:n]...)
		}
		all <- string(out)
	}()
	terminal := &Terminal{in: tty, out: tty, profile: colorprofile.TrueColor}
	if err := terminal.Run(model, nil); err != nil {
		t.Fatal(err)
	}
	terminal.Close()
	return <-all
}

func TestTheRendererTakesOverWithoutBlankingTheScreen(t *testing.T) {
	_, later, painted := strings.Cut(drawn(t, &sized{}), "width:33")
	if !painted || !strings.Contains(later, "width:33") || !strings.Contains(later, ansi.ResetModeAltScreenSaveCursor) {
		t.Fatalf("the frame was not painted, drawn and left: %q", later)
	}
	if strings.Contains(later, ansi.EraseEntireScreen) || strings.Contains(later, ansi.SetModeAltScreenSaveCursor) {
		t.Errorf("the screen was blanked: %q", later)
	}
}

func TestAnOutdatedFirstFrameIsErased(t *testing.T) {
	before, _, _ := strings.Cut(drawn(t, &sized{changes: true}), "other")
	if at := strings.LastIndex(before, ansi.EraseEntireScreen); at < strings.LastIndex(before, "width:33") && strings.Count(before, "width:33") < 2 {
		t.Errorf("the painted frame was left under the new one: %q", before)
	}
}
