package session_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"redline/core/finding"
	"redline/core/review"
	"redline/core/session/sessiontest"
)

// Two people work at random and pass the review back and forth, with or without the draft.
func TestWhatIsExportedOpensAndAnUndecidedBlockerStaysOpen(t *testing.T) {
	const untouched = "Nobody decides this."
	for seed := range uint64(10) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			random := rand.New(rand.NewPCG(seed, 1))
			ada, grace := team(t)
			send(ada.Do(review.Comment(finding.Location{}, untouched, review.AsBlocking)).Decide(sendBack).Open(), grace)
			people := []*sessiontest.Place{ada, grace}
			for n := range 30 {
				who := random.IntN(2)
				p, other := people[who], people[1-who]
				items := p.Review().Findings.Where(func(i *review.Item) bool { return i.Body != untouched })
				id, words := "", fmt.Sprint("words ", n)
				if len(items) > 0 {
					id = items[random.IntN(len(items))].ID
				}
				actions := []review.Action{
					review.Accept(id, words), review.Decline(id, words), review.RequestChange(id, words), review.MarkFixed(id, words),
					review.Reinstate(id), review.AddNote(id, words), review.SetSeverity(id, finding.High), review.Undo(), review.Redo(), review.Write(),
					review.Comment(finding.Location{}, words, review.Plain), review.Decide(sendBack), review.Decide(reject),
					review.Rewrite(draft, strings.Replace(p.Preview(), []string{"never", "Files", "\n\n"}[n%3], " "+words+"\n\n", 1)),
				}
				_ = p.Session.Do(actions[random.IntN(len(actions))]) // a refusal changes nothing
				switch random.IntN(6) {
				case 0:
					send(p, other)
				case 1:
					other.Put(shared, packed(p)).Open()
				}
				if p.Review().Decided != nil {
					p.Open()
				}
				for _, each := range people {
					blockers := each.Review().Findings.Where(func(i *review.Item) bool { return i.Body == untouched && i.Blocks() })
					each.Same(fmt.Sprint("blockers after step ", n), len(blockers), 1)
				}
			}
		})
	}
}
