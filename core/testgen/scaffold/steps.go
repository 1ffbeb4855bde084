package scaffold

import (
	"slices"
	"strings"

	"redline/core/doc/text"
)

var (
	assignment = text.Pattern(`^([a-z_]\w*) ?= ?([A-Za-z_][\w.]*\(.*)$`)
	then       = text.Pattern(`^(?i)then `)
	importing  = text.Pattern(`^from ([A-Za-z_][\w.]*) import ([A-Za-z_]\w*)$`)
)

// readSteps reads an input such as `c = Cache(); c.put("a", 1); c.get("a")`, whose last call is the one to check.
func (s *scope) readSteps(row *row) (r reading, found bool) {
	if !assignment().MatchString(row.input) {
		return r, false
	}
	steps, locals := clauses(row.input), map[string]value{}
	for i, step := range steps {
		step = then().ReplaceAllString(step, "")
		name := ""
		if m := assignment().FindStringSubmatch(step); m != nil {
			name, step = m[1], m[2]
		}
		p := parser{scope: s, rest: step, locals: locals}
		call, err := p.expression()
		switch {
		case err != nil || !p.done() || !p.tested:
			return r, false
		case name == "" && i == len(steps)-1:
			last, err := s.readCall(row, call)
			last.steps = r.steps
			return last, err == nil
		case name == "":
			r.steps = append(r.steps, call.code)
		case isName(name) && s.importFor(name) == "" && name != "result" && name != "caught":
			locals[name] = value{code: name, kind: call.kind}
			r.steps = append(r.steps, name+" = "+call.code)
		default:
			return r, false
		}
	}
	return r, false
}

// readImport reads a row which says that importing a name from the design's own package raises nothing.
func (s *scope) readImport(row *row) (r reading, found bool) {
	m := importing().FindStringSubmatch(row.input)
	if m == nil || !calm().MatchString(row.expected) {
		return r, false
	}
	parts := strings.Split(m[1], ".")
	r.call = value{code: "importlib.import_module(" + quote(m[1]) + ")"}
	r.checks = []check{{code: "hasattr(result, " + quote(m[2]) + ")"}}
	return r, s.modules[parts[0]] && !slices.Contains(parts, "")
}
