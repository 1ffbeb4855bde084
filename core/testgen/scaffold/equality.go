package scaffold

import (
	"slices"
	"strconv"
	"strings"

	"redline/core/doc/text"
)

var (
	comparing   = text.Pattern(`^(==|!=|<=|>=|<|>|=|:|≥|≤)\s*(.+)$`)
	sameAsInput = text.Pattern(`^(?i)(?:(?:input |string |text |list )?(?:returned )?unchanged|same as (?:the )?input)$`)
)

// constant reads text that is one value and does not call the code under test.
func (s *scope) constant(text string) (value, bool) {
	p := parser{scope: s, rest: text}
	v, err := p.expression()
	return v, err == nil && p.done() && v.kind != "type" && (v.callee == nil || v.callee.constructor)
}

func (s *scope) comparison(subject value, text string) []check {
	operator, stated := "==", false
	if m := comparing().FindStringSubmatch(text); m != nil {
		text, stated = m[2], true
		if !slices.Contains([]string{"=", ":"}, m[1]) {
			operator = strings.NewReplacer("≥", ">=", "≤", "<=").Replace(m[1])
		}
	}
	switch strings.ToLower(text) {
	case "not none":
		return assertion(subject, subject.code+" is not None")
	case "truthy":
		return assertion(subject, subject.code)
	case "falsy":
		return assertion(subject, "not "+subject.code)
	case "zero":
		text = "0"
	}
	want, found := s.constant(text)
	if !found || want.callee != nil && !s.comparable(want.callee.Name) {
		return nil
	}
	if want.kind == "dict" && len(want.keys) > 0 && operator == "==" && (want.keys[0].kind == word || s.classOf(subject.kind) != nil) {
		return s.fields(subject, want)
	}
	if want.kind == "tuple" && operator == "==" && slices.ContainsFunc(want.items, isEllipsis) {
		return s.positions(subject, want)
	}
	if want.kind == word && stated && subject.kind == "str" && subject.code != "result" && want.text == strings.ToUpper(want.text) && !strings.ContainsAny(want.text, "_.") {
		want = str(want.text) // status=BLOCKED
	}
	if want, found = s.coerce(want, subject.kind); !found || want.known() != nil {
		return nil
	}
	if operator != "==" {
		return assertion(subject, subject.code+" "+operator+" "+want.code)
	}
	return []check{equal(subject, want)}
}

// comparable reports whether two objects of a class are equal when their fields are.
func (s *scope) comparable(name string) bool {
	class := s.types[name]
	return slices.Contains(class.Decorators, "dataclass") || s.inherits(class, "NamedTuple") || s.inherits(class, "TypedDict") ||
		s.inherits(class, "BaseModel") || s.isEnum(class) || s.method(class, "__eq__") != nil
}

func equal(subject, want value) check {
	code := subject.code + " == " + want.code
	switch {
	case want.literal && (want.kind == "bool" || want.kind == "None"):
		code = subject.code + " is " + want.code
	case want.kind == "float" && want.literal:
		code = subject.code + " == pytest.approx(" + want.code + ")"
	}
	return check{subject.code, true, code}
}

// fields checks only the keys that a dict names, since rows leave the others out.
func (s *scope) fields(subject, want value) []check {
	var checks []check
	for i, key := range want.keys {
		field, found := s.field(subject, key.text)
		if !found || subject.kind == "" {
			return nil
		}
		if isEllipsis(want.items[i]) {
			continue
		}
		item, fits := s.coerce(want.items[i], field.kind)
		if !fits || item.known() != nil {
			return nil
		}
		checks = append(checks, equal(field, item))
	}
	return checks
}

// positions checks the items of a tuple such as (False, ...) that are given.
func (s *scope) positions(subject, want value) []check {
	t := s.mainType(subject.kind)
	if t.name != "tuple" || len(t.args) != len(want.items) || t.arg(1) == "..." {
		return nil
	}
	var checks []check
	for i, item := range want.items {
		if isEllipsis(item) {
			continue
		}
		item, fits := s.coerce(item, t.args[i])
		if !fits || item.known() != nil {
			return nil
		}
		checks = append(checks, equal(value{code: subject.code + "[" + strconv.Itoa(i) + "]"}, item))
	}
	return checks
}

func isEllipsis(v value) bool { return v.code == "..." }

// unchanged compares the result with the call's only argument.
func (s *scope) unchanged(subject value, text string) []check {
	if !sameAsInput().MatchString(text) || len(subject.arguments) != 1 || !subject.arguments[0].literal || subject.arguments[0].kind != s.mainType(subject.kind).name {
		return nil
	}
	return []check{equal(subject, subject.arguments[0])}
}
