package review_test

import (
	"fmt"
	"strings"
	"testing"

	"redline/core/review"
)

// crowded is a review of n findings, half of them accepted, with 100 bytes of draft for each.
func crowded(b *testing.B, n int) *rig {
	var draft strings.Builder
	findings := make([]string, n)
	for i := range findings {
		if i%10 == 0 {
			fmt.Fprintf(&draft, "## Part %d\n\n", i/10)
		}
		fmt.Fprintf(&draft, "Step s%dx runs nightly, and keeps all that it makes in a folder of its own until it is removed.\n\n", i)
		findings[i] = fmt.Sprintf(`{"id":"f%d","kind":"suggestion","severity":"minor","body":"Time step %[1]d.","quote":"Step s%[1]dx runs"}`, i)
		if i%2 == 0 {
			findings[i] = fmt.Sprintf(`{"id":"f%d","kind":"issue","severity":"high","body":"Step %[1]d is rare.","replacements":[{"old":"s%[1]dx runs nightly","new":"s%[1]dx runs hourly"}]}`, i)
		}
	}
	r := begin(b, draft.String(), revise(findings...))
	same(b, "findings", len(r.Items()), n)
	return r.do(func(s *review.Step) error {
		for i := 0; i < n; i += 4 {
			r.ok(review.Accept(fmt.Sprint("f", i), "")(s))
			r.ok(review.Accept(fmt.Sprint("f", i+1), "")(s))
		}
		return nil
	})
}

func BenchmarkCrowdedReview(b *testing.B) {
	for _, n := range []int{200, 2000} {
		run := func(name string, step func(*rig)) {
			b.Run(fmt.Sprintf("%s/%d", name, n), func(b *testing.B) {
				r := crowded(b, n)
				for b.Loop() {
					step(r)
				}
			})
		}
		run("accept", func(r *rig) { r.do(review.Accept("f2", "")) })
		run("undo and redo", func(r *rig) { r.do(review.Undo(), review.Redo()) })
		run("sheet", func(r *rig) { r.sheet("f3") })
		run("accept all", func(r *rig) { must(r.runner.Try(person, review.AcceptAll())) })
		run("land", func(r *rig) { must(r.runner.Try(person, review.Land())) })
	}
}
