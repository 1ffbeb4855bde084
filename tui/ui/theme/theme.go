// Package theme holds every colour of the screen. A glamour style sheet says
// how Markdown and code look. Changes, signs and panes take their colours from
// a palette of our own, so that they are legible under any sheet.
package theme

import (
	glamour "charm.land/glamour/v2/ansi"
	"charm.land/glamour/v2/styles"
	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/colorprofile"
)

// shade is how light the terminal's background is.
type shade uint8

const (
	unknownShade shade = iota
	darkShade
	lightShade
)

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
	chosen  *glamour.StyleConfig // nil for the auto theme
	rules   map[Ink]rule
	pens    map[Ink]string
}

// New returns the theme of one of glamour's own style sheets; any other name
// means auto. It never waits on the terminal, which may not answer.
func New(name string, profile colorprofile.Profile) *Theme {
	sheet := styles.DefaultStyles[name]
	return build(sheet, shadeOf(sheet), profile)
}

func build(chosen *glamour.StyleConfig, background shade, profile colorprofile.Profile) *Theme {
	p := paletteFor(background, profile)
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
		chosen:   chosen,
		rules:    rulesFor(chosen, p, plain),
		pens:     map[Ink]string{},
	}
}

// Settle ends the guessing, if the terminal does say what its background is.
func (t *Theme) Settle(isDark bool) {
	if !t.Guessing {
		return
	}
	background := lightShade
	if isDark {
		background = darkShade
	}
	*t = *build(t.chosen, background, t.profile)
}

// Sheet is the style sheet, for text that glamour lays out itself.
func (t *Theme) Sheet() glamour.StyleConfig {
	switch {
	case t.Plain:
		return styles.ASCIIStyleConfig
	case t.chosen != nil:
		return *t.chosen
	}
	return *ownSheet(t.palette)
}

func paletteFor(background shade, profile colorprofile.Profile) palette {
	switch {
	case profile < colorprofile.ANSI:
		return palette{}
	case profile == colorprofile.ANSI:
		return sixteen
	case background == darkShade:
		return dark
	case background == lightShade:
		return light
	}
	return either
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
