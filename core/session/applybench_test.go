package session_test

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"redline/core/doc/markdown"
	"redline/core/doc/text"
	"redline/core/session"
	"redline/core/session/input"
	"redline/core/sys/config"
	"redline/core/sys/testkit"
	"redline/core/verdict"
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
	return "# Lockers\n\n## Open Questions\n\n" + questions.String() + "\n" + body.String(),
		"# Review\n\n## Open Questions Resolved\n" + answers.String() + "\n## Tier 3: SUGGESTIONS\n" + suggestions.String() + "\n## Verdict\n[x] **APPROVED**\n"
}

// timeApply parses some texts and their verdict, and updates the texts.
func timeApply(b *testing.B, files []text.File, review string, changes int) {
	b.ReportAllocs()
	opts := session.ApplyOptions{Options: session.Options{Config: config.Default()}}
	for b.Loop() {
		in := input.Input{Files: files}
		for _, file := range files {
			doc, err := markdown.ParseFile(file)
			testkit.Must(b, err)
			in.Docs = append(in.Docs, doc)
		}
		v, err := verdict.Read("verdict.md", review)
		testkit.Must(b, err)
		in.Verdicts = []verdict.Verdict{v}
		got, err := session.Apply(in, opts)
		testkit.Must(b, err)
		if len(got.Changes) != changes {
			b.Fatalf("%d changes", len(got.Changes))
		}
	}
}

func BenchmarkApply(b *testing.B) {
	for _, size := range []struct {
		name            string
		sections, every int
	}{{"20KB", 28, 7}, {"200KB", 280, 7}, {"2MB", 2800, 7}, {"8MB", 11200, 2800}, {"800Findings", 400, 1}, {"8000Findings", 4000, 1}} {
		b.Run(size.name, func(b *testing.B) {
			src, review := sized(size.sections, size.every)
			b.SetBytes(int64(len(src) + len(review)))
			timeApply(b, []text.File{{Name: "draft.md", Text: src}}, review, 2*size.sections/size.every)
		})
	}
}

// BenchmarkApplyToFiles applies one verdict to one file, and to the same text cut into twenty.
func BenchmarkApplyToFiles(b *testing.B) {
	src, review := sized(280, 7)
	sections := strings.SplitAfter(src, "- Log the code.\n\n")
	for _, count := range []int{1, 20} {
		var files []text.File
		for part := range slices.Chunk(sections[:280], 280/count) {
			files = append(files, text.File{Name: fmt.Sprintf("part%d.md", len(files)), Text: strings.Join(part, "")})
		}
		b.Run(strconv.Itoa(count), func(b *testing.B) { timeApply(b, files, review, 80) })
	}
}
