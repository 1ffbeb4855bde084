package scaffold

import (
	"fmt"
	"slices"
	"strings"

	"redline/core/doc/text"
	"redline/core/testgen/target"
	"redline/core/testgen/validate"
)

// Waiver is a reason why a scenario gets no test.
type Waiver struct{ ID, Reason string }

// Waive makes each scenario's test a skipped one that says why, and adds it if there is none.
func (p *Plan) Waive(file validate.File, waivers ...Waiver) ([]text.Edit, error) {
	c := p.change(file)
	if err := c.waiveAll(waivers); err != nil {
		return nil, err
	}
	return c.finish()
}

func (c *change) waiveAll(waivers []Waiver) error {
	done := map[string]bool{}
	for _, waiver := range waivers {
		planned, reason := c.Find(waiver.ID), strings.TrimSpace(waiver.Reason)
		switch {
		case planned == nil:
			return fmt.Errorf("the design has no scenario %s; `redline scaffold --format json` lists their ids", waiver.ID)
		case reason == "":
			return fmt.Errorf("give a reason for waiving scenario %s", waiver.ID)
		case done[planned.Scenario.ID]:
			return fmt.Errorf("scenario %s is waived twice; give one reason", waiver.ID)
		}
		done[planned.Scenario.ID] = true
		if err := c.waive(*planned, strings.ToValidUTF8(reason, "\ufffd")); err != nil {
			return err
		}
	}
	return nil
}

// Find is the test for an id as a person would type it, such as 10 for T010, or nil.
func (p *Plan) Find(id string) *Test {
	if planned := p.test(id); planned != nil {
		return planned
	}
	var found *Test
	for i, planned := range p.Tests {
		s := planned.Scenario
		if strings.EqualFold(s.ID, id) || s.Number != "" && s.Key() == strings.TrimLeft(id, "0") {
			if found != nil {
				return nil
			}
			found = &p.Tests[i]
		}
	}
	return found
}

func (c *change) waive(planned Test, reason string) error {
	s := planned.Scenario
	at := slices.IndexFunc(c.file.Tests, func(t validate.Test) bool { return t.Scenario() == s.ID })
	if at < 0 {
		planned.waiver = reason
		c.add(planned)
		return nil
	}
	test := c.file.Tests[at]
	if test.Real && !testsWith(c.file, validate.Stale)[test.Name] {
		return fmt.Errorf("scenario %s has a real test, %s; delete that first if it should be waived", s.ID, test.Name)
	}
	return c.rewrite(test, func(t *target.Test) error {
		c.dropPlaceholders(t)
		c.remark(t, s)
		return c.target.Skip(t, reason)
	})
}
