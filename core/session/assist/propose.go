package assist

import (
	"cmp"
	"fmt"
	"slices"

	"redline/core/agent"
	"redline/core/doc/text"
	"redline/core/finding"
	"redline/core/review"
)

// longestNote bounds what an agent says of one fix.
const longestNote = 2 << 10

// propose offers some fixes in one step.
func (a *Assistant) propose(c *Call, fixes []agent.Drafted) error {
	p := review.Proposal{Asked: map[string]string{}, AskedAt: c.askedAt, Scope: c.request.Scope}
	for _, file := range c.request.Files {
		p.Asked[file.Name] = file.Text
	}
	var keys []string
	for _, drafted := range fixes {
		fix := review.ProposedFix{Finding: drafted.Finding, Fix: drafted.Fix}
		fix.Note = text.Head(noteOn(drafted), longestNote)
		if fix.Finding == "" {
			fix.Edits, keys = c.unraised(fix.Edits, keys)
		}
		p.Fixes = append(p.Fixes, fix)
	}
	if err := a.session.DoAs(agentNamed(c.Agents[0].Name), review.Propose(p)); err != nil {
		return err
	}
	for _, key := range keys {
		c.raised[key] = true
	}
	for _, fix := range fixes {
		if fix.Finding != "" && !slices.Contains(c.Answered, fix.Finding) {
			c.Answered = append(c.Answered, fix.Finding)
		}
	}
	return nil
}

func noteOn(drafted agent.Drafted) string {
	note := drafted.Fix.Note
	switch {
	case drafted.Unknown != "":
		return cmp.Or(note, "An edit") + " (for " + drafted.Unknown + ", which is no finding here)"
	case drafted.Declined:
		return cmp.Or(note, "It gave no reason.")
	case len(drafted.Refused) > 0 && note == "":
		return describeRefusal(drafted.Refused[0])
	}
	return note
}

// unraised leaves out the edits that an earlier report of the same reply had, and adds the keys of the rest.
func (c *Call) unraised(all finding.Edits, keys []string) (finding.Edits, []string) {
	fresh := finding.Edits{}
	for file, edits := range all {
		for _, e := range edits {
			key := fmt.Sprint(file, e)
			if !c.raised[key] && !slices.Contains(keys, key) {
				fresh[file], keys = append(fresh[file], e), append(keys, key)
			}
		}
	}
	return fresh, keys
}
