package theme

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"

	glamour "charm.land/glamour/v2/ansi"
	"charm.land/glamour/v2/styles"
	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/colorprofile"

	"redline/core/doc/text"
)

// Load returns the theme that a setting names: auto, one of glamour's style
// sheets, or the path of a style file for glow. auto defers to GLAMOUR_STYLE.
func Load(name string, profile colorprofile.Profile) (*Theme, error) {
	origin := "the theme setting"
	if name == "" || name == "auto" {
		name, origin = os.Getenv("GLAMOUR_STYLE"), "GLAMOUR_STYLE"
	}
	if name == "" || name == "auto" || styles.DefaultStyles[name] != nil {
		return New(name, profile), nil
	}
	var sheet glamour.StyleConfig
	file, err := text.ReadFile(name)
	if err == nil {
		err = json.Unmarshal([]byte(file.Text), &sheet)
	}
	if err != nil {
		return nil, fmt.Errorf("%s names %s, which is no style that can be read (%w); name a JSON style file, or one of auto, dark, light, dracula, tokyo-night, pink, ascii", origin, name, err)
	}
	return build(&sheet, shadeOf(&sheet), profile), nil
}

// shadeOf is the background that a sheet was made for, judged by the colour of its text.
func shadeOf(sheet *glamour.StyleConfig) shade {
	if sheet == nil || sheet.Document.Color == nil {
		return hintedShade(os.Getenv("COLORFGBG"))
	}
	r, g, b, _ := lipgloss.Color(*sheet.Document.Color).RGBA()
	if 3*r+6*g+b > 5*0xffff {
		return darkShade
	}
	return lightShade
}

// hintedShade reads the "foreground;background" hint that some terminals export.
func hintedShade(hint string) shade {
	switch hint[strings.LastIndexByte(hint, ';')+1:] {
	case "0", "1", "2", "3", "4", "5", "6", "8":
		return darkShade
	case "7", "15":
		return lightShade
	}
	return unknownShade
}

// ownSheet is the style sheet of the auto theme: glamour's colourless one, in a palette's colours.
func ownSheet(p palette) *glamour.StyleConfig {
	sheet, on := styles.ASCIIStyleConfig, new(true)
	sheet.Heading.Color, sheet.Heading.Bold = colour(p.second), on
	sheet.H1.Color = colour(p.accent)
	sheet.Strong, sheet.Emph = rule{Bold: on}, rule{Italic: on}
	sheet.BlockQuote.Italic = on
	sheet.Code.StylePrimitive = rule{Color: colour(p.code)}
	sheet.LinkText = rule{Color: colour(p.accent), Underline: on}
	sheet.Link = rule{Color: colour(p.dim)}
	return &sheet
}

// sheetRules is what a sheet says of the inks for Markdown and code.
func sheetRules(sheet *glamour.StyleConfig) map[Ink]rule {
	rules := map[Ink]rule{
		Quote:    sheet.BlockQuote.StylePrimitive,
		Title:    cascade(sheet.Heading.StylePrimitive, sheet.H1.StylePrimitive),
		Subtitle: cascade(sheet.Heading.StylePrimitive, sheet.H2.StylePrimitive),
		Strong:   sheet.Strong,
		Emphasis: sheet.Emph,
		Code:     sheet.Code.StylePrimitive,
		Link:     sheet.LinkText,
	}
	if code := sheet.CodeBlock.Chroma; code != nil {
		rules[Keyword], rules[Name], rules[Comment] = code.Keyword, code.NameFunction, code.Comment
		rules[Quoted], rules[Number] = code.LiteralString, code.LiteralNumber
	}
	return rules
}

// harmless keeps the looks that cannot hide or alter text, or pass for a change:
// underlining and striking are kept for those.
func harmless(r rule) rule {
	return rule{Color: r.Color, BackgroundColor: r.BackgroundColor, Bold: r.Bold, Italic: r.Italic}
}
