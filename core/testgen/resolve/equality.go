package resolve

import (
	"slices"
	"strings"

	"redline/core/doc/text"
	"redline/core/testgen/cases"
)

var (
	comparing   = text.Pattern(`^(===?|!==?|<=|>=|<|>|=|:|≥|≤)\s*(.+)$`)
	sameAsInput = text.Pattern(`^(?i)(?:(?:input |string |text |list )?(?:returned )?unchanged|same as (?:the )?input)$`)
)

// constant reads text that is one value and does not call the code under test.
func (r *checkReader) constant(text string) (cases.Value, bool) {
	p := r.binder.parser(text)
	v, err := p.expression()
	return v, err == nil && p.done() && v.Form != cases.TypeName && (v.Callee == nil || v.Callee.Constructor)
}

func (r *checkReader) comparison(s subject, text string) []cases.Check {
	op, stated := "==", false
	if m := comparing().FindStringSubmatch(text); m != nil {
		text, stated = m[2], true
		if m[1][0] != '=' && m[1] != ":" {
			op = strings.NewReplacer("≥", ">=", "≤", "<=").Replace(m[1])
		}
	}
	switch strings.ToLower(text) {
	case "not none", "not nil", "non-nil", "not null", "non-null":
		return []cases.Check{{Subject: s.Value, Op: cases.Equal, Not: true, Want: null()}}
	case "truthy", "falsy":
		return []cases.Check{{Subject: s.Value, Op: cases.Truthy, Not: strings.EqualFold(text, "falsy")}}
	case "zero":
		text = "0"
	}
	want, found := r.constant(text)
	if !found || want.Callee != nil && !r.scope.classes[want.Callee.Class].Comparable {
		return nil
	}
	if op == "==" && len(want.Keys) > 0 && (want.Keys[0].Form == cases.Word || r.scope.classOf(s.Type) != nil) {
		return r.fields(s.Value, want)
	}
	if op == "==" && want.Is(cases.Tuple) && slices.ContainsFunc(want.Items, isEllipsis) {
		return r.positions(s.Value, want)
	}
	isLabel := want.Form == cases.Word && want.Text == strings.ToUpper(want.Text) && !strings.ContainsAny(want.Text, "_.")
	if isLabel && stated && s.Type.Kind == cases.String && s.Form != cases.Variable {
		want = cases.Text(want.Text) // status=BLOCKED
	}
	if want, found = r.binder.wanted(want, s.Type); !found {
		return nil
	}
	return []cases.Check{r.binder.compare(s.Value, op, want)}
}

func equal(subject, want cases.Value) cases.Check {
	if want.Is(cases.Float) {
		return cases.Check{Subject: subject, Op: cases.Near, Want: want}
	}
	return cases.Check{Subject: subject, Op: cases.Equal, Want: want}
}

// fields checks only the keys that a row names, since rows leave the others out.
func (r *checkReader) fields(of, want cases.Value) []cases.Check {
	parts := make([]cases.Value, len(want.Keys))
	for i, key := range want.Keys {
		var found bool
		parts[i], found = r.binder.field(of, key.Text)
		if !found || of.Type.Kind == cases.Any {
			return nil
		}
	}
	return r.equalParts(parts, want.Items)
}

// positions checks the items of a tuple such as (False, ...) that are given.
func (r *checkReader) positions(of, want cases.Value) []cases.Check {
	t := r.scope.api.Main(of.Type)
	if t.Kind != cases.Tuple || len(t.Args) != len(want.Items) || t.Repeated {
		return nil
	}
	parts := make([]cases.Value, len(want.Items))
	for i := range parts {
		parts[i] = r.binder.item(of, cases.Number(i))
	}
	return r.equalParts(parts, want.Items)
}

func (r *checkReader) equalParts(parts, wants []cases.Value) []cases.Check {
	var checks []cases.Check
	for i, part := range parts {
		if isEllipsis(wants[i]) {
			continue
		}
		want, fits := r.binder.wanted(wants[i], part.Type)
		if !fits {
			return nil
		}
		checks = append(checks, equal(part, want))
	}
	return checks
}

// unchanged compares the result with the call's only argument.
func (r *checkReader) unchanged(s subject, text string) []cases.Check {
	args := s.call.Items
	if len(args) != 1 || !args[0].Is(r.scope.api.Main(s.Type).Kind) || !sameAsInput().MatchString(text) {
		return nil
	}
	want, fits := r.binder.wanted(args[0], s.Type)
	if !fits {
		return nil
	}
	want.Keyword = ""
	return []cases.Check{equal(s.Value, want)}
}
