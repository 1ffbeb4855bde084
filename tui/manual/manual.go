// Package manual renders the built-in manual with glamour.
package manual

import (
	"fmt"
	"strings"

	"charm.land/glamour/v2"
	"github.com/charmbracelet/x/ansi"

	"redline/core/doc/text"
	"redline/docs"
	"redline/tui/ui/theme"
)

// Topic is one page of the manual.
type Topic struct{ Name, Title string }

// Topics lists the pages by name.
func Topics() []Topic {
	entries, _ := docs.Pages.ReadDir(".") // they are a part of the program
	var topics []Topic
	for _, entry := range entries {
		name := strings.TrimSuffix(entry.Name(), ".md")
		page, _ := Source(name)
		topics = append(topics, Topic{Name: name, Title: strings.TrimLeft(text.FirstLine(page), "# ")})
	}
	return topics
}

// Source is a topic's Markdown, if there is such a topic. The name may end in .md, as in a link.
func Source(name string) (string, bool) {
	page, err := docs.Pages.ReadFile(strings.TrimSuffix(strings.ToLower(name), ".md") + ".md")
	return text.WithLineEnd(string(page), "\n"), err == nil
}

// Rows renders a topic as rows of at most width cells.
func Rows(t *theme.Theme, name string, width int) ([]string, error) {
	page, ok := Source(name)
	if !ok {
		return nil, fmt.Errorf("the manual has no topic %q; redline help lists them", name)
	}
	rendered, err := render(t, page, max(width, 1))
	if err != nil {
		return nil, fmt.Errorf("cannot show the manual in this style: %w; correct the style file, or choose another theme", err)
	}
	// glamour leaves a long line of code as it is.
	return strings.Split(ansi.Hardwrap(strings.Trim(rendered, "\n"), max(width, 1), true), "\n"), nil
}

func render(t *theme.Theme, page string, width int) (rendered string, err error) {
	defer func() { // chroma panics on a colour that it cannot read
		if problem := recover(); problem != nil {
			err = fmt.Errorf("%v", problem)
		}
	}()
	renderer, err := glamour.NewTermRenderer(glamour.WithStyles(t.Sheet()), glamour.WithWordWrap(width), glamour.WithInlineTableLinks(true))
	if err != nil {
		return "", err
	}
	return renderer.Render(pageLink().ReplaceAllString(page, "$1 (`redline help $2`)"))
}

// pageLink matches a link to another page, which in a terminal is a command to type.
var pageLink = text.Pattern(`\[([^\[\]]+)\]\(([a-z-]+)\.md(?:#[^)]*)?\)`)
