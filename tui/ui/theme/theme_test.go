package theme

import (
	"math"
	"regexp"
	"testing"

	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/colorprofile"
)

func TestChoice(t *testing.T) {
	for _, c := range []struct {
		name, hint string
		profile    colorprofile.Profile
		want       palette
	}{
		{"auto", "", colorprofile.TrueColor, either},
		{"auto", "15;0", colorprofile.ANSI256, dark},
		{"auto", "0;default;15", colorprofile.TrueColor, light},
		{"light", "15;0", colorprofile.TrueColor, light},
		{"dark", "", colorprofile.ANSI, sixteen},
		{"dark", "", colorprofile.Ascii, palette{}},
	} {
		t.Setenv("COLORFGBG", c.hint)
		if got := New(c.name, c.profile); got.palette != c.want || got.Plain != (c.want == palette{}) {
			t.Errorf("%s with hint %q on %v: got %+v", c.name, c.hint, c.profile, got.palette)
		}
	}
}

// contrast is the WCAG ratio of two colours.
func contrast(a, b string) float64 {
	luminance := func(name string) float64 {
		linear := func(v uint32) float64 { return math.Pow((float64(v)/0xffff+0.055)/1.055, 2.4) }
		r, g, b, _ := lipgloss.Color(name).RGBA()
		return 0.2126*linear(r) + 0.7152*linear(g) + 0.0722*linear(b) + 0.05
	}
	return max(luminance(a)/luminance(b), luminance(b)/luminance(a))
}

func TestTextIsReadable(t *testing.T) {
	const black, white = "#1e1e1e", "#ffffff"
	for _, c := range []struct {
		palette
		on    string
		least float64
	}{{dark, black, 4.5}, {light, white, 4.5}, {either, black, 3.4}, {either, white, 3.4}, {either, either.bar, 3.4}} {
		for _, colour := range []string{c.dim, c.accent, c.second, c.code, c.good, c.warn, c.bad, c.quoted, c.number} {
			if got := contrast(colour, c.on); got < c.least {
				t.Errorf("%s on %s has a contrast of %.1f", colour, c.on, got)
			}
		}
	}
}

func TestChangesAndStruckTextAllDiffer(t *testing.T) {
	for _, profile := range []colorprofile.Profile{colorprofile.TrueColor, colorprofile.ANSI} {
		theme, seen := New("auto", profile), map[string]bool{"": true}
		for _, ink := range []Ink{Inserted, Deleted, Added, Removed, Declined, Struck, Struck | Muted} {
			if seen[theme.Pen(ink)] {
				t.Errorf("on %v, ink %b looks like another", profile, ink)
			}
			seen[theme.Pen(ink)] = true
		}
	}
}

func TestPlainHasNoColour(t *testing.T) {
	attributes := regexp.MustCompile(`^(\x1b\[\d(;\d)*m)?$`)
	for ink := Ink(1); ink <= CurrentMatch; ink <<= 1 {
		if pen := New("dark", colorprofile.Ascii).Pen(ink); !attributes.MatchString(pen) {
			t.Errorf("ink %b is %q", ink, pen)
		}
	}
}
