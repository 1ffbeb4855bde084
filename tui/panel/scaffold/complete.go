package scaffold

import (
	"strings"

	"redline/core/review"
	"redline/tui/ui/dialog"
	"redline/tui/ui/intent"
	"redline/tui/ui/keys"
)

// complete opens the box in which one typed line makes a test real.
func (m mender) complete(item *review.Item) intent.Intent {
	f, k := m.file, m.kit.Keys
	switch {
	case len(item.Fix.Edits) > 0:
		return intent.Refusef("accept this with %s; then %s can change it", k.Key(keys.Accept), k.Key(keys.Edit))
	case !f.Completable(item) && !f.TakesLines() && f.Waivable(item):
		return intent.Refusef("the design declares nothing that one line could call; %s opens your editor, and %s waives the scenario", k.Key(keys.Edit), k.Key(keys.Reject))
	case !f.Completable(item):
		return intent.Refusef("one line cannot mend this; %s opens your editor there", k.Key(keys.Edit))
	}
	title, about, id := item.Test, m.words.message(item), ""
	if row := f.ScenarioOf(item); row != nil {
		title, about, id = summary(row), strings.Join(cells(row), "\n"), row.ID
	}
	plan := m.plan.For(f.Name)
	offered := offers(plan.Offers(id))
	return dialog.Prompt{
		Title: "Complete " + title, About: about, Initial: plan.Start(id), Verb: "make it a test", Complete: offered.complete,
		Changed: func(typed string) string {
			if edits, err := f.Completion(item, typed); err == nil {
				return "✓ " + strings.Join(strings.Fields(edits[len(edits)-1].New), " ")
			}
			return offered.guide(plan.Forms(), typed)
		},
		Submit: func(typed string) intent.Intent { return intent.Do{Action: f.Complete(item, typed)} },
	}.Open(m.kit)
}
