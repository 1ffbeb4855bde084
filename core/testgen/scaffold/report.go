package scaffold

import (
	"strings"

	"redline/core/testgen/validate"
)

// Report is the JSON of the contract.
type Report struct {
	ModulePath string          `json:"module_path"`
	Modules    []string        `json:"modules"`
	Imports    []string        `json:"imports_needed"`
	Scenarios  []ScenarioEntry `json:"scenarios"`
	Source     string          `json:"generated_tests"`
	Validation validate.Result `json:"validation_result"`
	Attempts   int             `json:"scaffold_attempts"`
	Written    string          `json:"written,omitempty"` // the path, if the file was written
	Error      string          `json:"error,omitempty"`   // why there are no tests, or why the agent failed
}

// ScenarioEntry is a scenario in a Report.
type ScenarioEntry struct {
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
		Modules: append([]string{}, p.Design.Modules...), Imports: []string{}, Scenarios: []ScenarioEntry{},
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
		report.Scenarios = append(report.Scenarios, ScenarioEntry{row.ID, t.Name, row.Description, row.Input, row.Expected, strings.Join(row.Requirements, ", "), t.Missing})
	}
	return report
}
