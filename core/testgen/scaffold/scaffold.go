// Package scaffold turns the scenarios of a design into pytest source. A row
// that gives a call and a checkable result becomes a real test; any other
// becomes a test that fails and says what is missing. No check is invented.
//
// A row goes through read, in row.go. choose.go and guess.go find its function,
// parser.go and bind.go make the call, outcome.go and checks.go read what is
// expected, and gaps.go refuses a reading that might fail on right code.
package scaffold

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"redline/core/doc/text"
	"redline/core/testgen/design"
)

const (
	indent = "    "
	// unwrittenCall opens the one statement of a test whose row was not enough.
	unwrittenCall = `pytest.fail("Unwritten: `
)

// Test is the pytest function for one scenario.
type Test struct {
	Scenario design.Scenario
	Name     string
	Missing  string // what the row lacks; "" if the test is real
	body     []string
}

// Plan is the tests that a design gives, and the names that it offers to more.
// It does not change once made.
type Plan struct {
	Design *design.Design
	Tests  []Test
	scope  *scope
}

// New reads every scenario of a design.
func New(d *design.Design) *Plan {
	p := &Plan{Design: d, scope: newScope(d), Tests: make([]Test, len(d.Scenarios))}
	names := map[string]int{}
	readings := make([]reading, len(d.Scenarios))
	firstToCall := map[string]int{}
	for i, row := range d.Scenarios {
		test := &p.Tests[i]
		test.Scenario, test.Name = row, testName(row)
		if names[test.Name]++; names[test.Name] > 1 {
			test.Name += "_take" + strconv.Itoa(names[test.Name])
		}
		r, err := p.scope.read(row)
		if err != nil {
			test.leaveUnwritten(err.Error())
			continue
		}
		readings[i], test.body = r, slices.Concat(r.steps, r.body(r.call))
		action := strings.Join(r.steps, "\n") + r.call.code
		if first, seen := firstToCall[action]; !seen {
			firstToCall[action] = i
		} else if r.contradicts(readings[first].outcome) {
			const reason = "scenario %s expects something else of the same call, so the rows leave something out"
			test.leaveUnwritten(fmt.Sprintf(reason, p.Tests[first].Scenario.ID))
			p.Tests[first].leaveUnwritten(fmt.Sprintf(reason, row.ID))
		}
	}
	return p
}

// Unfit says why no tests can be written for the design, or is nil.
func (p *Plan) Unfit() error {
	// A shell script is as often tested from pytest as in any other way.
	if language := p.Design.Language; !slices.Contains([]string{design.Python, "shell", ""}, language) {
		return fmt.Errorf("the design is for %s, and only pytest tests for Python can be written", language)
	}
	switch {
	case len(p.Tests) > 0:
		return nil
	case len(p.Design.Rows) > 0:
		return errors.New("all of the design's tests are manual; add an automated scenario to its test table")
	}
	return errors.New(`the design has no test table; add one under a heading such as "Test Scenarios", with the columns ID, Scenario, Input and Expected Output`)
}

func (t *Test) leaveUnwritten(missing string) {
	t.Missing, t.body = missing, nil
	for _, cell := range [][2]string{{"Input", t.Scenario.Input}, {"Expected", t.Scenario.Expected}, {"Passes if", t.Scenario.Criteria}} {
		if cell[1] != "" {
			t.body = append(t.body, "# "+cell[0]+": "+text.Visible(shorten(cell[1], 300)))
		}
	}
	t.body = append(t.body, unwrittenCall+quote(missing)[1:]+")")
}

// testName leaves out other numbers, which could be taken for another scenario's.
func testName(row design.Scenario) string {
	description := row.Description
	if plan := strings.Trim(row.Rows[len(row.Rows)-1].Description, "`"); strings.HasPrefix(plan, "test_") && isName(plan) {
		description = plan
	}
	name := "test_" + strings.Join(design.Words(row.ID), "_")
	for i, w := range design.Words(design.WithoutCitations(shorten(description, maxCell))) {
		if len(name)+len(w) > 60 {
			break
		}
		if isName("_"+w) && !idLike().MatchString(w) && (i > 0 || w != "test") {
			name += "_" + w
		}
	}
	return name
}

var idLike = text.Pattern(`^t?\d`)

func (t Test) source() string {
	row := t.Scenario
	summary := row.ID + ": " + cmp.Or(strings.ReplaceAll(design.WithoutCitations(row.Description), "`", ""), row.Expected)
	if len(row.Requirements) > 0 {
		summary += " (" + strings.Join(row.Requirements, ", ") + ")"
	}
	lines := append([]string{"def " + t.Name + "() -> None:", `""` + quote(summary) + `""`}, t.body...)
	return strings.Join(lines, "\n"+indent) + "\n"
}

// Source is a whole test file.
func (p *Plan) Source() string {
	var out strings.Builder
	out.WriteString(`"""Tests of the design's scenarios."""` + "\n")
	for _, group := range importGroups(p.Imports()) {
		out.WriteString("\n" + strings.Join(group, "\n") + "\n")
	}
	for _, test := range p.Tests {
		out.WriteString("\n\n" + test.source())
	}
	return out.String()
}

// Imports is the statements that Source needs, one for each name.
func (p *Plan) Imports() []string { return p.scope.importsOf(bodies(p.Tests)) }

func bodies(tests []Test) (lines []string) {
	for _, test := range tests {
		lines = append(lines, test.body...)
	}
	return lines
}

// Offer is something that a typed line can call.
type Offer struct {
	Name      string // what to type before the bracket: "parse_size", "Cache().get"
	Signature string
}

// Offers lists the design's functions and methods, in its order.
func (p *Plan) Offers() []Offer {
	var offers []Offer
	for _, c := range p.scope.callables {
		if !c.constructor && c.code != "" {
			offers = append(offers, Offer{c.code, c.Signature})
		}
	}
	return offers
}
