// Package theme holds every colour of the screen: lipgloss styles for panes
// and bars, and a glamour style sheet for the page.
package theme

import (
	"os"
	"strings"

	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/colorprofile"
)

// Names lists the themes.
var Names = []string{"auto", "dark", "light"}

// Theme is the styles for one terminal. It is not safe for concurrent use.
type Theme struct {
	Text, Dim, Bold, Accent lipgloss.Style
	Good, Warn, Bad         lipgloss.Style
	Selected, Bar           lipgloss.Style // for whole rows; each sets its own background
	Border, Key             lipgloss.Style
	Inserted, Deleted       lipgloss.Style
	// Plain means that there is no colour, so signs must say what colour would.
	Plain bool

	// Guessing means that the terminal's background is unknown, and would help.
	Guessing bool

	profile colorprofile.Profile
	palette palette
	pens    map[Ink]string
}

// New returns the theme of one of the Names; any other name means auto. It
// never waits on the terminal, which may not answer.
func New(name string, profile colorprofile.Profile) *Theme {
	p := choose(name, profile)
	plain := profile < colorprofile.ANSI
	return &Theme{
		Text:     lipgloss.NewStyle(),
		Dim:      style(p.dim, "").Faint(plain),
		Bold:     lipgloss.NewStyle().Bold(true),
		Accent:   style(p.accent, "").Bold(true),
		Good:     style(p.good, ""),
		Warn:     style(p.warn, ""),
		Bad:      style(p.bad, ""),
		Selected: style(p.onSurface, p.selected).Reverse(p.selected == ""),
		Bar:      style(p.onSurface, p.bar).Reverse(p.bar == ""),
		Border:   style(p.line, "").Faint(plain),
		Key:      style(p.accent, "").Bold(true),
		Inserted: style(p.good, p.inserted).Underline(!plain),
		Deleted:  style(p.bad, p.deleted).Strikethrough(!plain),
		Plain:    plain,
		Guessing: p == either,
		profile:  profile,
		palette:  p,
		pens:     map[Ink]string{},
	}
}

// Settle ends the guessing, if the terminal does say what its background is.
func (t *Theme) Settle(isDark bool) {
	if t.Guessing {
		*t = *New(map[bool]string{true: "dark", false: "light"}[isDark], t.profile)
	}
}

func choose(name string, profile colorprofile.Profile) palette {
	if name != "dark" && name != "light" {
		name = background(os.Getenv("COLORFGBG"))
	}
	switch {
	case profile < colorprofile.ANSI:
		return palette{}
	case profile == colorprofile.ANSI:
		return sixteen
	case name == "dark":
		return dark
	case name == "light":
		return light
	}
	return either
}

// background reads the "foreground;background" hint that some terminals export.
func background(hint string) string {
	switch hint[strings.LastIndexByte(hint, ';')+1:] {
	case "0", "1", "2", "3", "4", "5", "6", "8":
		return "dark"
	case "7", "15":
		return "light"
	}
	return ""
}

func style(foreground, background string) lipgloss.Style {
	s := lipgloss.NewStyle()
	if foreground != "" {
		s = s.Foreground(lipgloss.Color(foreground))
	}
	if background != "" {
		s = s.Background(lipgloss.Color(background))
	}
	return s
}
