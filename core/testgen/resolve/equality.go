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
func (r *Resolver) constant(text string) (cases.Value, bool) {
	p := parser{Resolver: r, rest: text}
	v, err := p.expression()
	return v, err == nil && p.done() && v.Form != cases.TypeName && (v.Callee == nil || v.Callee.Constructor)
}

func (r *Resolver) comparison(s subject, text string) []cases.Check {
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
	if !found || want.Callee != nil && !r.classes[want.Callee.Class].Comparable {
		return nil
	}
	if op == "==" && len(want.Keys) > 0 && (want.Keys[0].Form == cases.Word || r.classOf(s.Type) != nil) {
		return r.fields(s.Value, want)
	}
	if op == "==" && want.Is(cases.Tuple) && slices.ContainsFunc(want.Items, isEllipsis) {
		return r.positions(s.Value, want)
	}
	isLabel := want.Form == cases.Word && want.Text == strings.ToUpper(want.Text) && !strings.ContainsAny(want.Text, "_.")
	if isLabel && stated && s.Type.Kind == cases.String && s.Form != cases.Variable {
		want = cases.Text(want.Text) // status=BLOCKED
	}
	if want, found = r.wanted(want, s.Type); !found {
		return nil
	}
	return []cases.Check{r.compare(s.Value, op, want)}
}

// wanted reads an expected value as a type. An object that leaves out a field
// cannot be compared whole, since the row does not say what that field holds.
func (r *Resolver) wanted(v cases.Value, t cases.Type) (cases.Value, bool) {
	v, fits := r.coerce(v, t)
	for part := range v.Walk() {
		if part.Form == cases.Record && len(part.Keys) < len(r.classes[part.Type.Name].Fields) {
			return v, false
		}
	}
	return v, fits && known(v) == nil
}

func equal(subject, want cases.Value) cases.Check {
	if want.Is(cases.Float) {
		return cases.Check{Subject: subject, Op: cases.Near, Want: want}
	}
	return cases.Check{Subject: subject, Op: cases.Equal, Want: want}
}

// fields checks only the keys that a row names, since rows leave the others out.
func (r *Resolver) fields(of, want cases.Value) []cases.Check {
	parts := make([]cases.Value, len(want.Keys))
	for i, key := range want.Keys {
		var found bool
		parts[i], found = r.field(of, key.Text)
		if !found || of.Type.Kind == cases.Any {
			return nil
		}
	}
	return r.equalParts(parts, want.Items)
}

// positions checks the items of a tuple such as (False, ...) that are given.
func (r *Resolver) positions(of, want cases.Value) []cases.Check {
	t := r.api.Main(of.Type)
	if t.Kind != cases.Tuple || len(t.Args) != len(want.Items) || t.Repeated {
		return nil
	}
	parts := make([]cases.Value, len(want.Items))
	for i := range parts {
		parts[i] = r.item(of, cases.Number(i))
	}
	return r.equalParts(parts, want.Items)
}

func (r *Resolver) equalParts(parts, wants []cases.Value) []cases.Check {
	var checks []cases.Check
	for i, part := range parts {
		if isEllipsis(wants[i]) {
			continue
		}
		want, fits := r.wanted(wants[i], part.Type)
		if !fits {
			return nil
		}
		checks = append(checks, equal(part, want))
	}
	return checks
}

// unchanged compares the result with the call's only argument.
func (r *Resolver) unchanged(s subject, text string) []cases.Check {
	args := s.call.Items
	if len(args) != 1 || !args[0].Is(r.api.Main(s.Type).Kind) || !sameAsInput().MatchString(text) {
		return nil
	}
	want, fits := r.wanted(args[0], s.Type)
	if !fits {
		return nil
	}
	want.Keyword = ""
	return []cases.Check{equal(s.Value, want)}
}
