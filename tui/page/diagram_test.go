package page_test

import (
	"strings"
	"testing"

	"redline/core/doc/text"
	"redline/core/doc/track"
	"redline/tui/page"
)

const withDiagram = "Before.\n\n```mermaid\ngraph TD\n  A[Ask] -->|yes| B[Build]\n```\n\nAfter.\n"

func TestADiagramIsDrawn(t *testing.T) {
	want := `Before.

╭─ mermaid
│  ┌─────┐
│  │ Ask │
│  └──┬──┘
│     │
│    yes
│     ▼
│ ┌───────┐
│ │ Build │
│ └───────┘
╰─

After.`
	for _, source := range []string{withDiagram, text.WithLineEnd(withDiagram, "\r\n")} {
		if got := body(track.Sheet{Text: source}, 40); got != want {
			t.Errorf("got\n%s", got)
		}
	}
}

func TestADiagramShowsItsSourceWhenThatMatters(t *testing.T) {
	sheet := track.Sheet{Text: withDiagram}
	pinned := func(s text.Span) track.Sheet {
		return track.Sheet{Text: withDiagram, Pins: []track.Pin{{Span: s, Finding: "f"}}}
	}
	replaced := func(old, marked string) track.Sheet {
		return proposed(strings.Replace(withDiagram, old, marked, 1), track.Pending)
	}
	nothing := func(*page.Page) {}
	for name, c := range map[string]struct {
		sheet track.Sheet
		do    func(*page.Page)
		drawn bool
	}{
		"source view":            {sheet, func(p *page.Page) { p.SetSource(true) }, false},
		"a change":               {replaced("yes", "«yes→no»"), nothing, false},
		"a deletion, as final":   {replaced("yes", "y«es→»"), func(p *page.Page) { p.SetMode(page.Final) }, false},
		"a change right before":  {replaced(".\n\n", "«.\n\n→!\n\n»"), nothing, true},
		"a finding":              {pinned(spanOf(withDiagram, "Build")), nothing, false},
		"a finding elsewhere":    {pinned(spanOf(withDiagram, "After")), nothing, true},
		"a finding on all":       {pinned(spanOf(withDiagram, withDiagram)), nothing, true},
		"a match":                {sheet, func(p *page.Page) { p.Search.For("build") }, false},
		"a match elsewhere":      {sheet, func(p *page.Page) { p.Search.For("after") }, true},
		"a search that is over":  {sheet, func(p *page.Page) { p.Search.For("build"); p.Search.For("") }, true},
		"a selection":            {sheet, func(p *page.Page) { p.Cursor.Select(spanOf(withDiagram, "Ask")) }, false},
		"the cursor":             {sheet, func(p *page.Page) { p.Cursor.Start(); p.Cursor.Move(3) }, false},
		"the cursor, gone past":  {sheet, func(p *page.Page) { p.Cursor.Start(); p.Cursor.Move(3); p.Cursor.Move(4) }, true},
		"a selection, cleared":   {sheet, func(p *page.Page) { p.Cursor.Select(spanOf(withDiagram, "Ask")); p.Cursor.Clear() }, true},
		"syntax that is unknown": {track.Sheet{Text: strings.Replace(withDiagram, "-->", "->", 1)}, nothing, false},
		"in a quote":             {track.Sheet{Text: "> " + strings.ReplaceAll(withDiagram, "\n", "\n> ")}, nothing, true},
	} {
		got := body(c.sheet, 50, c.do)
		if strings.Contains(got, "│ Build │") != c.drawn || strings.Contains(got, "B[Build]") == c.drawn {
			t.Errorf("%s: want it drawn: %v, got\n%s", name, c.drawn, got)
		}
	}
	if got := body(sheet, 10); !strings.Contains(got, "graph TD") {
		t.Errorf("with no room, got\n%s", got)
	}
}

func TestScrollingKeepsItsPlaceInADrawing(t *testing.T) {
	p := open(plain, track.Sheet{Text: withDiagram}, 40, 4)
	p.Scroll(7)
	before := frame(p)
	p.SetSize(60, 4)
	frame(p)
	p.SetSize(40, 4)
	if after := frame(p); after != before || !strings.Contains(after, "yes") {
		t.Errorf("was\n%s\nand is\n%s", before, after)
	}
}
