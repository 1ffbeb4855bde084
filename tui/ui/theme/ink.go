package theme

import (
	"strings"

	glamour "charm.land/glamour/v2/ansi"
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

// mix has glamour cascade an ink's rules and render a sample. The draft's own
// text is kept from glamour, which would drop its backslashes.
func (t *Theme) mix(ink Ink) string {
	const sample = "\x00"
	var stack glamour.BlockStack
	for one := Ink(1); one <= CurrentMatch; one <<= 1 {
		if ink&one != 0 {
			stack.Push(glamour.BlockElement{Style: glamour.StyleBlock{StylePrimitive: stack.With(t.rule(one))}})
		}
	}
	var out strings.Builder
	element := glamour.BaseElement{Token: sample, Style: stack.Current().Style.StylePrimitive}
	_ = element.Render(&out, glamour.NewRenderContext(glamour.Options{})) // only a Format can fail
	pen, _, _ := strings.Cut(out.String(), sample)
	return pen
}

// rule is the style sheet.
func (t *Theme) rule(ink Ink) glamour.StylePrimitive {
	type rule = glamour.StylePrimitive
	p, on, coloured := t.palette, new(true), new(!t.Plain)
	return map[Ink]rule{
		Quote:    {Italic: on},
		Title:    {Color: colour(p.accent), Bold: on},
		Subtitle: {Color: colour(p.second), Bold: on},
		Strong:   {Bold: on},
		Emphasis: {Italic: on},
		Code:     {Color: colour(p.code)},
		Link:     {Color: colour(p.accent), Underline: on},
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

		Focus:    {BackgroundColor: colour(p.focus)},
		Inserted: {Color: colour(p.good), BackgroundColor: colour(p.inserted), Underline: coloured},
		Deleted:  {Color: colour(p.bad), BackgroundColor: colour(p.deleted), CrossedOut: coloured},
		Added:    {Color: colour(p.good), Underline: new(t.Plain)},
		Removed:  {Color: colour(p.bad), CrossedOut: on, Italic: on},
		Declined: {Color: colour(p.dim), CrossedOut: on, Italic: on, Bold: new(false)},

		Thumb:        {Inverse: on},
		Selected:     {Color: colour(p.onSurface), BackgroundColor: colour(p.selected), Inverse: new(p.selected == "")},
		Match:        {Color: colour(p.onMatches), BackgroundColor: colour(p.match), Inverse: new(t.Plain)},
		CurrentMatch: {BackgroundColor: colour(p.current), Bold: on, Underline: on},
	}[ink]
}

func colour(name string) *string {
	if name == "" {
		return nil
	}
	return &name
}
