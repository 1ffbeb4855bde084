package verdict

import (
	"slices"

	"redline/core/doc/words"
	"redline/core/verdict/classify"
	"redline/core/verdict/segment"
	"redline/core/verdict/wording"
)

// takeAnalyses finds each section of checks that a finding stands for, as "Test coverage: see above"
// does for a coverage table. What such a section says must be done, such as its list of missing
// tests, is that finding's detail and no finding of its own. The result is the text to add to each.
func (p page) takeAnalyses() map[*segment.Unit]string {
	const most = 20 // bounds the work; a review has one or two
	details, found, tried := map[*segment.Unit]string{}, p.Findings(), 0
	for _, section := range p.Tree.Units {
		if section.Shape != segment.Heading || classify.RoleOf(section.Name()) != wording.Checks || tried == most {
			continue
		}
		from := slices.IndexFunc(section.Children, namesFaults)
		if from < 0 || slices.ContainsFunc(p.Tree.Within(section), classify.IsMarkedBlocker) {
			continue
		}
		tried++
		heading := words.Terms(section.Text)
		at := slices.IndexFunc(found, func(u *segment.Unit) bool {
			return u.Index > section.Last && p.Contexts[u.Index].Role == wording.Issues && words.Shared(words.Terms(u.Head), heading) >= 2
		})
		if at >= 0 {
			start := section.Children[from]
			details[found[at]] += "\n\n" + p.Tree.Text[start.Extent.Start:section.Extent.End]
			clear(p.Chosen[start.Index : section.Last+1])
			clear(p.Chance[start.Index : section.Last+1])
		}
	}
	return details
}

func namesFaults(u *segment.Unit) bool {
	return u.Shape != segment.Header && u.Name().Has(wording.Issues|wording.Actions|wording.Tag) && !u.SaysNone &&
		(len(u.Children) == 0 || !u.Children[0].SaysNone)
}
