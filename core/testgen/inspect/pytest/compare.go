package pytest

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"redline/core/doc/text"
	"redline/core/testgen/inspect"
	"redline/core/testgen/python"
)

// compare applies an operator, and finds the cases whose form decides the result.
func (t *tracker) compare(op string, nodes []*python.Node, a, b *value) *value {
	v := t.operate(a, b)
	v.present, v.boolean = true, true
	equal, differs := text.OneOf(op, "Eq Is"), text.OneOf(op, "NotEq IsNot")
	byForm := func() { v.truth, v.hollow = inspect.Always, true }
	switch {
	case isNumber(a) && isNumber(b):
		order := cmp.Compare(number(a), number(b))
		v.truth = inspect.TruthOf(text.OneOf(op, [...]string{"Lt LtE NotEq IsNot", "Eq Is LtE GtE", "Gt GtE NotEq IsNot"}[order+1]))
		v.hollow = a.hollow || b.hollow
	case a.literal != "" && b.literal != "" && (equal || differs):
		v.truth = inspect.TruthOf(a.literal == b.literal == equal)
	case text.OneOf(op, "Eq Is LtE GtE") && t.isSame(op, nodes, a, b):
		byForm()
	case op == "Eq" && (lastPart(a.ref) == "ANY" || lastPart(b.ref) == "ANY"):
		byForm()
	case b.madeBy == "builtins.object" && nodes[1].Is("Call") && (op == "IsNot" || op == "NotEq" && isResult(a)):
		byForm()
	case differs && b.literal == "None" && (a.present || a.mock != nil || a.ref != "" && t.called[a.ref]):
		byForm()
	case a.natural && isNumber(b) && (op == "GtE" && number(b) <= 0 || text.OneOf(op, "Gt NotEq") && number(b) < 0):
		byForm()
	case b.natural && isNumber(a) && (op == "LtE" && number(a) <= 0 || text.OneOf(op, "Lt NotEq") && number(a) < 0):
		byForm()
	case op == "In" && (a.literal == "'" && b.present && !b.listed || nodes[1].Child("elts") != nil && slices.Contains(b.items, a)):
		byForm()
	case op == "In" && a.boolean && holds(b, "True") && holds(b, "False"):
		byForm()
	case op == "NotIn" && t.facts.isEmpty(b) && !t.within.conditional:
		byForm()
	}
	return v
}

// isSame reports whether both sides of a comparison are one value. Two equal
// calls are not, if the test is about getting the same answer twice.
func (t *tracker) isSame(op string, nodes []*python.Node, a, b *value) bool {
	if a == b {
		return true
	}
	if nodes[0].Span.Of(t.Text) != nodes[1].Span.Of(t.Text) || op == "Is" {
		return false
	}
	constructs := contains(nodes[0], func(n *python.Node) bool { return isClassName(n.Child("func").Dotted()) })
	return !constructs && t.test != nil && !mentions(t.test.Text, "determin stable same idempot repeat reproduc eq consistent cache hash twice seed")
}

func holds(collection *value, literal string) bool {
	return slices.ContainsFunc(collection.items, func(item *value) bool { return item.literal == literal })
}

func isNumber(v *value) bool {
	digits := strings.TrimPrefix(v.literal, "-")
	return digits != "" && digits[0] >= '0' && digits[0] <= '9' && !strings.HasSuffix(digits, "j")
}

func number(v *value) float64 {
	literal := v.literal
	if strings.Contains(literal, "x") {
		literal += "p0"
	}
	n, _ := strconv.ParseFloat(literal, 64) // out of range is infinite, which still compares
	return n
}
