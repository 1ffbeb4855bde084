package text

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

// prose is seeded lines of words, with a blank line after every few.
func prose(seed uint64, size, linesInParagraph int) string {
	random := rand.New(rand.NewPCG(seed, 0))
	var out strings.Builder
	for line := 1; out.Len() < size; line++ {
		for range 12 {
			fmt.Fprintf(&out, "w%d ", random.IntN(5000))
		}
		out.WriteString("end.\n")
		if line%linesInParagraph == 0 {
			fmt.Fprintf(&out, "\n## Part %d\n", line)
		}
	}
	return out.String()
}

func BenchmarkDiff(b *testing.B) {
	for _, size := range []int{20 << 10, 200 << 10, 2 << 20, MaxFileSize} {
		before := prose(1, size, 50)
		for _, change := range []struct{ name, after string }{
			{"a few words", strings.ReplaceAll(before, "w77 ", "other ")},
			{"every line", strings.ReplaceAll(before, "end.", "stop.")},
			{"a rewrite", prose(2, size, 50)},
		} {
			b.Run(fmt.Sprintf("%s/%dKB", change.name, size>>10), func(b *testing.B) {
				for b.Loop() {
					Diff(before, change.after)
				}
			})
		}
	}
}

func BenchmarkCarry(b *testing.B) {
	before := prose(1, 200<<10, 5)
	carrier := Through(Diff(before, strings.ReplaceAll(before, "end.", "stop.")))
	for at := 0; b.Loop(); at = (at + 997) % len(before) {
		carrier.Span(Span{Start: at, End: at + 40})
	}
}

func BenchmarkRead(b *testing.B) {
	src := prose(1, 20<<10, 5)
	b.SetBytes(int64(len(src)))
	for b.Loop() {
		if _, err := Read("draft.md", strings.NewReader(src)); err != nil {
			b.Fatal(err)
		}
	}
}
