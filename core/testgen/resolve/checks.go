package resolve

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"redline/core/doc/text"
	"redline/core/testgen/cases"
	"redline/core/testgen/design"
)

var (
	lead       = text.Pattern(`^(?i)(?:(?:should|must|shall|will|it|returns?|returned|yields?|gives?|produces?|resolves? (?:to|with)|equals?(?: to)?|exactly|be|is|an?|the)(?::\s*|\s+)|(?:→|->|=>)\s*)+`)
	trail      = text.Pattern(`(?i)((?: is)? returned| in (?:that |this )?order)$`)
	anyResult  = text.Pattern(`^(?i)(?:result|output|return value|value|string|text|list)(?::| =|\s)\s*`)
	emptiness  = text.Pattern(`^(?i)(not |non-?)?empty(?: (list|array|slice|map|dict|dictionary|string|str|set|tuple|result|output))?(?: (?:\[\]|\{\}|""))?$`)
	containing = text.Pattern(`^(?i)(does not |doesn't |not )?(contain|include|mention|start|begin|end|(?:dict with|has) key)(?:s|ing)?(?: with)?:? (?:the )?(?:key |substring |text )?(.+)$`)
	counting   = text.Pattern(`^(?i)(?:(?:has |of )?len(?:gth)?(?: of| is| ?==?|:)? ?(0|[1-9]\d*)|(?:(?:list|array|slice) (?:of|with) |has )?(0|[1-9]\d*) (?:items?|elements?|entry|entries|results?)|(?:list|array|slice) (?:of|with) (0|[1-9]\d*) [a-z]+)$`)
	kindOfSize = text.Pattern(`^(\w+)(?:\[[\w\[\], ]*\])? (?:of|with) (len(?:gth)? \d+)$`)
	counted    = text.Pattern(`^(0|[1-9]\d*) ([a-z]+)$`)
	nearly     = text.Pattern(`^(?i)(?:~|≈|about |approx(?:\.|imately)? )\s*(-?(?:0|[1-9]\d{0,30})\.(\d{1,30}))$`)
	typing     = text.Pattern(`^(?i:instance of |type )?([A-Za-z]\w*)(?i: instance| object)?(?:(?:(?: with| where|:) | ?([<>≤≥]))(.+)|\((.+)\))?$`)
	fieldName  = text.Pattern(`^(?:result\.|\.)?([A-Za-z_]\w*)(?: field| key)?\s*(\S.*)$`)
)

// checkReader turns clauses such as `contains "a"` or `3 items` into checks on a value.
type checkReader struct {
	scope  *scope
	binder *binder
}

// subject is what a clause is about: the result or a part of it.
type subject struct {
	cases.Value
	call cases.Value // that gave it, if it is the whole result
}

func resultOf(call cases.Value) subject {
	return subject{cases.Value{Form: cases.Variable, Text: cases.Result, Type: call.Type}, call}
}

// names is those of the function and the types, after which a row may call the result or its items.
func (s subject) names() string { return s.call.Text + " " + s.Type.Name + " " + s.Type.Arg(0).Name }

func withoutLead(s string) string {
	s = strings.TrimSpace(s)
	if at := lead().FindStringIndex(s); at != nil {
		s = s[at[1]:]
	}
	if strings.HasSuffix(s, "ed") || strings.HasSuffix(s, "order") {
		s = trail().ReplaceAllString(s, "")
	}
	return s
}

// read understands every clause, or gives up: half of a row is not its test.
func (r *checkReader) read(s subject, clauses []string) ([]cases.Check, bool) {
	var all []cases.Check
	verb := "" // carries "contains" over to the next items of `contains "a", "b"`
	for _, clause := range clauses {
		mask := masked(clause)
		switch {
		case verb != "" && strings.Trim(mask, `"`) == "":
			clause = verb + clause
		case strings.HasSuffix(mask, `"`) && strings.Contains(strings.ToLower(mask), "contain"):
			verb = clause[:strings.IndexByte(mask, '"')]
		default:
			verb = ""
		}
		checks := r.clause(s, clause)
		if checks == nil || (cases.Outcome{Checks: all}).Contradicts(cases.Outcome{Checks: checks}) {
			return nil, false
		}
		all = append(all, checks...)
	}
	return all, all != nil
}

// clause reads a statement about the subject or about one of its fields.
func (r *checkReader) clause(s subject, clause string) []cases.Check {
	if checks := r.predicate(s, clause); checks != nil {
		return checks
	}
	clause = withoutLead(clause)
	if checks := r.aboutField(s, clause); checks != nil {
		return checks
	}
	if at := anyResult().FindStringIndex(clause); at != nil {
		if checks := r.predicate(s, clause[at[1]:]); checks != nil {
			return checks
		}
	}
	p := r.binder.parser(strings.TrimPrefix(clause, "assert "))
	p.result = &s
	checks, _ := p.condition() // a clause that is no condition gives none
	unsound := func(c cases.Check) bool {
		isBare := c.Op == cases.Truthy && !c.Not && c.Subject.Form != cases.Library
		return isBare || c.Want.Mistyped || !c.Subject.Has(cases.Variable) && !c.Want.Has(cases.Variable)
	}
	if slices.ContainsFunc(checks, unsound) {
		return nil
	}
	return checks
}

