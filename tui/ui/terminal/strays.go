package terminal

import (
	"strings"
	"time"

	tea "charm.land/bubbletea/v2"
	uv "github.com/charmbracelet/ultraviolet"
)

// strays drops the rest of a mouse report or a terminal's reply that arrives in
// two parts, as over a slow line. The decoder gives up on the first part, and
// would pass the second on as keys: "a" accepts.
type strays struct {
	isString bool // it runs to a terminator, and not to the first letter
	until    time.Time
}

// strayPatience is how long the second part may take. After it, keys are keys again.
const strayPatience = time.Second

func (s *strays) filter(_ tea.Model, msg tea.Msg) tea.Msg {
	switch msg := msg.(type) {
	case uv.UnknownEvent:
		s.expectRestOf(string(msg))
	case tea.KeyPressMsg:
		name := msg.String()
		if time.Now().Before(s.until) {
			if s.isString && (name == "ctrl+g" || name == `alt+\`) || !s.isString && (msg.Text == "" || msg.Text >= "@") {
				s.until = time.Time{}
			}
			return nil
		}
		// Cut after two bytes, a sequence reads as Alt and a key.
		s.expectRestOf(map[string]string{"alt+[": "\x1b[", "alt+]": "\x1b]", "alt+shift+p": "\x1bP", "alt+_": "\x1b_"}[name])
	}
	return msg
}

func (s *strays) expectRestOf(start string) {
	sequence, escaped := strings.CutPrefix(start, "\x1b")
	if !escaped || sequence == "" || strings.HasSuffix(sequence, "\a") || strings.HasSuffix(sequence, "\x1b\\") {
		return
	}
	if s.isString = strings.ContainsAny(sequence[:1], "]P_"); s.isString || sequence[0] == '[' {
		s.until = time.Now().Add(strayPatience)
	}
}
