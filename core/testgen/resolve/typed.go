package resolve

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"redline/core/doc/text"
	"redline/core/testgen/cases"
	"redline/core/testgen/design"
)

var errCallsNothing = errors.New("the line calls nothing from the design")

// Line reads a line that a person typed, such as `parse("2k") == 2000` or `parse("2q") raises ValueError`.
func (r *Resolver) Line(line string) (cases.Case, error) {
	if len(line) > maxCell {
		return cases.Case{}, fmt.Errorf("the line is longer than %d bytes", maxCell)
	}
	line = strings.TrimPrefix(strings.TrimSpace(unwrap(line, strings.TrimSpace)), "assert ")
	c, rest, hasSteps := r.readSteps(line)
	asCondition := errProse
	if !hasSteps {
		p := r.binder.parser(line)
		c.Setup = nil
		c.Checks, asCondition = p.condition()
		if asCondition == nil && !slices.ContainsFunc(c.Checks, func(check cases.Check) bool { return check.Want.Mistyped }) {
			return c, nil
		}
		p = r.binder.parser(line)
		call, err := p.expression()
		if err != nil || !p.tested {
			return cases.Case{}, cmp.Or(err, asCondition, errCallsNothing)
		}
		c.Call, rest = call, strings.TrimSpace(p.rest)
	}
	o, err := r.outcomes.read(rest, c.Call)
	if failed, found := r.outcomes.failure(strings.TrimLeft(rest, "= "), c.Call); err != nil && found && r.scope.api.Errors == cases.Returned {
		o, err = failed, nil // F("x") == ErrBad
	}
	if err != nil || len(o.Unchecked) > 0 {
		return cases.Case{}, cmp.Or(asCondition, errors.New("the value is not of the type that the call gives"))
	}
	c.Outcome = o
	return c, known(c.Call)
}

// Offer is something that a typed line can call.
type Offer struct {
	Name      string // what to type before the bracket: "parse_size", "Cache().get"
	Signature string
}

// Offers lists what a line can start with, those first whose names the words use most.
// It leaves out what no line could call or check.
func (r *Resolver) Offers(words string) []Offer {
	said := design.Stems(words)
	var offers []Offer
	fit := map[string]int{}
	for _, c := range r.scope.callables {
		offer, isOffered := r.scope.offerOf(c)
		if isOffered && r.scope.fitsALine(c) {
			offers, fit[offer.Name] = append(offers, offer), overlap(c, said)
		}
	}
	slices.SortStableFunc(offers, func(a, b Offer) int { return fit[b.Name] - fit[a.Name] })
	return offers
}

func (s *scope) fitsALine(c *callable) bool {
	isSilent := s.api.Errors == cases.Returned && c.Returns.Kind == cases.Null && !c.Fails
	isBeyond := func(p cases.Param) bool {
		return p.Required() && !slices.ContainsFunc(s.api.Alternatives(p.Type), s.canType)
	}
	return c.usable() == nil && !isSilent && !slices.ContainsFunc(c.Params, isBeyond)
}

// canType reports whether a line can hold a value of a type.
func (s *scope) canType(t cases.Type) bool {
	if t.Kind != cases.Named || t.Nullable || mayBeMap(t.Name) {
		return true
	}
	if class := s.classes[t.Name]; class != nil {
		return class.Record || s.placed(t.Name) && (class.New != nil || class.Members != nil)
	}
	_, inLibrary := s.api.Library[t.Name]
	isKnown := slices.ContainsFunc(slices.Collect(maps.Values(s.api.Known)), func(known cases.Type) bool { return known.Name == t.Name })
	return inLibrary || isKnown || s.api.Wrappers[t.Name] != nil
}

func (s *scope) offerOf(c *callable) (Offer, bool) {
	switch {
	case c.object != nil:
		return Offer{c.object.String() + "." + c.Name, c.Signature}, true
	case !c.Constructor:
		return Offer{c.Name, c.Signature}, !c.stateful
	}
	// A constructor that needs arguments is the way to its class's methods.
	class := s.classes[c.Class]
	var methods []string
	for _, m := range class.Methods {
		if !strings.HasPrefix(m.Name, "_") && !m.Static && m.Refusal == "" {
			methods = append(methods, "."+m.Name)
		}
	}
	needed := !class.Abstract && methods != nil && slices.ContainsFunc(c.Params, cases.Param.Required)
	return Offer{c.Name, c.Signature + ", then " + strings.Join(methods, " ")}, needed
}

// Named is the only function that a scenario names as code, as far as its bracket, or "".
func (r *Resolver) Named(scenario design.Scenario) string {
	named, _ := r.scope.mentioned(text.Shorten(scenario.Function+" "+scenario.Description+" "+scenario.Input, maxCell))
	named = slices.DeleteFunc(named, func(c *callable) bool { return c.Constructor })
	if len(named) != 1 || !r.scope.fitsALine(named[0]) {
		return ""
	}
	if offer, isOffered := r.scope.offerOf(named[0]); isOffered {
		return offer.Name + "("
	}
	return ""
}
