package theme

import (
	"cmp"
	"maps"

	glamour "charm.land/glamour/v2/ansi"
	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/x/ansi"
)

// Ink is a set of looks for text on the page. Where two disagree, the later wins.
type Ink uint32

// The inks: for Markdown, for code, for signs, for changes, and for pointing.
const (
	Quote Ink = 1 << iota
	Title
	Subtitle
	Strong
	Emphasis
	Code
	Link
	Struck
	Muted
	Line

	Keyword
	Name
	Quoted
	Number
	Comment

	Accent
	Good
	Warn
	Bad

	Dimmed
	Focus
	Inserted
	Deleted
	Added    // an accepted insertion
	Removed  // an accepted deletion
	Declined // a rejected insertion

	Thumb // of the scroll bar, under a mark
	Selected
	Match
	CurrentMatch
)

// Pen is the escape sequence that starts an ink, or "" for the terminal's own.
func (t *Theme) Pen(ink Ink) string {
	pen, ok := t.pens[ink]
	if !ok {
		pen = t.mix(ink)
		t.pens[ink] = pen
	}
	return pen
}

// rule is one entry of a style sheet.
type rule = glamour.StylePrimitive

func cascade(under, over rule) rule {
	return rule{
		Color:           cmp.Or(over.Color, under.Color),
		BackgroundColor: cmp.Or(over.BackgroundColor, under.BackgroundColor),
		Bold:            cmp.Or(over.Bold, under.Bold),
		Faint:           cmp.Or(over.Faint, under.Faint),
		Italic:          cmp.Or(over.Italic, under.Italic),
		Underline:       cmp.Or(over.Underline, under.Underline),
		Inverse:         cmp.Or(over.Inverse, under.Inverse),
		CrossedOut:      cmp.Or(over.CrossedOut, under.CrossedOut),
	}
}

// ownColour is the inks whose colour must not be lost on a sheet's background.
const ownColour = Dimmed | Inserted | Deleted | Added | Removed | Declined

func (t *Theme) mix(ink Ink) string {
	var r rule
	for one := Ink(1); one <= CurrentMatch; one <<= 1 {
		if ink&one == 0 {
			continue
		}
		over := t.rules[one]
		if one < Dimmed && ink&ownColour != 0 {
			over.BackgroundColor = nil
		}
		r = cascade(r, over)
	}
	var pen ansi.Style
	if r.Color != nil {
		pen = pen.ForegroundColor(lipgloss.Color(*r.Color))
	}
	if r.BackgroundColor != nil {
		pen = pen.BackgroundColor(lipgloss.Color(*r.BackgroundColor))
	}
	for _, attribute := range []struct {
		on   *bool
		code string
	}{{r.Bold, "1"}, {r.Faint, "2"}, {r.Italic, "3"}, {r.Underline, "4"}, {r.Inverse, "7"}, {r.CrossedOut, "9"}} {
		if attribute.on != nil && *attribute.on {
			pen = append(pen, attribute.code)
		}
	}
	if len(pen) == 0 {
		return ""
	}
	return pen.String()
}

// rulesFor lays a chosen sheet, if there is one, over the palette's rules.
func rulesFor(chosen *glamour.StyleConfig, p palette, plain bool) map[Ink]rule {
	rules := paletteRules(p, plain)
	if chosen == nil || plain {
		maps.Copy(rules, sheetRules(ownSheet(p)))
		return rules
	}
	rules[Title], rules[Subtitle] = rules[Strong], rules[Strong]
	for ink, r := range sheetRules(chosen) {
		rules[ink] = cascade(rules[ink], harmless(r))
	}
	// A sheet may have green text of its own, so colour alone would not mark these.
	rules[Added] = cascade(rules[Added], rule{Underline: new(true), Italic: new(true)})
	return rules
}

func paletteRules(p palette, plain bool) map[Ink]rule {
	on, coloured := new(true), new(!plain)
	return map[Ink]rule{
		Strong:   {Bold: on},
		Emphasis: {Italic: on},
		Struck:   {CrossedOut: on},
		Muted:    {Color: colour(p.dim)},
		Line:     {Color: colour(p.line)},

		Keyword: {Color: colour(p.second)},
		Name:    {Color: colour(p.accent)},
		Quoted:  {Color: colour(p.quoted)},
		Number:  {Color: colour(p.number)},
		Comment: {Color: colour(p.dim), Italic: on},

		Accent: {Color: colour(p.accent)},
		Good:   {Color: colour(p.good)},
		Warn:   {Color: colour(p.warn)},
		Bad:    {Color: colour(p.bad)},

		Dimmed:   {Color: colour(p.dim), Faint: new(plain), Bold: new(false)},
		Focus:    {BackgroundColor: colour(p.focus)},
		Inserted: {Color: colour(p.good), BackgroundColor: colour(p.inserted), Underline: coloured},
		Deleted:  {Color: colour(p.bad), BackgroundColor: colour(p.deleted), CrossedOut: coloured},
		Added:    {Color: colour(p.good), Underline: new(plain)},
		Removed:  {Color: colour(p.bad), CrossedOut: on, Italic: on},
		Declined: {Color: colour(p.dim), CrossedOut: on, Italic: on, Bold: new(false)},

		Thumb:        {Inverse: on},
		Selected:     {Color: colour(p.onSurface), BackgroundColor: colour(p.selected), Inverse: new(p.selected == "")},
		Match:        {Color: colour(p.onMatches), BackgroundColor: colour(p.match), Inverse: new(plain)},
		CurrentMatch: {BackgroundColor: colour(p.current), Bold: on, Underline: on},
	}
}

func colour(name string) *string {
	if name == "" {
		return nil
	}
	return &name
}
