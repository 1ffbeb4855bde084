package scaffold

import (
	"slices"
	"strings"

	"redline/core/doc/text"
	"redline/core/testgen/design"
)

var (
	lead       = text.Pattern(`^(?i)(?:(?:should|must|it|returns?|returned|yields?|gives?|produces?|equals?(?: to)?|exactly|be|is|an?|the)(?::\s*|\s+)|(?:→|->|=>)\s*)+`)
	trail      = text.Pattern(`(?i)((?: is)? returned| in (?:that |this )?order)$`)
	anyResult  = text.Pattern(`^(?i)(?:result|output|return value|value|string|text|list)(?::| =|\s)\s*`)
	emptiness  = text.Pattern(`^(?i)(not |non-?)?empty(?: (list|dict|dictionary|string|str|set|tuple|result|output))?(?: (?:\[\]|\{\}|""))?$`)
	containing = text.Pattern(`^(?i)(does not |doesn't |not )?(contain|include|mention|start|begin|end|(?:dict with|has) key)(?:s|ing)?(?: with)?:? (?:the )?(?:key |substring |text )?(.+)$`)
	counting   = text.Pattern(`^(?i)(?:(?:has |of )?len(?:gth)?(?: of| is| ?==?|:)? ?(0|[1-9]\d*)|(?:list (?:of|with) |has )?(0|[1-9]\d*) (items?|elements?|entry|entries|results?)|list (?:of|with) (0|[1-9]\d*) [a-z]+)$`)
	counted    = text.Pattern(`^(0|[1-9]\d*) ([a-z]+)$`)
	nearly     = text.Pattern(`^(?i)(?:~|≈|about |approx(?:\.|imately)? )\s*(-?(?:0|[1-9]\d*)\.(\d+))$`)
	typing     = text.Pattern(`^(?i:instance of |type )?([A-Za-z]\w*)(?i: instance| object)?(?:(?:(?: with| where|:) | ?([<>≤≥]))(.+)|\((.+)\))?$`)
	fieldName  = text.Pattern(`^(?:result\.|\.)?([A-Za-z_]\w*)(?: field| key)?\s*(\S.*)$`)
)

func withoutLead(s string) string {
	return trail().ReplaceAllString(lead().ReplaceAllString(strings.TrimSpace(s), ""), "")
}

// checks reads every clause, or gives up: half of a row is not its test.
func (s *scope) checks(subject value, clauses []string) ([]check, bool) {
	var all []check
	verb := "" // carries "contains" over to the next items of `contains "a", "b"`
	for _, clause := range clauses {
		mask := masked(clause)
		if verb != "" && strings.Trim(mask, `"`) == "" {
			clause = verb + clause
		} else if verb = ""; strings.HasSuffix(mask, `"`) && strings.Contains(strings.ToLower(mask), "contain") {
			verb = clause[:strings.IndexByte(mask, '"')]
		}
		checks := s.clause(subject, clause)
		if checks == nil || (outcome{checks: all}).contradicts(outcome{checks: checks}) {
			return nil, false
		}
		all = append(all, checks...)
	}
	return all, all != nil
}

// clause reads a statement about the subject or about one of its fields.
func (s *scope) clause(subject value, clause string) []check {
	if checks := s.predicate(subject, clause); checks != nil {
		return checks
	}
	clause = withoutLead(clause)
	if name, denied := strings.CutPrefix(strings.ToLower(clause), "no "); denied && s.classOf(subject.kind) != nil {
		if field, found := s.field(subject, name); found && len(s.alternatives(field.kind)) == 1 { // an optional field may be None instead
			return s.empty(field, "empty")
		}
	}
	if m := fieldName().FindStringSubmatch(clause); m != nil {
		// Without a declared class, only "name=value" is surely a field and not a phrase.
		declared := s.classOf(subject.kind) != nil
		if declared && s.fieldType(s.classOf(subject.kind), m[1]) == nil {
			m[1] = strings.ToLower(m[1])
		}
		if field, found := s.field(subject, m[1]); found && m[1] != "result" && (declared || subject.kind != "" && m[2][0] == '=') {
			if checks := s.predicate(field, m[2]); checks != nil {
				return checks
			}
		}
	}
	if at := anyResult().FindStringIndex(clause); at != nil {
		if checks := s.predicate(subject, clause[at[1]:]); checks != nil {
			return checks
		}
	}
	p := parser{scope: s, rest: strings.TrimPrefix(clause, "assert "), result: &subject}
	if code, err := p.condition(); err == nil && strings.Contains(masked(code), subject.code) && strings.Contains(code, " ") {
		return []check{{code: code}}
	}
	return nil
}

