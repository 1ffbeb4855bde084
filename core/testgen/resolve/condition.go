package resolve

import (
	"strings"

	"redline/core/doc/text"
	"redline/core/testgen/cases"
)

var operator = text.Pattern(`^(===?|!==?|<=|>=|<|>|not in\b|in\b|is not\b|is\b)`)

// condition reads comparisons joined by "and", to the end of the text. Each
// must be of the design's code, so that no check holds by itself.
func (p *parser) condition() ([]cases.Check, error) {
	var checks []cases.Check
	for {
		more, err := p.comparisons()
		if err != nil {
			return nil, err
		}
		checks = append(checks, more...)
		if p.done() {
			return checks, nil
		}
		if !p.eat("and ") && !p.eat("&&") {
			return nil, p.stuck()
		}
	}
}

// comparisons reads a value alone, or a chain such as 1 < n < 5.
func (p *parser) comparisons() ([]cases.Check, error) {
	denied := p.eat("not ") || p.eat("!")
	left, err := p.expression()
	var checks []cases.Check
	for err == nil {
		p.rest = strings.TrimSpace(p.rest)
		op := operator().FindString(p.rest)
		if op == "" {
			break
		}
		p.rest = p.rest[len(op):]
		var right cases.Value
		right, err = p.expression()
		checks, left = append(checks, p.binder.compare(left, op, right)), right
	}
	switch {
	case err != nil:
		return nil, err
	case checks == nil:
		checks = []cases.Check{{Subject: left, Op: cases.Truthy}}
	case denied && len(checks) > 1:
		return nil, p.stuck()
	}
	checks[0].Not = checks[0].Not != denied
	for _, check := range checks {
		for _, v := range []cases.Value{check.Subject, check.Want} {
			if err := known(v); err != nil {
				return nil, err
			}
		}
		if !isComputed(check.Subject) && !isComputed(check.Want) {
			return nil, errCallsNothing
		}
	}
	return checks, nil
}

func isComputed(v cases.Value) bool { return v.Has(cases.Call) || v.Has(cases.Variable) }

func (b *binder) compare(left cases.Value, op string, right cases.Value) cases.Check {
	if strings.HasSuffix(op, "in") {
		return cases.Check{Subject: right, Op: cases.Contains, Not: op != "in", Want: b.convert(left, itemOf(b.scope.api.Main(right.Type)))}
	}
	if !isComputed(left) { // 0 < n is n > 0
		left, right, op = right, left, strings.NewReplacer("<", ">", ">", "<").Replace(op)
	}
	right = b.convert(right, left.Type)
	if op[0] == '<' || op[0] == '>' {
		return cases.Check{Subject: left, Op: cases.Op(op), Want: right}
	}
	check := equal(left, right)
	check.Not = op[0] == '!' || op == "is not"
	if check.Not && right.Is(cases.Null) { // wrong code may give null for any type
		check.Want.Mistyped = false
	}
	return check
}

// itemOf is the type of what a value of type t can contain.
func itemOf(t cases.Type) cases.Type {
	if t.Kind == cases.String || t.Kind == cases.Bytes {
		return cases.Type{Kind: t.Kind, Open: t.Open}
	}
	return t.Arg(0)
}