func (r *checkReader) aboutField(s subject, clause string) []cases.Check {
	declared := r.scope.classOf(s.Type) != nil
	if word, name, _ := strings.Cut(strings.ToLower(clause), " "); declared && text.OneOf(word, "no empty non-empty") {
		field, found := r.binder.field(s.Value, name)
		if found && len(r.scope.api.Alternatives(field.Type)) == 1 { // an optional field may be null instead
			if word == "no" {
				word = "empty"
			}
			return r.empty(subject{Value: field}, word)
		}
	}
	m := fieldName().FindStringSubmatch(clause)
	if m == nil || m[1] == cases.Result {
		return nil
	}
	// Without a declared class, only "name=value" is surely a field and not a phrase.
	field, found := r.binder.field(s.Value, m[1])
	if !found && declared && m[2][0] == '=' {
		field, found = r.binder.field(s.Value, inFull(r.scope.classOf(s.Type), m[1]))
	}
	if !found || !declared && (s.Type.Kind == cases.Any || m[2][0] != '=') {
		return nil
	}
	return r.predicate(subject{Value: field}, m[2])
}

func (r *checkReader) predicate(s subject, text string) []cases.Check {
	text = withoutLead(text)
	for _, read := range []func(subject, string) []cases.Check{r.comparison, r.unchanged, r.empty, r.contains, r.count, r.approximate, r.instance, r.everyField, r.everyItem} {
		if checks := read(s, text); checks != nil {
			return checks
		}
	}
	return nil
}

func (r *checkReader) empty(s subject, text string) []cases.Check {
	m := emptiness().FindStringSubmatch(text)
	if m == nil {
		return nil
	}
	t, said := r.scope.api.Main(s.Type), kindNamed(m[2])
	if t.Kind == cases.Any {
		t.Kind = said
	}
	nothing := cases.Value{Form: cases.Collection, Type: cases.Of(t.Kind), As: t}
	switch {
	case !t.Kind.IsSized() && t.Kind != cases.Any || said != cases.Any && said != t.Kind:
		return nil
	case m[1] != "":
		return []cases.Check{{Subject: cases.Len(s.Value), Op: cases.Greater, Want: cases.Number(0)}}
	case t.Kind == cases.Any || t.Open:
		return []cases.Check{equal(cases.Len(s.Value), cases.Number(0))}
	case !t.Kind.IsCollection():
		nothing.Form = cases.Literal
	}
	return []cases.Check{equal(s.Value, nothing)}
}

func (r *checkReader) contains(s subject, text string) []cases.Check {
	m := containing().FindStringSubmatch(text)
	if m == nil {
		return nil
	}
	t := r.scope.api.Main(s.Type)
	want, found := r.constant(m[3])
	if !found || !t.Kind.IsSized() && t.Kind != cases.Any {
		return nil
	}
	if want, found = r.binder.wanted(want, itemOf(t)); !found || want.Is(cases.String) && want.Text == "" {
		return nil
	}
	check := cases.Check{Subject: s.Value, Op: cases.Contains, Not: m[1] != "", Want: want}
	switch strings.ToLower(m[2]) {
	case "start", "begin":
		check.Op = cases.StartsWith
	case "end":
		check.Op = cases.EndsWith
	}
	if check.Op != cases.Contains && t.Kind != cases.String {
		return nil
	}
	return []cases.Check{check}
}

func (r *checkReader) count(s subject, text string) []cases.Check {
	// "2 chunks" is a length only if the function or its type is named after chunks.
	if m := counted().FindStringSubmatch(text); m != nil && slices.Contains(design.Stems(s.names()), design.Stem(m[2])) {
		text = m[1] + " items"
	}
	kind := r.scope.api.Main(s.Type).Kind
	if m := kindOfSize().FindStringSubmatch(text); m != nil && kindNamed(m[1]) == kind {
		text = m[2]
	}
	m := counting().FindStringSubmatch(text)
	if m == nil || !kind.IsSized() || !kind.IsCollection() && m[1] == "" {
		return nil
	}
	n, err := strconv.Atoi(m[1] + m[2] + m[3])
	if err != nil {
		return nil
	}
	return []cases.Check{equal(cases.Len(s.Value), cases.Number(n))}
}

// approximate allows one unit of the last digit that the row gives.
func (r *checkReader) approximate(s subject, text string) []cases.Check {
	m := nearly().FindStringSubmatch(text)
	if kind := r.scope.api.Main(s.Type).Kind; m == nil || kind != cases.Float && kind != cases.Any {
		return nil
	}
	want := cases.Value{Form: cases.Literal, Type: cases.Of(cases.Float), Text: m[1]}
	return []cases.Check{{Subject: s.Value, Op: cases.Near, Want: want, Tolerance: math.Pow10(-len(m[2]))}}
}

// instance reads a type, and the fields in "Report with ok=True" or "Report(ok=True)".
func (r *checkReader) instance(s subject, text string) []cases.Check {
	m := typing().FindStringSubmatch(text)
	if m == nil {
		return nil
	}
	t, isType := r.scope.typeNamed(m[1])
	if declared := r.scope.classOf(s.Type); t.Kind == cases.Map && declared != nil && declared.Record {
		t = className(declared.Name).Type
	}
	fits := func(to cases.Type) bool { return to.Kind == cases.Any || r.scope.assignable(t, to) }
	if !isType || !slices.ContainsFunc(r.scope.api.Alternatives(s.Type), fits) {
		return nil
	}
	checks := []cases.Check{{Subject: s.Value, Op: cases.IsA, Want: cases.Value{Form: cases.TypeName, Type: t, Text: m[1]}}}
	class := r.scope.classOf(t)
	if class != nil && class != r.scope.classOf(s.Type) {
		s.Type = t
	}
	if detail := m[2] + m[3] + m[4]; detail != "" {
		more, found := r.read(s, clauses(detail))
		if !found || m[4] != "" && class == nil {
			return nil
		}
		checks = append(checks, more...)
	}
	return checks
}
