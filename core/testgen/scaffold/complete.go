package scaffold

import (
	"fmt"
	"slices"
	"strings"

	"redline/core/doc/text"
	"redline/core/testgen/cases"
	"redline/core/testgen/resolve"
	"redline/core/testgen/target"
	"redline/core/testgen/validate"
)

// Offer is something that a typed line can call.
type Offer = resolve.Offer

// Offers lists the design's functions and methods that a typed line can
// call, those first that fit the scenario with this id, which may be "".
func (p *Plan) Offers(id string) []Offer {
	words := ""
	if planned := p.test(id); planned != nil {
		s := planned.Scenario
		words = text.Head(s.Function+" "+s.Description+" "+s.Input+" "+s.Expected, 4*longestComment)
	}
	return p.resolver.Offers(words)
}

// Start is what the line for completing a scenario's test starts with: the call and
// arguments that the scenario gives, or else the function that it names, or else "".
func (p *Plan) Start(id string) string {
	planned := p.test(id)
	switch {
	case planned == nil:
		return ""
	case planned.start != "":
		return planned.start + " "
	}
	return p.resolver.Named(planned.Scenario)
}

// Forms says in a few words what a typed line looks like in the plan's language.
func (p *Plan) Forms() string {
	failure := map[cases.ErrorStyle]string{cases.Thrown: "throws ERROR", cases.ThrownByName: "raises ERROR", cases.Returned: "fails with ERROR"}
	return "CALL == VALUE, or CALL " + failure[p.target.API().Errors]
}

// BeyondTheBody reports whether a test that breaks this rule would break it whatever statements it held.
func BeyondTheBody(rule string) bool {
	return rule == validate.MissingImport || rule == validate.NeverRuns || rule == validate.Shadowed
}

// Complete makes a test real with one typed line, such as `parse_size("2k") == 2000` or
// `parse_size("2q") raises ValueError`. Its placeholder goes, and whatever else it holds stays.
func (p *Plan) Complete(file validate.File, test validate.Test, line string) ([]text.Edit, error) {
	c := p.change(file)
	// On its own a call would read as "is true", which nobody has said of the one that the box starts with.
	if start := c.Start(test.Scenario()); start != "" && strings.TrimSpace(line) == strings.TrimSpace(start) {
		return nil, fmt.Errorf("say what the call gives: %s", c.Forms())
	}
	read, err := c.resolver.Line(line)
	if err != nil {
		return nil, fmt.Errorf("%w. Type a call and what it gives: %s", err, c.Forms())
	}
	code, err := c.target.Code(read)
	if err != nil {
		return nil, err
	}
	err = c.rewrite(test, func(t *target.Test) error {
		c.dropPlaceholders(t)
		if planned := c.test(test.Scenario()); planned != nil && slices.ContainsFunc(t.Lines, isMark) {
			c.remark(t, planned.Scenario) // the person wrote the line for the scenario as it is now
		}
		return c.target.Append(t, code)
	})
	if err != nil {
		return nil, err
	}
	return c.finish()
}
