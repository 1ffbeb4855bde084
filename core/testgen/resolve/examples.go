package resolve

import (
	"slices"
	"strings"

	"redline/core/doc/text"
	"redline/core/testgen/cases"
	"redline/core/testgen/design"
)

var refusal = text.Pattern(`(?i)error|exception|raise|throw|reject|invalid|unknown|\bErr`)

// findExamples is the values that a design gives to each name of a parameter: all those
// of its type if they can be counted, or else the literals in rows that expect no refusal.
func (b *binder) findExamples(scenarios []design.Scenario) map[string][]string {
	examples := map[string][]string{}
	add := func(name, value string) {
		if len(examples[name]) <= mostCalls && !slices.Contains(examples[name], value) {
			examples[name] = append(examples[name], value)
		}
	}
	isCounted := map[string]bool{}
	for _, c := range b.scope.callables {
		for _, p := range c.Params {
			for _, value := range b.scope.valuesOf(p.Type) {
				add(p.Name, value)
				isCounted[p.Name] = true
			}
		}
	}
	for _, s := range scenarios {
		if len(s.Input) > maxCell || !strings.Contains(s.Input, "=") || refusal().MatchString(text.Head(s.Description+" "+s.Expected, maxCell)) {
			continue
		}
		args, _ := b.arguments(plain(s.Input)) // prose gives none
		for _, arg := range args {
			if arg.Form == cases.Literal && !isCounted[arg.Keyword] {
				add(arg.Keyword, arg.String())
			}
		}
	}
	return examples
}

// valuesOf is every value of a type that has few, or one more than a test can take.
func (s *scope) valuesOf(t cases.Type) (values []string) {
	t = s.api.Main(t)
	if t.Kind == cases.Bool {
		return []string{"true", "false"}
	}
	if class := s.classOf(t); class != nil {
		for _, member := range class.Members[:min(len(class.Members), mostCalls+1)] {
			values = append(values, class.Name+"."+member.Name)
		}
		return values
	}
	return t.Options[:min(len(t.Options), mostCalls+1)]
}
