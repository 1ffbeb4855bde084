package page_test

import (
	"fmt"
	"strings"
	"testing"

	"redline/core/doc/markdown"
	"redline/core/doc/text"
	"redline/core/doc/track"
	"redline/tui/page"
)

const section = "## Part\n\nThe **exporter** streams `rows` to a [bucket](https://example.com/b), and retries twice.\n\n" +
	"- [ ] Should a retry wait longer each time?\n- Old files are *kept* for a week.\n\n" +
	"| Id | Scenario | Expected |\n|---|---|---|\n" + tableRow + tableRow + tableRow + "\n```python\n" + codeLine + codeLine + "```\n\n"

const (
	tableRow = "| 010 | Export a `large` table while the disk is nearly full | A **clear** error, and no partial file |\n"
	codeLine = "    total = retry(export, \"twice\", limit=3)  # a comment\n"
)

func filled(head, part string, size int) string { return head + strings.Repeat(part, size/len(part)) }

// withFindings spreads changes of one word evenly over a text.
func withFindings(src, word string, n int) track.Sheet {
	sheet := track.Sheet{Text: src}
	for at, i := 0, 0; i < n; i++ {
		at = max(at, i*len(src)/n)
		found := strings.Index(src[at:], word)
		if found < 0 {
			break
		}
		span, id := text.Span{Start: at + found, End: at + found + len(word)}, fmt.Sprint(i)
		sheet.Changes = append(sheet.Changes, track.Change{Span: span, Before: word, After: "other", Finding: id})
		sheet.Pins = append(sheet.Pins, track.Pin{Span: span, Finding: id})
		at = span.End
	}
	return sheet
}

func eachDraft(b *testing.B, run func(b *testing.B, sheet track.Sheet, doc *markdown.Doc)) {
	for _, draft := range []struct {
		name  string
		sheet track.Sheet
	}{
		{"20KB", withFindings(filled("", section, 20<<10), "twice", 10)},
		{"200KB", withFindings(filled("", section, 200<<10), "twice", 10)},
		{"2MB", withFindings(filled("", section, 2<<20), "twice", 10)},
		{"2000findings", withFindings(filled("", section, 200<<10), "a", 2000)},
		{"table200KB", withFindings(filled("| a | b | c |\n|---|---|---|\n", tableRow, 200<<10), "disk", 10)},
		{"code200KB", withFindings(filled("```python\n", codeLine, 200<<10), "twice", 10)},
		{"line40KB", withFindings(filled("", "a **few** words, ", 40<<10), "words", 10)},
		{"quadratic40KB", track.Sheet{Text: filled("", "[a](*a_ ", 40<<10)}},
	} {
		doc, err := markdown.Parse(draft.sheet.Text)
		if err != nil {
			b.Fatal(err)
		}
		b.Run(draft.name, func(b *testing.B) { run(b, draft.sheet, doc) })
	}
}

// midway is a page as the screen opens it: on a finding halfway down.
func midway(sheet track.Sheet, doc *markdown.Doc) *page.Page {
	p := page.New(dark)
	p.SetSheet(sheet, doc)
	p.SetSize(112, 43)
	if len(sheet.Pins) > 0 {
		pin := sheet.Pins[len(sheet.Pins)/2]
		p.Show(pin.Finding, pin.Span)
	}
	p.Rows()
	return p
}

func BenchmarkFirstFrame(b *testing.B) {
	eachDraft(b, func(b *testing.B, sheet track.Sheet, doc *markdown.Doc) {
		for b.Loop() {
			midway(sheet, doc)
		}
	})
}

func BenchmarkScroll(b *testing.B) {
	eachDraft(b, func(b *testing.B, sheet track.Sheet, doc *markdown.Doc) {
		p := midway(sheet, doc)
		for i := 0; b.Loop(); i++ {
			if i%300 == 0 { // so that the rows to come were never laid out
				p = midway(sheet, doc)
			}
			p.Scroll(1)
			p.Rows()
		}
	})
}

func BenchmarkNewSheet(b *testing.B) {
	eachDraft(b, func(b *testing.B, sheet track.Sheet, doc *markdown.Doc) {
		p := midway(sheet, doc)
		for b.Loop() {
			p.SetSheet(sheet, doc)
			p.Rows()
		}
	})
}

func BenchmarkResize(b *testing.B) {
	eachDraft(b, func(b *testing.B, sheet track.Sheet, doc *markdown.Doc) {
		p := midway(sheet, doc)
		for i := 0; b.Loop(); i++ {
			p.SetSize(100+i%2, 43)
			p.Rows()
		}
	})
}

// BenchmarkSearch has queries that the source answers, and some that need the markup read.
func BenchmarkSearch(b *testing.B) {
	src := filled("", section, 2<<20)
	doc, err := markdown.Parse(src)
	if err != nil {
		b.Fatal(err)
	}
	for _, query := range []string{"t", "a ", "a r", "retries twice", "the exporter", "(", "*", "漢字"} {
		b.Run(query, func(b *testing.B) {
			p := midway(track.Sheet{Text: src}, doc)
			for b.Loop() {
				p.Search.For(query)
			}
		})
	}
}
