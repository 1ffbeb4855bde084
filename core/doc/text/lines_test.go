package text

import (
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestLinesAgreeWithCounting(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		src := anyText().Draw(t, "src")
		lines, number, at := IndexLines(src), 0, 0
		for whole := range strings.Lines(src) {
			number++
			want, ended := strings.CutSuffix(whole, "\n")
			if ended {
				want = strings.TrimSuffix(want, "\r")
			}
			first, last := lines.Range(Span{at, at + len(whole)})
			if got := lines.Span(number).Of(src); got != want || first != number || last != number {
				t.Fatalf("line %d is %q, at lines %d-%d", number, got, first, last)
			}
			at += len(whole)
		}
		if lines.Count() != max(number, 1) {
			t.Fatalf("%d lines, want %d", lines.Count(), number)
		}
	})
}

func TestLinesOutOfRange(t *testing.T) {
	lines := IndexLines("a\nb\n")
	if lines.Span(0) != (Span{0, 1}) || lines.Span(9) != (Span{2, 3}) || lines.Number(99) != 2 {
		t.Errorf("got %v, %v and %d", lines.Span(0), lines.Span(9), lines.Number(99))
	}
	if first, last := lines.Range(Span{}); first != 0 || last != 0 {
		t.Errorf("the whole text is at lines %d-%d", first, last)
	}
}

func TestNewTextTakesTheFirstLineEnd(t *testing.T) {
	for src, want := range map[string]string{"": "x\ny\n", "\n": "x\ny\n", "a\nb\r\n": "x\ny\n", "a\r\nb\n": "x\r\ny\r\n"} {
		if got := WithLineEnd("x\r\ny\n", LineEnd(src)); got != want {
			t.Errorf("in %q: got %q", src, got)
		}
	}
}

func TestTrim(t *testing.T) {
	for src, want := range map[string]string{"": "", " \r\n": "", "\t a b \r\n": "a b", "a": "a"} {
		if got := (Span{0, len(src)}).Trim(src).Of(src); got != want {
			t.Errorf("%q: got %q", src, got)
		}
	}
}
