package trace

import (
	"strings"

	"redline/core/doc/text"
)

// Condition is what an assertion of a library asks of its operands. The form is
// an operator between the first two, such as "==", or between the first and a
// literal, such as "== null", or "truthy". A leading "not " negates it. Any
// other form, or too few operands, gives a condition that merely depends on them all.
func Condition(form string, at text.Span, operands []*Node) *Node {
	positive, isNegated := strings.CutPrefix(form, "not ")
	operator, literal, hasLiteral := strings.Cut(positive, " ")
	condition := New(Op, "matches", at, operands...)
	switch {
	case operator == "truthy" && len(operands) > 0:
		condition = New(Op, "truthy", at, operands[0])
	case hasLiteral && len(operands) > 0:
		condition = New(Op, operator, at, operands[0], New(Literal, literal, at))
	case operator != "" && len(operands) > 1:
		condition = New(Op, operator, at, operands[:2]...)
	}
	if isNegated {
		return Not(condition)
	}
	return condition
}
