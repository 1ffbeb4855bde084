package resolve

import (
	"strconv"
	"strings"

	"redline/core/doc/text"
	"redline/core/testgen/cases"
)

var (
	allFields   = text.Pattern(`^(?i)(?:all|every) fields? (?:are |is |set to |equal )?(.+)$`)
	itemsOfSize = text.Pattern(`^(?:list of )?([1-9]) [a-z]+,? (?:each )?of (len(?:gth)? \d+)(?: each)?$`)
	allDefaults = text.Pattern(`^(?i)(?:all )?(?:default values|defaults)(?: (?:are )?(?:set|applied|used))?$`)
)

// everyField reads `all fields "unknown"`.
func (r *checkReader) everyField(s subject, clause string) (checks []cases.Check) {
	class := r.scope.classOf(s.Type)
	if class == nil {
		return nil
	}
	m := allFields().FindStringSubmatch(clause)
	if m == nil {
		return nil
	}
	for _, declared := range class.Fields {
		field, found := r.binder.field(s.Value, declared.Name)
		more := r.comparison(subject{Value: field}, m[1])
		if !found || more == nil {
			return nil
		}
		checks = append(checks, more...)
	}
	return checks
}

// everyItem reads "3 vectors of length 8".
func (r *checkReader) everyItem(s subject, clause string) []cases.Check {
	if t := r.scope.api.Main(s.Type); t.Kind != cases.List || !t.Arg(0).Kind.IsSized() {
		return nil
	}
	m := itemsOfSize().FindStringSubmatch(clause)
	if m == nil {
		return nil
	}
	n, _ := strconv.Atoi(m[1]) // it is one digit
	checks := []cases.Check{equal(cases.Len(s.Value), cases.Number(n))}
	for i := range n {
		checks = append(checks, r.count(subject{Value: r.binder.item(s.Value, cases.Number(i))}, m[2])...)
	}
	return checks
}

// defaults reads "default values", of an object that is made without arguments, as those that its class declares.
func (r *outcomeReader) defaults(expected string, call cases.Value) (o cases.Outcome, found bool) {
	class := r.scope.classOf(call.Type)
	if class == nil || call.Callee == nil || !call.Callee.Constructor || len(call.Items) > 0 || !allDefaults().MatchString(withoutLead(expected)) {
		return o, false
	}
	var computed []string
	for _, declared := range class.Fields {
		field, found := r.binder.field(resultOf(call).Value, declared.Name)
		checks := r.checks.comparison(subject{Value: field}, declared.Initial)
		if found && checks != nil {
			o.Checks = append(o.Checks, checks...)
		} else {
			computed = append(computed, declared.Name)
		}
	}
	if computed != nil {
		o.Unchecked = []string{"the default of " + strings.Join(computed, ", ")}
	}
	return o, o.Checks != nil
}
