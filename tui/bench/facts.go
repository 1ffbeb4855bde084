package bench

import (
	"fmt"

	"charm.land/lipgloss/v2"
)

// Fact is a few words for the top bar, with the gap before them.
type Fact struct {
	Style lipgloss.Style
	Words string
}

// Briefest is the greatest brevity that facts are asked for in.
const Briefest = 3

// Facts gives the reviewer's status and the progress, in fewer words as brevity grows.
func (b *Bench) Facts(brevity int) (facts []Fact) {
	if inputs := b.Session.Inputs; len(inputs.Verdicts) > 0 {
		gap := "  "
		if brevity < Briefest {
			facts, gap = []Fact{{b.kit.Dim, "  verdict:"}}, " "
		}
		style, word := b.kit.Status(inputs.Status)
		facts = append(facts, Fact{style.Bold(true), gap + word})
	}
	if badge := b.Reader.Badge(); badge != "" {
		return append(facts, Fact{b.kit.Accent, "  " + badge})
	}
	return append(facts, b.Progress(brevity)...)
}

func (b *Bench) decided(brevity int) (facts []Fact) {
	if decided, all := b.Session.Progress(); all > 0 {
		form := []string{"  %d of %d decided", "  %d/%d decided", "  %d/%d"}[min(brevity, 2)]
		facts = append(facts, Fact{b.kit.Text, fmt.Sprintf(form, decided, all)})
	}
	if b.Session.Round > 1 && brevity < 2 {
		facts = append(facts, Fact{b.kit.Dim, fmt.Sprintf("  round %d", b.Session.Round)})
	}
	return facts
}
