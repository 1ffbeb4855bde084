package session_test

import (
	"fmt"
	"strings"
	"testing"

	"redline/core/output/report"
	"redline/core/review"
	"redline/core/session"
	"redline/core/session/sessiontest"
	"redline/core/sys/testkit"
)

// large is a review of so many sections, with a finding on each that has its own fix.
func large(b *testing.B, count int) *sessiontest.Place {
	sections, issues := make([]string, count), make([]string, count)
	for n := range count {
		sections[n], issues[n] = part(n)
		issues[n] = strings.Replace(issues[n], `"quote"`, fmt.Sprintf(`"replacements":[{"old":"s%dx runs","new":"s%[1]dx works"}],"quote"`, n), 1)
	}
	return newPlace(b).Put(draft, strings.Join(sections, "")).Put(said, verdictOf("revise", issues...)).Open(said)
}

func reopen(b *testing.B, p *sessiontest.Place) {
	p.Close()
	p.Session = nil
	for b.Loop() {
		s, err := p.Try()
		testkit.Must(b, err)
		testkit.Must(b, s.Close())
	}
}

func BenchmarkOpenASharedReviewOf5000Events(b *testing.B) {
	ada := large(b, 2000)
	for n := 0; len(ada.Review().Events()) < 5000; n++ {
		id := fmt.Sprint("f", n%2000)
		ada.Do(review.Decline(id, "Known."), review.AddNote(id, "See the list."), review.AddNote(id, "Oops."), review.Undo())
		if n%25 == 24 {
			ada.Edit("nightly", "hourly")
		}
	}
	reopen(b, sessiontest.New(b, "Grace", ada.Get(draft)).Put(shared, packed(ada)))
}

func BenchmarkMerge2000Findings(b *testing.B) {
	ada := large(b, 2000).Do(review.AddNote("f0", "Ask Grace."))
	grace := send(ada, sessiontest.New(b, "Grace", "")).Do(review.AcceptAll())
	ada.Do(review.Each(ada.Review().Findings.All()[:500], review.Decline, "Known."))
	reopen(b, ada.Put(shared, packed(grace)))
}

func BenchmarkFeedbackOn2000Findings(b *testing.B) {
	p := large(b, 2000)
	p.Do(review.Each(p.Review().Findings.All()[:1000], review.Decline, "Known.")).Decide(sendBack)
	subject, err := session.Subject(p.Review(), p.Session, "")
	testkit.Must(b, err)
	for b.Loop() {
		report.Feedback(subject)
	}
}
