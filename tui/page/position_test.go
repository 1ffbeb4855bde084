package page_test

import (
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"

	"redline/core/doc/text"
	"redline/core/doc/track"
	"redline/tui/ui/theme"
)

func spanOf(src, part string) text.Span {
	start := strings.Index(src, part)
	return text.Span{Start: start, End: start + len(part)}
}

func TestCellsAndOffsetsMapBothWays(t *testing.T) {
	sheet := proposed("# Title\n\n- Some **bold** «→new »漢字 words that wrap to a second row\n\na|b\n-|-\none|two\n", track.Pending)
	p := open(dark, sheet, 40, 12)
	for _, char := range []string{"T", "S", "bold"[:1], "字", "c", "two"[:1]} {
		want := spanOf(sheet.Text, char)
		y, _, _ := p.RowsOf(want)
		before, _, _ := strings.Cut(ansi.Strip(p.Rows()[y]), char)
		x := ansi.StringWidth(before)
		if got, ok := p.SpanAt(x, y); !ok || got != want {
			t.Errorf("%q is at %d,%d, where there is %v", char, x, y, got)
		}
	}
	if first, last, _ := p.RowsOf(text.LineAt(sheet.Text, 12)); first != 2 || last != 3 {
		t.Errorf("the item is on rows %d to %d", first, last)
	}
	p.SetSize(40, 2)
	if _, _, ok := p.RowsOf(text.At(len(sheet.Text) - 2)); ok {
		t.Error("the last line is in view")
	}
}

func TestSelectingWords(t *testing.T) {
	const src = "One **two** three\nfour five 漢字\n"
	p := open(dark, track.Sheet{Text: src}, 40, 4)
	p.Cursor.Start()
	for _, step := range []struct {
		do   func()
		want string
	}{
		{func() { p.Cursor.MoveWord(1) }, "One"},
		{func() { p.Cursor.MoveWord(1) }, "two"},
		{func() { p.Cursor.Anchor(); p.Cursor.Move(1) }, "two** three\nfour five"},
		{func() { p.Cursor.MoveWord(1) }, "two** three\nfour five 漢"},
		{func() { p.Cursor.MoveWord(-20) }, "One **two"},
		{func() { p.Cursor.Select(spanOf(src, "ur")); p.Cursor.Extend(p.WordAt(spanOf(src, "ree").Start)) }, "three\nfour"},
	} {
		step.do()
		if got, _ := p.Cursor.Selection(); got.Of(src) != step.want {
			t.Errorf("got %q, want %q", got.Of(src), step.want)
		}
	}
	wantInk(t, p, theme.Selected, "four\x1b")
}

func TestAReviewShowsExtentsAndDimsRemarks(t *testing.T) {
	const src = "Thanks.\n\nFirst\nsecond\nthird\n\nBye\n"
	sheet := track.Sheet{
		Text:    src,
		Dimmed:  []text.Span{spanOf(src, "Thanks.")},
		Pins:    []track.Pin{{Span: spanOf(src, "First\nsecond\nthird\n"), Finding: "f", Whole: true}},
		Locked:  []text.Span{spanOf(src, "Bye")},
		Authors: []track.Region{{Span: spanOf(src, "Bye"), Author: track.Person}},
	}
	p := open(dark, sheet, 30, 7)
	wantInk(t, p, theme.Dimmed, "Thanks.")
	for _, want := range []string{"3 ○ First", "4 │ second", "5 ╰ third", "Lp 7   Bye"} {
		if !strings.Contains(frame(p), want) {
			t.Errorf("no %q in\n%s", want, frame(p))
		}
	}
}
