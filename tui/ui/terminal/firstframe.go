package terminal

import (
	"bytes"
	"io"
	"os"
	"strings"
	"sync/atomic"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"
	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/term"

	"redline/core/sys/collector"
)

// eager paints a model's first view as soon as the terminal is set up.
// bubbletea's renderer would draw it only at its first tick, 8 ms later.
type eager struct {
	tea.Model
	out     *output
	started chan struct{} // closed once the first frame is out
	first   string
	size    tea.WindowSizeMsg // that the model was told in Init, until bubbletea repeats it
}

func (e *eager) Init() tea.Cmd {
	defer close(e.started)
	defer collector.Settle()
	opening := e.Model.Init()
	width, height, err := term.GetSize(e.out.Fd())
	if err != nil || width <= 0 || height <= 0 {
		return opening
	}
	e.size = tea.WindowSizeMsg{Width: width, Height: height}
	_, sizing := e.Update(e.size)
	if view := e.Model.View(); view.AltScreen {
		e.first = view.Content
		e.out.paint(view.Content)
	}
	return tea.Batch(opening, sizing)
}

// repeatsSize reports whether a message only repeats the first size. The
// renderer would blank the screen for it, if it came after the first tick.
func (e *eager) repeatsSize(msg tea.Msg) bool {
	size, ok := msg.(tea.WindowSizeMsg)
	if !ok {
		return false
	}
	told := e.size
	e.size = tea.WindowSizeMsg{}
	return size == told && told.Width > 0
}

func (e *eager) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	var cmd tea.Cmd
	e.Model, cmd = e.Model.Update(msg)
	return e, cmd
}

func (e *eager) View() tea.View {
	view := e.Model.View()
	if view.Content != e.first {
		e.out.outdated.Store(true)
	}
	return view
}

// output lets the renderer take over a painted screen without blanking it.
type output struct {
	*os.File
	profile  colorprofile.Profile
	painted  atomic.Bool // and the renderer has not drawn yet
	outdated atomic.Bool // the view is no longer the one that was painted
}

func (o *output) paint(content string) {
	var frame bytes.Buffer
	frame.WriteString(ansi.SetModeBracketedPaste) // or a paste that follows the frame at once would be taken for keys
	frame.WriteString(ansi.SetModeAltScreenSaveCursor + ansi.HideCursor + ansi.CursorHomePosition + ansi.EraseEntireScreen + ansi.ResetModeAutoWrap)
	colours := colorprofile.Writer{Forward: &frame, Profile: o.profile}
	_, _ = colours.WriteString(strings.ReplaceAll(content, "\n", "\r\n")) // a buffer takes everything
	frame.WriteString(ansi.ResetStyle + ansi.SetModeAutoWrap + ansi.CursorHomePosition)
	o.painted.Store(true)
	_, _ = o.File.Write(frame.Bytes()) // the renderer reports a terminal that has gone
}

// Write takes out of the renderer's first frame the two sequences that would
// blank the screen, so that it draws the same characters over themselves.
func (o *output) Write(p []byte) (int, error) {
	enter := []byte(ansi.SetModeAltScreenSaveCursor)
	if !o.painted.Load() || !bytes.Contains(p, enter) {
		return o.File.Write(p)
	}
	o.painted.Store(false)
	frame := bytes.Replace(p, enter, nil, 1)
	if !o.outdated.Load() {
		frame = bytes.Replace(frame, []byte(ansi.EraseEntireScreen), nil, 1)
	}
	if _, err := o.File.Write(frame); err != nil {
		return 0, err
	}
	return len(p), nil
}

// restore leaves the painted screen if the program ended before the renderer drew.
func (o *output) restore() {
	if o.painted.Load() {
		_, _ = io.WriteString(o.File, ansi.ResetModeAltScreenSaveCursor+ansi.ShowCursor+ansi.ResetModeBracketedPaste)
	}
}
