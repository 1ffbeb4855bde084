package scaffold

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"redline/core/doc/text"
	"redline/core/review"
	"redline/core/session/suite"
	"redline/core/testgen/design"
	"redline/core/testgen/validate"
	"redline/tui/ui/dialog"
	"redline/tui/ui/draw"
	"redline/tui/ui/intent"
	"redline/tui/ui/keys"
)

// outline lists the requirements that have no real test, then the tests of every file, to jump to.
func (p *Panel) outline() intent.Intent {
	menu := dialog.Menu{Title: "Tests"}
	for _, requirement := range p.suite.Untested() {
		menu.Choices = append(menu.Choices, dialog.Choice{
			Label: requirement.ID + ": " + text.Head(requirement.Text, 200), Detail: "no real test",
			Pick: func() intent.Intent { return p.goToRequirement(requirement) },
		})
	}
	leadsWithTests := len(menu.Choices) == 0
	for _, f := range p.suite.Files {
		jump := func(line int) func() intent.Intent {
			return func() intent.Intent {
				visited := p.visit(f)
				p.Document().GoTo(f.Document().Name, line)
				return visited
			}
		}
		if f == p.file && leadsWithTests {
			menu.Cursor = len(menu.Choices)
		}
		menu.Choices = append(menu.Choices, dialog.Choice{Label: f.Name, Pick: jump(1)})
		checked := f.Checked()
		lines := text.IndexLines(checked.Text)
		for _, test := range checked.Tests {
			line := lines.Number(test.Span.Start)
			menu.Choices = append(menu.Choices, dialog.Choice{Indent: 1, Label: markOf(test) + test.Name, Detail: strconv.Itoa(line), Pick: jump(line)})
		}
	}
	return menu.Open(p.kit)
}

func markOf(test validate.Test) string {
	switch {
	case test.Real:
		return "✓ "
	case test.Waived != "":
		return "– "
	}
	return "! "
}

// goToRequirement moves to the first thing that is left to do for a requirement.
func (p *Panel) goToRequirement(requirement design.Requirement) intent.Intent {
	serves := func(row *design.Scenario) bool {
		return row != nil && slices.Contains(row.Requirements, requirement.ID)
	}
	for _, f := range p.suite.Files {
		if !slices.ContainsFunc(scenariosToDo(f), func(id string) bool { return serves(p.suite.Scenario(id)) }) {
			continue
		}
		visited := p.visit(f)
		p.cursor.current()
		p.Document().Refocus()
		p.cursor.moveTo(max(0, slices.IndexFunc(p.cursor.items, func(item *review.Item) bool { return serves(p.file.ScenarioOf(item)) })))
		return visited
	}
	if slices.ContainsFunc(p.suite.Plan.Design.Scenarios, func(row design.Scenario) bool { return serves(&row) }) {
		return intent.Say("Every scenario for " + draw.Line(requirement.ID) + " is waived.")
	}
	return intent.Say("No scenario cites " + draw.Line(requirement.ID) + ". Add one to the design.")
}

// scenariosToDo is the ids of the scenarios that a file has findings on. The file need not be open.
func scenariosToDo(f *suite.File) (ids []string) {
	checked := f.Checked()
	faulty := map[string]bool{}
	for _, found := range checked.Findings {
		faulty[found.Test] = true
		if found.Rule == validate.MissingScenario {
			ids = append(ids, found.Subject)
		}
	}
	for _, test := range checked.Tests {
		if faulty[test.Name] {
			ids = append(ids, test.Scenario())
		}
	}
	return ids
}

// untested is a row that names the requirements without a real test, as many as fit. It is empty if there are none.
func (o overview) untested(width int) []string {
	if o.file == nil {
		return nil
	}
	requirements := o.suite.Untested()
	var ids []string
	row := ""
	for n, requirement := range requirements {
		ids = append(ids, draw.Line(requirement.ID))
		longer := " No real test: " + strings.Join(ids, ", ")
		if more := len(requirements) - n - 1; more > 0 {
			longer += fmt.Sprintf(" +%d", more)
		}
		longer += fmt.Sprintf(" · %s lists", o.kit.Keys.Key(keys.Outline))
		if row != "" && ansi.StringWidth(longer) > width {
			break
		}
		row = longer
	}
	if row == "" {
		return nil
	}
	return []string{o.kit.Warn.Render(row)}
}
