package scaffold

import (
	"strings"

	"redline/core/testgen/design"
	"redline/core/testgen/validate"
)

// Report is the JSON of the contract.
type Report struct {
	Language   string          `json:"language"`
	ModulePath string          `json:"module_path"`
	Modules    []string        `json:"modules"`
	Imports    []string        `json:"imports_needed"`
	Scenarios  []ScenarioEntry `json:"scenarios"`
	Manual     []ScenarioEntry `json:"manual_scenarios"` // these become waived tests
	Source     string          `json:"generated_tests"`
	Validation validate.Result `json:"validation_result"`
	Attempts   int             `json:"scaffold_attempts"`
	Written    string          `json:"written,omitempty"`         // the path, if the file was written
	Dropped    []string        `json:"dropped_answers,omitempty"` // why an agent's answers were not taken
	Error      string          `json:"error,omitempty"`           // why there are no tests, or why the agent failed
}

// ScenarioEntry is a scenario in a Report.
type ScenarioEntry struct {
	Line         int    `json:"line"`
	ID           string `json:"test_id"`
	Name         string `json:"test_name"`
	Description  string `json:"description"`
	Input        string `json:"input_values"`
	Expected     string `json:"expected_output"`
	Requirements string `json:"requirement_id"`
	Missing      string `json:"missing,omitempty"` // what the row lacks to be a test
}

// Report describes the plan and what came of it.
func (p *Plan) Report(r Result) Report {
	report := Report{
		Language: p.Language(), Modules: append([]string{}, p.target.API().Modules...), Imports: []string{},
		Scenarios: []ScenarioEntry{}, Manual: []ScenarioEntry{}, Dropped: r.Dropped,
		Source: r.File().Text, Validation: r.Result(), Attempts: r.Attempts,
	}
	if len(report.Modules) > 0 {
		report.ModulePath = report.Modules[0]
	}
	if report.Source == "" {
		report.Validation.IsValid = false
	} else {
		report.Imports = append(report.Imports, p.Imports()...)
	}
	for _, t := range p.Tests {
		row := t.Scenario
		entry := ScenarioEntry{row.Line, row.ID, t.Name, row.Description, row.Input, row.Expected, strings.Join(row.Requirements, ", "), t.Missing}
		if row.Manual {
			report.Manual = append(report.Manual, entry)
		} else {
			report.Scenarios = append(report.Scenarios, entry)
		}
	}
	return report
}

// Untested is the requirements for which the files have no test that is real and up to date.
// Those that no scenario cites come last, since no work on the tests can settle them.
func (p *Plan) Untested(files ...validate.File) []design.Requirement {
	tested := map[string]bool{}
	for _, file := range files {
		stale := testsWith(file, validate.Stale)
		for _, test := range file.Tests {
			for _, id := range test.Covers {
				if planned := p.test(id); planned != nil && test.Real && !stale[test.Name] {
					for _, requirement := range planned.Scenario.Requirements {
						tested[requirement] = true
					}
				}
			}
		}
	}
	var cited, uncited []design.Requirement
	isCited := map[string]bool{}
	for _, scenario := range p.Design.Scenarios {
		for _, requirement := range scenario.Requirements {
			isCited[requirement] = true
		}
	}
	for _, requirement := range p.Design.Requirements {
		if !isCited[requirement.ID] {
			uncited = append(uncited, requirement)
		} else if !tested[requirement.ID] {
			cited = append(cited, requirement)
		}
	}
	return append(cited, uncited...)
}

// testsWith is the names of a file's tests that break a rule.
func testsWith(file validate.File, rule string) map[string]bool {
	names := map[string]bool{}
	for _, f := range file.Findings {
		names[f.Test] = names[f.Test] || f.Rule == rule
	}
	return names
}
