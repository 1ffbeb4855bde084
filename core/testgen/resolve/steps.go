package resolve

import (
	"strings"

	"redline/core/doc/text"
	"redline/core/testgen/cases"
)

var (
	assignment = text.Pattern(`^(?:const |let |var )?([a-z_]\w*)(?:, (?:err|_))? ?:?= ?([A-Za-z_&][\w. ]*[({].*)$`)
	nextStep   = text.Pattern(`^(?i)\s*[,;]\s*(?:and )?(?:then )?|^ (?:and )?then |^ and `)
	importing  = text.Pattern(`^from ([A-Za-z_][\w.]*) import ([A-Za-z_]\w*)$`)
)

// readSteps reads text such as `c = Cache(); c.put("a", 1); c.get("a")`, whose
// last call is the one to check. rest is what follows that call.
func (r *Resolver) readSteps(input string) (c cases.Case, rest string, found bool) {
	if !strings.Contains(input, "=") || !assignment().MatchString(input) {
		return c, "", false
	}
	p := r.binder.parser(input)
	p.locals = map[string]cases.Value{}
	for {
		var step cases.Step
		if m := assignment().FindStringSubmatch(p.rest); m != nil {
			step.Name, p.rest = m[1], m[2]
		}
		var err error
		p.tested = false
		step.Call, err = p.expression()
		if err != nil || !p.tested && step.Call.Form != cases.Record || known(step.Call) != nil {
			return c, "", false
		}
		separator := nextStep().FindString(p.rest)
		if separator == "" {
			c.Call = step.Call
			return c, strings.TrimSpace(p.rest), step.Name == ""
		}
		if step.Name == "" && step.Call.Form != cases.Call || step.Name != "" && !r.scope.isFree(step.Name, p.locals) {
			return c, "", false
		}
		p.locals[step.Name] = cases.Value{Form: cases.Variable, Text: step.Name, Type: step.Call.Type}
		c.Setup, p.rest = append(c.Setup, step), p.rest[len(separator):]
	}
}

func (s *scope) isFree(name string, locals map[string]cases.Value) bool {
	_, taken := locals[name]
	return !taken && s.api.IsUnbound(name) && !s.placed(name) && name != cases.Result && name != cases.Caught
}

// readImport reads a row which says that importing a name from the design's own package raises nothing.
func (r *Resolver) readImport(row *row) (c cases.Case, found bool) {
	if _, canImport := r.scope.api.Library[cases.Import]; !canImport || !strings.HasPrefix(row.input, "from ") {
		return c, false
	}
	m := importing().FindStringSubmatch(row.input)
	if m == nil || !calm().MatchString(row.expected) {
		return c, false
	}
	c.Call = cases.Value{Form: cases.Library, Text: cases.Import, Items: []cases.Value{cases.Text(m[1])}}
	c.Checks = []cases.Check{{Subject: resultOf(c.Call).Value, Op: cases.Exports, Want: cases.Text(m[2])}}
	top, _, _ := strings.Cut(m[1], ".")
	_, isDeclared := r.scope.api.Homes[m[2]]
	isOwn := r.scope.api.Qualifiers[top] || isDeclared && len(r.scope.api.Modules) == 0
	return c, isOwn && !strings.Contains(m[1]+".", "..")
}
