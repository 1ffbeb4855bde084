package agent

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"

	"redline/core/finding"
)

// Group is the units of a review that make one finding. It holds no words of the
// agent's and no status, so sorting can neither put words in a review nor approve.
type Group struct {
	Units    []int // indexes, ascending
	Severity finding.Severity
	Place    finding.Location // zero unless the agent quoted one place of the files
}

type wireGroup struct {
	Units    []any  `json:"units"`
	Severity string `json:"severity"`
	File     string `json:"file"`
	Quote    string `json:"quote"`
}

// SortUnits has the agent say which units of a review of the request's files are
// findings. The groups are in the review's order, and no unit is in two.
func (a Agent) SortUnits(ctx context.Context, m *Meter, r Request, units []string) ([]Group, error) {
	r.Mode, r.units = Sort, units
	w, err := a.askFor(ctx, m, r, "groups", func(w wireReply) bool { return w.Groups != nil })
	if err != nil {
		return nil, err
	}
	var groups []Group
	taken := make([]bool, len(units))
	finder := newFinder(r.Files)
	for _, sorted := range w.Groups {
		group := Group{Severity: severityOf(sorted.Severity)}
		for _, unit := range sorted.Units {
			number, _ := strconv.Atoi(idOf(unit))
			if number >= 1 && number <= len(units) && !taken[number-1] {
				taken[number-1] = true
				group.Units = append(group.Units, number-1)
			}
		}
		if len(group.Units) == 0 {
			continue
		}
		slices.Sort(group.Units)
		if sorted.Quote != "" && len(groups) < maxEdits {
			group.Place, _ = finder.locate(sorted.File, sorted.Quote) // a finding can do without a place
		}
		groups = append(groups, group)
	}
	slices.SortFunc(groups, func(a, b Group) int { return cmp.Compare(a.Units[0], b.Units[0]) })
	return groups, nil
}

// severityOf takes any other word as blocking, so that it cannot ease an approval.
func severityOf(word string) finding.Severity {
	severity := finding.Severity(strings.ToLower(strings.TrimSpace(word)))
	if severity == finding.High || severity == finding.Minor {
		return severity
	}
	return finding.Blocking
}
