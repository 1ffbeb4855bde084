package resolve

import (
	"errors"
	"strings"

	"redline/core/doc/text"
	"redline/core/testgen/design"
)

// row is a scenario with its cells as plain text.
type row struct {
	design.Scenario
	// words is what it says of its subject. Only the scenario table's row
	// counts, since a number can pair rows by chance.
	words                     string
	input, expected, criteria string
	described                 description
}

func newRow(scenario design.Scenario) *row {
	if strings.Trim(scenario.Expected, "-—– ") == "" {
		if at := arrow().FindStringIndex(masked(scenario.Input)); at != nil {
			scenario.Input, scenario.Expected = scenario.Input[:at[0]], scenario.Input[at[1]:]
		}
	}
	return &row{
		Scenario: scenario, words: text.Head(scenario.Function+" "+scenario.Description, maxCell),
		input: plain(scenario.Input), expected: plain(scenario.Expected), criteria: plain(scenario.Criteria),
		described: describe(scenario.Input),
	}
}

// withInput is the row with another cell for its input.
func (row *row) withInput(cell string) *row {
	scenario := row.Scenario
	scenario.Input = cell
	return newRow(scenario)
}

var (
	errNoInput  = errors.New("the row gives no input")
	errNotValue = errors.New("the input is prose, not values or a call")

	arrow       = text.Pattern(` (→|->|=>) `)
	launcher    = text.Pattern(`^(python3?|-m)$`)
	noArguments = text.Pattern(`^(?i)(|-|—|–|n/a|none|\(none\)|no (args|arguments|input|parameters))$`)
	emptyInput  = text.Pattern(`(?i)\b(?:an )?empty (string|text|list|array|slice|dict|map)\b(?: (?:""|\[\]|\{\}))?`)
	commandLine = text.Pattern("^`([-\\w][-\\w ./=:,]*)`$")
)
