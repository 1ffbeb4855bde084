package page_test

import (
	"fmt"
	"strings"
	"testing"

	"redline/core/doc/markdown"
	"redline/core/doc/text"
	"redline/core/doc/track"
	"redline/tui/page"
	"redline/tui/ui/theme"
)

// items is a list whose item n lies on line n, and wraps on a narrow page.
func items(from, to int) string {
	var out strings.Builder
	for n := from; n <= to; n++ {
		fmt.Fprintf(&out, "- item %d has **enough** words to need a second row\n", n)
	}
	return out.String()
}

func setSheet(p *page.Page, sheet track.Sheet) {
	doc, _ := markdown.Parse(sheet.Text)
	p.SetSheet(sheet, doc)
}

func wantLine(t *testing.T, p *page.Page, after string, want int) {
	t.Helper()
	if got := p.Line(); got != want {
		t.Errorf("after %s the top line is %d, want %d\n%s", after, got, want, frame(p))
	}
}

func TestScrollingStopsAtTheEnds(t *testing.T) {
	p := open(plain, track.Sheet{Text: items(1, 100)}, 80, 10)
	p.Scroll(-5)
	wantLine(t, p, "up from the top", 1)
	p.Scroll(7)
	wantLine(t, p, "seven down", 8)
	p.Scroll(1000)
	wantLine(t, p, "down past the end", 91)
	p.Top()
	wantLine(t, p, "Top", 1)
	p.Bottom()
	wantLine(t, p, "Bottom", 91)
	if last, past := p.LineAtRow(9), p.LineAtRow(10); last != 100 || past != 0 {
		t.Errorf("the last row has line %d and the next %d", last, past)
	}
}

func TestThePlaceIsKept(t *testing.T) {
	p := open(plain, track.Sheet{Text: items(1, 100)}, 40, 10)
	p.GoToLine(50)
	p.Scroll(1)
	start := frame(p)
	p.SetSize(120, 30)
	wantLine(t, p, "a resize", 50)
	p.SetSize(0, 0)
	p.SetSource(true)
	p.SetSize(40, 10)
	wantLine(t, p, "showing the source", 50)
	if p.SetSource(false); frame(p) != start {
		t.Errorf("there and back ends on\n%s\nwant\n%s", frame(p), start)
	}
	setSheet(p, proposed(items(1, 5)+"«→"+items(200, 230)+"»"+items(6, 100), track.Pending))
	wantLine(t, p, "a proposal above", 50)
	setSheet(p, track.Sheet{Text: "# New\n\n" + items(1, 99)})
	wantLine(t, p, "two new lines above", 52)
}

func TestThePlaceIsKeptWithinInsertedText(t *testing.T) {
	p := open(plain, proposed("start\n\n«→"+items(1, 100)+"»", track.Pending), 80, 5)
	p.Scroll(41)
	p.SetSize(90, 5)
	if got := frame(p); !strings.HasPrefix(got, "   + ○ • {+item 40 ") {
		t.Errorf("got\n%s", got)
	}
}

func TestShowPrefersChangesToThePlace(t *testing.T) {
	sheet := proposed(items(1, 60)+"«→- new\n»"+items(61, 100), track.Pending)
	p := open(plain, sheet, 0, 0)
	p.Show("f", text.Span{Start: 2, End: 6})
	p.SetSize(80, 10) // the size comes late
	wantLine(t, p, "showing a change", 58)
	if got := frame(p); p.FindingAtRow(3) != "f" || p.FindingAtRow(4) != "" || !strings.Contains(got, "+ ▌ • {+new+}") {
		t.Errorf("the change is not marked on row 3:\n%s", got)
	}
	p.Scroll(1)
	p.Show("f", text.Span{})
	wantLine(t, p, "showing what is in view", 59)
	p.Show("whole draft", text.Span{})
	wantLine(t, p, "showing a finding with no place", 59)
	p.Show("other", text.IndexLines(sheet.Text).Span(20))
	wantLine(t, p, "showing a place", 17)
	p.SetMode(page.Final)
	p.Show("f", text.Span{})
	wantLine(t, p, "showing a change that the mode leaves out", 58)
	if p.Show("", text.Span{}); strings.Contains(frame(p), "▌") {
		t.Error("the highlight was not cleared")
	}
}

func TestSearch(t *testing.T) {
	p := open(dark, proposed(items(1, 50)+"«Old→Needle» and\nneedle\n", track.Pending), 80, 5)
	for query, want := range map[string]int{"needle": 2, "Needle": 1, "old": 1, "has enough w": 50, "and needle": 1, "absent": 0, "": 0} {
		if got := p.Search.For(query); got != want {
			t.Errorf("%q: %d matches, want %d", query, got, want)
		}
	}
	if p.Search.For("absent"); p.Search.Next(1) != 0 {
		t.Error("stepped to a match that is not there")
	}
	p.Search.For("item")
	p.GoToLine(20)
	for _, c := range []struct{ step, want int }{{1, 20}, {1, 21}, {-21, 50}, {1, 1}} {
		if got := p.Search.Next(c.step); got != c.want {
			t.Errorf("step %d gave match %d, want %d", c.step, got, c.want)
		}
	}
	wantLine(t, p, "going round", 1)
	wantInk(t, p, theme.Match|theme.CurrentMatch, "item")
	wantInk(t, p, theme.Match, "item")
}

func TestSelectionIsWholeLines(t *testing.T) {
	src := items(1, 30)
	p := open(plain, track.Sheet{Text: src}, 80, 5)
	p.GoToLine(10)
	p.Cursor.Start()
	p.Cursor.Move(7)
	wantLine(t, p, "moving the cursor out of view", 13)
	p.Cursor.Anchor()
	p.Cursor.Move(-5)
	if span, ok := p.Cursor.Selection(); !ok || span.Of(src)+"\n" != items(12, 17) || !strings.HasPrefix(frame(p), "  12 ▶") {
		t.Errorf("selected %q on\n%s", span.Of(src), frame(p))
	}
	p.Cursor.Clear()
	if _, ok := p.Cursor.Selection(); ok {
		t.Error("the selection was not cleared")
	}
}
