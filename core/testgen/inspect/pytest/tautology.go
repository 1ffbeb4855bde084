package pytest

import (
	"cmp"
	"strings"

	"redline/core/doc/text"
	"redline/core/testgen/inspect"
	"redline/core/testgen/python"
)

// tautology is a condition that holds by its form, whatever the code does.
func tautology() *value { return &value{truth: inspect.Always, hollow: true} }

// isResult reports whether a function returned v. An object that the test
// made may define operators, which are then under test.
func isResult(v *value) bool { return v.madeBy != "" && !isClassName(v.madeBy) }

// simplified is what an identity of arithmetic, such as x * 0 or x + 0, comes to, or nil.
func simplified(op string, a, b *value) *value {
	if a.literal != "" && text.OneOf(op, "Mult Add") {
		a, b = b, a
	}
	switch {
	case !isResult(a):
	case op == "Mult" && b.literal == zero, text.OneOf(op, "Sub BitXor") && a == b:
		return &value{real: a.real, literal: zero, truth: inspect.Never, hollow: true}
	case op == "Mult" && b.literal == one, text.OneOf(op, "Add Sub") && b.literal == zero:
		return a
	}
	return nil
}

// builtinTypeOf is the type that a value has by its form, as str(x) has, or "".
func builtinTypeOf(v *value) string {
	switch maker, _ := strings.CutPrefix(v.madeBy, "builtins."); {
	case v.boolean:
		return "builtins.bool"
	case maker == "len":
		return "builtins.int"
	case text.OneOf(maker, "str int float list tuple set dict"):
		return v.madeBy
	}
	return ""
}

// hasOpposites reports whether one operand denies another, as in x == 1 or x != 1.
func hasOpposites(source string, operands []*python.Node) bool {
	opposite := map[string]string{"NotEq": "Eq", "IsNot": "Is", "NotIn": "In", "GtE": "Lt", "LtE": "Gt"}
	claims := map[string]bool{}
	for _, n := range operands {
		claim, holds := n.Span.Of(source), true
		if n.Child("op").Is("Not") {
			n, holds = n.Child("operand"), false
			claim = n.Span.Of(source)
		}
		if ops := n.All("ops"); len(ops) == 1 {
			positive, denies := opposite[ops[0].Kind]
			claim = n.Child("left").Span.Of(source) + cmp.Or(positive, ops[0].Kind) + n.Child("comparators").Span.Of(source)
			holds = holds != denies
		}
		if earlier, seen := claims[claim]; seen && earlier != holds {
			return true
		}
		claims[claim] = holds
	}
	return false
}

// isGranted reports whether a statement asserts what the if before it has found,
// by opening its body or by following its early return.
func isGranted(source string, assertion, before *python.Node) bool {
	if !assertion.Is("Assert") || !before.Is("If") {
		return false
	}
	claim, found := assertion.Child("test"), before.Child("test")
	if before.Child("body") == assertion {
		return claim.Span.Of(source) == found.Span.Of(source)
	}
	return before.Child("body").Is("Return") && hasOpposites(source, []*python.Node{found, claim})
}
