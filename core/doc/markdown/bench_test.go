package markdown

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"redline/core/doc/text"
)

func BenchmarkParse(b *testing.B) {
	sample, err := os.ReadFile("../../../testdata/demo/draft.md")
	if err != nil {
		b.Fatal(err)
	}
	for _, size := range []int{20 << 10, 200 << 10, 2 << 20, text.MaxFileSize} {
		src := strings.Repeat(string(sample), size/len(sample))
		b.Run(fmt.Sprintf("%dKB", size>>10), func(b *testing.B) {
			b.SetBytes(int64(len(src)))
			for b.Loop() {
				if _, err := Parse(src); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

// BenchmarkHostile fills the largest file with what is hardest to parse. A
// refusal is as good as a result here.
func BenchmarkHostile(b *testing.B) {
	const table = "|a|\n|-|\n"
	var ticks string
	for n := range 70 {
		ticks += strings.Repeat("`", n+1) + " "
	}
	for _, shape := range []struct{ name, start, fill string }{
		{"quotes", "", ">"},
		{"bullets", "", "- "},
		{"links", "", "[a]("},
		{"emphasis", "", "*a_ "},
		{"tags", "", "<a>"},
		{"items", "", "- a\n"},
		{"headings", "", "#\n"},
		{"short lines", "", "a\n"},
		{"empty code", "```\n", "\n"},
		{"blank lines in deep lists", strings.Repeat("- ", MaxDepth) + "a\n", "\n"},
		{"spaces in deep lists", strings.Repeat("- ", MaxDepth) + "a\n", " "},
		{"long line in deep lists", strings.Repeat("- ", MaxDepth), "a"},
		{"deep quotes", "", strings.Repeat(">", MaxDepth) + "\n"},
		{"pipes", table, "|"},
		{"backticks", table, ticks},
		{"underlines", strings.Repeat("a\n", 1<<16) + table, "===\n"},
	} {
		b.Run(shape.name, func(b *testing.B) {
			times := text.MaxFileSize / len(shape.fill)
			if strings.HasSuffix(shape.fill, "\n") {
				times = min(times, text.MaxLines-strings.Count(shape.start, "\n"))
			}
			src := shape.start + strings.Repeat(shape.fill, times)
			for b.Loop() {
				if doc, err := Parse(src); err == nil {
					doc.Cells(doc.Lines.Span(doc.Lines.Count()))
				}
			}
		})
	}
}
