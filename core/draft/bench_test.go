package draft_test

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"redline/core/draft"
)

// sized is a pair with a section for each 700 bytes, and a question, its
// answer and a suggestion for every so many sections.
func sized(sections, every int) (src, review string) {
	var questions, body, answers, suggestions strings.Builder
	for i := 1; i <= sections; i++ {
		fmt.Fprintf(&body, "## %d. Locker bank\n\n%s\n\n- Call `open_door%d` once.\n- Log the code.\n\n", i,
			strings.Repeat("A courier leaves the parcel, and the locker sends its code to the owner.\n", 9), i)
		if i%every == 0 {
			fmt.Fprintf(&questions, "- [ ] Should bank%d keep a parcel over the weekend?\n", i)
			fmt.Fprintf(&answers, "- [x] ~~Should bank%d keep parcels?~~ **RESOLVED: Yes.** It has room.\n", i)
			fmt.Fprintf(&suggestions, "- **Doors:** "+[]string{"Section %d could name a limit.\n", "Time `open_door%d` out.\n"}[i/every%2], i)
		}
	}
	return "# Lockers\n\n" + asking + questions.String() + "\n" + body.String(),
		"# Review\n\n## Open Questions Resolved\n" + answers.String() + "\n## Tier 3: SUGGESTIONS\n" + suggestions.String() + "\n## Verdict\n[x] **APPROVED**\n"
}

// BenchmarkApply parses both texts and updates the draft.
func BenchmarkApply(b *testing.B) {
	for _, size := range []struct {
		name            string
		sections, every int
	}{{"20KB", 28, 7}, {"200KB", 280, 7}, {"2MB", 2800, 7}, {"8MB", 11200, 2800}, {"800Findings", 400, 1}, {"8000Findings", 4000, 1}} {
		b.Run(size.name, func(b *testing.B) {
			src, review := sized(size.sections, size.every)
			b.SetBytes(int64(len(src) + len(review)))
			b.ReportAllocs()
			for b.Loop() {
				if got := apply(b, src, applyOptions{}, read(b, review)); len(got.Changes) != 2*size.sections/size.every {
					b.Fatalf("%d changes", len(got.Changes))
				}
			}
		})
	}
}

// BenchmarkFiles gathers one verdict on one file, and on the same text cut into twenty.
func BenchmarkFiles(b *testing.B) {
	src, review := sized(280, 7)
	sections := strings.SplitAfter(src, "- Log the code.\n\n")
	for _, count := range []int{1, 20} {
		var files []string
		for part := range slices.Chunk(sections[:280], 280/count) {
			files = append(files, fmt.Sprintf("part%d.md", len(files)), strings.Join(part, ""))
		}
		b.Run(strconv.Itoa(count), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				must(draft.Gather(named(b, files...), read(b, review)))(b)
			}
		})
	}
}
