package session_test

import (
	"fmt"
	"strings"
	"testing"

	"redline/core/review"
	"redline/core/sys/testkit"
)

func part(n int) (section, issue string) {
	return fmt.Sprintf("## Part %d\n\nStep s%[1]dx runs nightly, and keeps all that it makes in a folder of its own.\n\n", n),
		fmt.Sprintf(`{"id":"f%d","kind":"issue","severity":"high","body":"Step s%[1]dx is rare.","quote":"s%[1]dx runs"}`, n)
}

func BenchmarkResume5000Events(b *testing.B) {
	var sections, issues [200]string
	for n := range sections {
		sections[n], issues[n] = part(n)
	}
	p := newPlace(b).Put(draft, strings.Join(sections[:], "")).Put(said, verdictOf("revise", issues[:]...)).Open(said)
	for n := 0; len(p.Review().Events()) < 5000; n++ {
		id := fmt.Sprint("f", n%200)
		p.Do([]review.Action{review.Accept(id, ""), review.Decline(id, "Known."), review.Undo(), review.RequestChange(id, "Say how often."), review.AddNote(id, "Hourly?")}[n%5])
		if n%100 == 99 {
			p.Edit("nightly", "hourly")
		}
	}
	for b.Loop() {
		p.Open(said)
	}
}

// Both open 2,000 sections with a finding on every twentieth.
func BenchmarkOpen(b *testing.B) {
	for _, files := range []int{1, 20} {
		b.Run(fmt.Sprint(files, "_files"), func(b *testing.B) {
			p, texts := newPlace(b), make([]string, files)
			var issues []string
			for n := range 2000 {
				section, issue := part(n)
				if texts[n*files/2000] += section; n%20 == 0 {
					issues = append(issues, issue)
				}
			}
			p.Put(said, verdictOf("revise", issues...)).Drafts = nil
			for n, src := range texts {
				p.Drafts = append(p.Drafts, fmt.Sprint("part", n, ".md"))
				p.Put(p.Drafts[n], src)
			}
			for b.Loop() {
				s, err := p.Try(said)
				testkit.Must(b, err)
				testkit.Must(b, s.Close())
			}
		})
	}
}
