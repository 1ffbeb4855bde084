package scaffold

import (
	"cmp"
	"fmt"
	"strings"

	"redline/core/testgen/design"
)

// bind matches arguments to parameters and writes the call. typed says whether
// each argument is of its parameter's type.
func (s *scope) bind(c *callable, args []argument) (call value, typed bool, err error) {
	if c.Module == "" {
		return call, false, fmt.Errorf("the design does not say which file holds %s; put a comment with the path above its signature", c.Name)
	}
	if strings.HasPrefix(c.code, "test") {
		return call, false, fmt.Errorf("pytest would take an imported %s for a test; call it through its module", c.Name)
	}
	given, typed, keywords := map[string]bool{}, true, false
	parts, values := make([]string, len(args)), make([]value, len(args))
	for i, arg := range args {
		param, found := c.param(i, arg.name)
		if !found || keywords && arg.name == "" || given[cmp.Or(arg.name, param.Name)] && (arg.name != "" || param.Name[0] != '*') {
			return call, false, fmt.Errorf("%s does not take %s", cmp.Or(c.Signature, c.Name), cmp.Or(arg.name, arg.code))
		}
		v, fits := s.coerce(arg.value, param.Type)
		if err := v.known(); err != nil {
			return call, false, err
		}
		given[cmp.Or(arg.name, param.Name)], typed, parts[i], values[i] = true, typed && fits, v.code, v
		if arg.name != "" {
			parts[i], keywords = arg.name+"="+v.code, true
		}
	}
	for _, param := range c.Params {
		if required(param) && !given[param.Name] {
			return call, false, fmt.Errorf("%s needs a value for %s", c.Name, param.Name)
		}
	}
	call = value{code: c.code + "(" + strings.Join(parts, ", ") + ")", kind: c.Returns, callee: c, arguments: values}
	switch t := s.mainType(c.Returns); {
	case strings.HasPrefix(t.name, "Async"):
		return call, false, fmt.Errorf("%s is an asynchronous generator, which takes more than a line to check", c.Name)
	case c.Async:
		call.code = "asyncio.run(" + call.code + ")"
	case t.name == "Iterator": // a generator does nothing until it is drained
		call.code, call.kind = "list("+call.code+")", "list["+t.arg(0)+"]"
	}
	return call, typed, nil
}

func required(p design.Param) bool { return p.Default == "" && !strings.HasPrefix(p.Name, "*") }

// param is the parameter that takes the argument with this position or name.
func (c *callable) param(position int, name string) (design.Param, bool) {
	for i, p := range c.Params {
		stars := len(p.Name) - len(strings.TrimLeft(p.Name, "*"))
		if name == "" && !p.KeywordOnly && (stars == 1 || stars == 0 && i == position && p.Name != "") ||
			isName(name) && (stars == 2 || p.Name == name && !p.PositionalOnly) {
			return p, true
		}
	}
	return design.Param{}, false
}
