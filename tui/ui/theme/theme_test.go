package theme

import (
	"math"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"charm.land/glamour/v2/styles"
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

func TestChangesStandOutInEverySheet(t *testing.T) {
	texts := []Ink{0, Quote, Title, Subtitle, Strong, Emphasis, Code, Link, Struck, Keyword, Name, Quoted, Number, Comment}
	for name := range styles.DefaultStyles {
		theme, unchanged := New(name, colorprofile.TrueColor), map[string]bool{}
		for _, text := range texts {
			unchanged[theme.Pen(text)] = true
		}
		for _, change := range []Ink{Inserted, Deleted, Added, Removed, Declined} {
			colours := func(ink Ink) []string {
				return regexp.MustCompile(`[34]8;(2(;\d+){3}|5;\d+)`).FindAllString(theme.Pen(ink), -1)
			}
			for _, text := range texts {
				if unchanged[theme.Pen(text|change)] || strings.Join(colours(text|change), " ") != strings.Join(colours(change), " ") {
					t.Errorf("in %s, change %b on text %b is %q", name, change, text, theme.Pen(text|change))
				}
			}
		}
	}
}

func TestLoadingASheet(t *testing.T) {
	path := filepath.Join(t.TempDir(), "mine.json")
	const mine = `{"document": {"color": "#101010"}, "code": {"color": "#010203", "conceal": true, "crossed_out": true, "prefix": "x"}}`
	if err := os.WriteFile(path, []byte(mine), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		setting, environment, code string
		want                       palette
	}{
		{path, "dracula", "\x1b[38;2;1;2;3m", light},
		{"auto", path, "\x1b[38;2;1;2;3m", light},
		{"auto", "dracula", "\x1b[38;2;80;250;123m", dark},
	} {
		t.Setenv("GLAMOUR_STYLE", c.environment)
		theme, err := Load(c.setting, colorprofile.TrueColor)
		if err != nil {
			t.Fatal(err)
		}
		if theme.Pen(Code) != c.code || theme.palette != c.want {
			t.Errorf("%+v: code is %q", c, theme.Pen(Code))
		}
	}
	t.Setenv("GLAMOUR_STYLE", "no-such-style")
	if _, err := Load("auto", colorprofile.TrueColor); err == nil || !strings.Contains(err.Error(), "GLAMOUR_STYLE names no-such-style") {
		t.Errorf("got %v", err)
	}
}