func (s *scope) predicate(subject value, text string) []check {
	text = withoutLead(text)
	for _, read := range []func(value, string) []check{s.comparison, s.unchanged, s.empty, s.contains, s.count, s.approximate, s.instance} {
		if checks := read(subject, text); checks != nil {
			return checks
		}
	}
	return nil
}

func assertion(subject value, code string) []check {
	return []check{{subject: subject.code, code: code}}
}

// typeNamed is the builtin that a word of prose means, or the word itself.
func typeNamed(name string) string {
	switch lower := strings.ToLower(name); lower {
	case "string":
		return "str"
	case "dictionary":
		return "dict"
	case "integer":
		return "int"
	case "boolean":
		return "bool"
	default:
		if builtinType(lower) {
			return lower
		}
	}
	return name
}

func (s *scope) empty(subject value, text string) []check {
	m := emptiness().FindStringSubmatch(text)
	if m == nil {
		return nil
	}
	t, said := s.mainType(subject.kind), typeNamed(m[2])
	if t.name == "" && builtinType(said) {
		t.name = said
	}
	literal, sized := map[string]string{"list": "[]", "dict": "{}", "str": `""`, "set": "set()", "tuple": "()", "bytes": `b""`, "": ""}[t.name]
	switch {
	case !sized || builtinType(said) && said != t.name:
		return nil
	case m[1] != "":
		return assertion(subject, "len("+subject.code+") > 0")
	case literal == "" || t.open:
		return assertion(subject, "len("+subject.code+") == 0")
	}
	return []check{{subject.code, true, subject.code + " == " + literal}}
}

func (s *scope) contains(subject value, text string) []check {
	m := containing().FindStringSubmatch(text)
	if m == nil {
		return nil
	}
	t := s.mainType(subject.kind)
	item, holds := map[string]string{"str": "str", "bytes": "bytes", "list": t.arg(0), "set": t.arg(0), "tuple": t.arg(0), "dict": t.arg(0), "": ""}[t.name]
	want, found := s.constant(m[3])
	if !found || !holds {
		return nil
	}
	if want, found = s.coerce(want, item); !found || want.known() != nil || want.code == `""` {
		return nil
	}
	not := ""
	if m[1] != "" {
		not = "not "
	}
	method := map[string]string{"start": "startswith", "begin": "startswith", "end": "endswith"}[strings.ToLower(m[2])]
	switch {
	case method == "":
		return assertion(subject, want.code+" "+not+"in "+subject.code)
	case t.name == "str":
		return assertion(subject, not+subject.code+"."+method+"("+want.code+")")
	}
	return nil
}

func (s *scope) count(subject value, text string) []check {
	// "2 chunks" is a length only if the function or its type is named after chunks.
	if m := counted().FindStringSubmatch(text); m != nil && subject.callee != nil && slices.Contains(stems(subject.callee.Name+" "+subject.kind), design.Stem(m[2])) {
		text = m[1] + " items"
	}
	m := counting().FindStringSubmatch(text)
	name := s.mainType(subject.kind).name
	if m == nil || !slices.Contains([]string{"list", "set", "tuple", "dict"}, name) && (m[1] == "" || name != "str" && name != "bytes") {
		return nil
	}
	return assertion(subject, "len("+subject.code+") == "+m[1]+m[2]+m[4])
}

// approximate allows one unit of the last digit that the row gives.
func (s *scope) approximate(subject value, text string) []check {
	m := nearly().FindStringSubmatch(text)
	if name := s.mainType(subject.kind).name; m == nil || name != "float" && name != "" {
		return nil
	}
	return assertion(subject, subject.code+" == pytest.approx("+m[1]+", abs=0."+strings.Repeat("0", len(m[2])-1)+"1)")
}

// instance reads a type, and the fields in "Report with ok=True" or "Report(ok=True)".
func (s *scope) instance(subject value, text string) []check {
	m := typing().FindStringSubmatch(text)
	if m == nil {
		return nil
	}
	name := typeNamed(m[1])
	if declared := s.classOf(subject.kind); name == "dict" && s.inherits(declared, "TypedDict") {
		name = declared.Name
	}
	class := s.types[name]
	if class == nil && !builtinType(name) && standardHome(name) == "" || standardHome(name) == name && name != "datetime" || class != nil && s.homes[name] == "" {
		return nil
	}
	if _, fits := s.coerce(value{kind: name}, subject.kind); !fits {
		return nil
	}
	if class != nil {
		subject.kind = name
	}
	if s.inherits(class, "TypedDict") {
		name = "dict" // isinstance refuses a TypedDict
	}
	checks := assertion(subject, "isinstance("+subject.code+", "+name+")")
	if detail := m[2] + m[3] + m[4]; detail != "" {
		more, found := s.checks(subject, clauses(detail))
		if !found || m[4] != "" && class == nil {
			return nil
		}
		checks = append(checks, more...)
	}
	return checks
}
