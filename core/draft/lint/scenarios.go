package lint

import (
	"strings"

	"redline/core/finding"
)

// uncoveredRequirements needs the scenarios to say what they cover. Where most
// do not, or none cites a requirement of that series, a missing citation means nothing.
func uncoveredRequirements(s subject) []finding.Finding {
	covered, citing := map[string]bool{}, 0
	for _, row := range s.Rows {
		for _, id := range row.Requirements {
			covered[id], covered[series(id)] = true, true
		}
	}
	for _, scenario := range s.Scenarios {
		if len(scenario.Requirements) > 0 {
			citing++
		}
	}
	if 2*citing < len(s.Scenarios) {
		return nil
	}
	var found []finding.Finding
	for _, r := range s.Requirements {
		if !covered[r.ID] && covered[series(r.ID)] {
			found = append(found, doubt("uncovered-requirement", r.Span, "No scenario covers "+r.ID,
				"add one, or cite ("+r.ID+") in the scenario that tests it."))
		}
	}
	return found
}

// series is the "NFR-" of "NFR-2".
func series(id string) string { return strings.TrimRight(id, "0123456789.") }

// duplicateScenarios lets the plan, the scenarios and the manual tests each
// list a test once.
func duplicateScenarios(s subject) []finding.Finding {
	type listing struct {
		key          string
		plan, manual bool
	}
	var found []finding.Finding
	seen := map[listing]bool{}
	for _, row := range s.Rows {
		l := listing{row.Key(), row.Plan, row.Manual}
		if seen[l] {
			found = append(found, fault("duplicate-scenario", row.Span, "An earlier scenario also has the id "+row.ID, "give this one its own."))
		}
		seen[l] = true
	}
	return found
}
