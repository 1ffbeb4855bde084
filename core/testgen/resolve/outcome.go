package resolve

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"

	"redline/core/doc/text"
	"redline/core/testgen/cases"
	"redline/core/testgen/scan"
)

var errProse = errors.New("the expected output is prose, not a value, a field, an exception or an exit code")

const raises = `(?i:(?:should |must |shall |will |it )*(?:(?:raises?|throws?|fails? with|reject(?:s|ed)? with|returns?|wraps):? )?(?:an? |the )?)`

var (
	raising = text.Pattern(`^` + raises + `(?:(?i:err(?:or)?) (?:wrapping |is |== )?)?[*&]?((?:\w+\.)*)([A-Z]\w*)(?:\((.*)\))?(?i: exception| error)?(?i:(?: is)? (?:raised|thrown|returned))?(.*)$`)
	failing = text.Pattern(`^(?:` + raises + `(?i:(?:non-nil )?(?:error|exception)(?:(?: is)? (?:raised|thrown|returned))?)|(?i:(?:should |must |shall |it )*(?:throws?|rejects?|fails?|errors))|err != nil)((?:[ :,].*)?)$`)
	raised  = text.Pattern(`(?i)\b(raise[sd]?|throws?|thrown|reject(s|ed)? with)\b`)
	saying  = text.Pattern(`^(?i)[:,;]? *(?:with |whose |and )?(?:an? |the )?(?:error |exception )?(?:message |text )?(?:that |is )?(?:contain\w* |mention\w* |includes |including |match\w* |say\w* |naming )?:? *("+)(?: in (?:the )?(?:error )?message)?$`)
	exiting = text.Pattern(`^(?i)(?:(?:returns? |with )?(?:exit(?:s|ed)?|return(?:s)?[ _]?code|rc)(?: with)?(?:[ _](?:code|status))?(?: is | ?==? ?|: | )(\d{1,9}|non-?zero)|(non-?zero) exit(?: code| status)?|sys\.exit\((\d{1,9})\))$`)
	calm    = text.Pattern(`^(?i)(?:(?:no |without |does(?: not|n't) (?:raise|throw) ?)(?:an? |any )?(?:(?:import )?\w*(?:error|exception)s?|crash|raising|throwing)?(?: (?:is )?(?:raised|thrown|returned))?|(?:an? )?nil err(?:or)?|err(?:or)? (?:==|is) nil)$`)
	// logging matches a clause that only says that something is logged, which changes no result.
	logging = text.Pattern(`^(?i)(?:(?:an? )?(?:warning|info message|debug message)(?: is)? (?:logged|emitted)|(?:logs|emits) (?:an? )?warning)$`)
	// doubt matches a clause that may change what the others mean.
	doubt      = text.Pattern(`(?i)\b(or|if|when|unless|then|after|except|otherwise|but|only|caught|handled|logged|not|no|never|instead|wrapped)\b`)
	exitDetail = text.Pattern(`^(?: with)?(?: exit)?(?: code| status)?[ =]*(0|[1-9]\d{0,8})$`)
	camelCase  = text.Pattern(`[a-z][A-Z]`)
)

// outcomeReader reads what a call should do: return a value, fail or exit.
type outcomeReader struct {
	scope  *scope
	binder *binder
	checks *checkReader
}

// read takes an expected output with the call that should give it.
func (r *outcomeReader) read(expected string, call cases.Value) (cases.Outcome, error) {
	if o, found := r.defaults(expected, call); found {
		return o, nil
	}
	fails := call.Callee != nil && call.Callee.Fails
	if fails {
		expected = withoutBrackets(expected)
	}
	parts := clauses(expected)
	if o, found := r.failure(expected, call); found && (len(parts) == 1 || o.Unchecked == nil) {
		return o, nil
	}
	for i, part := range parts {
		o, found := r.exit(part, call)
		if !found && len(parts) > 1 {
			o, found = r.failure(part, call)
		}
		if !found {
			continue
		}
		// Nothing can be returned as well, so the rest only adds detail.
		o.Unchecked = append(o.Unchecked, slices.Delete(parts, i, i+1)...)
		if slices.ContainsFunc(o.Unchecked, doubt().MatchString) {
			return cases.Outcome{}, errProse
		}
		return o, nil
	}
	if last := len(parts) - 1; fails && last > 0 && parts[last] == "nil" {
		parts = parts[:last]
	}
	parts = slices.DeleteFunc(parts, func(part string) bool { return calm().MatchString(withoutLead(part)) })
	switch {
	case len(parts) == 0 && fails:
		return cases.Outcome{}, nil // the error is always checked
	case len(parts) == 0 && call.Type.Kind == cases.Null:
		parts = []string{"None"}
	}
	var unchecked []string
	if last := len(parts) - 1; last > 0 && logging().MatchString(parts[last]) {
		parts, unchecked = parts[:last], parts[last:]
	}
	checks, found := r.checks.read(resultOf(call), parts)
	if !found && r.scope.api.Main(call.Type).Kind == cases.Tuple {
		checks, found = r.checks.read(resultOf(call), []string{"(" + withoutLead(strings.Join(parts, ", ")) + ")"})
	}
	if !found {
		return cases.Outcome{}, errProse
	}
	return cases.Outcome{Checks: checks, Unchecked: unchecked}, nil
}

// withoutBrackets opens "(2000, nil)", where the brackets hold a function's several results.
func withoutBrackets(expected string) string {
	if inner := withoutLead(expected); strings.HasPrefix(inner, "(") && strings.HasSuffix(inner, ")") {
		return inner[1 : len(inner)-1]
	}
	return expected
}

// failure reads an exception or an error, with what its message or fields hold.
func (r *outcomeReader) failure(clause string, call cases.Value) (cases.Outcome, bool) {
	canFail := r.scope.api.Errors != cases.Returned || call.Callee != nil && call.Callee.Fails
	if !canFail || clause == "" || scan.Identifier(strings.TrimLeft(clause, "*&")) == "" {
		return cases.Outcome{}, false
	}
	if m := raising().FindStringSubmatch(clause); m != nil && r.isError(m[2], clause) {
		failure := &cases.Failure{Name: m[2], Qualifier: strings.TrimSuffix(m[1], ".")}
		return r.failureDetail(failure, m[3], m[4], clause)
	}
	if r.scope.api.Errors == cases.ThrownByName {
		return cases.Outcome{}, false
	}
	// Where errors are thrown, one that is "returned" may well be a value.
	m := failing().FindStringSubmatch(clause)
	if m == nil || r.scope.api.Errors == cases.Thrown && !raised().MatchString(masked(clause)) && !strings.Contains(strings.ToLower(clause), "reject") {
		return cases.Outcome{}, false
	}
	o, found := r.failureDetail(&cases.Failure{}, "", m[1], clause)
	return o, found && o.Unchecked == nil
}

// failureDetail reads what stands in brackets after an error's name, and what follows.
func (r *outcomeReader) failureDetail(failure *cases.Failure, bracketed, after, clause string) (cases.Outcome, bool) {
	o, detail := cases.Outcome{Failure: failure}, cmp.Or(bracketed, after)
	if detail == "" {
		return o, true
	}
	caught := cases.Value{Form: cases.Variable, Text: cases.Caught, Type: className(failure.Name).Type}
	if code := exitDetail().FindStringSubmatch(detail); failure.Name == "SystemExit" && code != nil {
		n, _ := strconv.Atoi(code[1]) // the pattern bounds it
		o.Checks = []cases.Check{equal(cases.Value{Form: cases.Field, Of: &caught, Text: "code"}, cases.Number(n))}
		return o, true
	}
	if at := saying().FindStringSubmatchIndex(masked(detail)); at != nil && (bracketed == "" || after == "") {
		inside, _ := stringAt(detail[at[2]:])
		for piece := range strings.SplitSeq(unescape(inside, false), "...") {
			if piece = strings.TrimSpace(piece); piece != "" {
				failure.Messages = append(failure.Messages, piece)
			}
		}
		return o, true
	}
	if fields, found := r.checks.read(subject{Value: caught}, clauses(bracketed)); found && r.scope.classes[failure.Name] != nil && after == "" {
		o.Checks = fields
		return o, true
	}
	rest := strings.Trim(bracketed+after, " ,;:")
	if rest == "" {
		return o, true
	}
	o.Unchecked = []string{rest}
	return o, !doubt().MatchString(rest) && (after == "" || raised().MatchString(clause) || strings.HasPrefix(after, " with "))
}

// isError trusts an unknown name only if it is named as errors are. A declared
// class that is no exception, such as a record of an error, is returned.
func (r *outcomeReader) isError(name, clause string) bool {
	isRaised := func() bool { return raised().MatchString(masked(clause)) }
	isReturned := r.scope.api.Errors != cases.Returned && strings.Contains(strings.ToLower(masked(clause)), "return")
	if class := r.scope.classes[name]; class != nil {
		return !isReturned && (class.Error || len(class.Ancestors) > 0 && isRaised())
	}
	return !isReturned && (r.scope.api.IsError(name) || camelCase().MatchString(name) && isRaised())
}

func (r *outcomeReader) exit(clause string, call cases.Value) (cases.Outcome, bool) {
	m := exiting().FindStringSubmatch(clause)
	if m == nil {
		return cases.Outcome{}, false
	}
	code, err := strconv.Atoi(m[1] + m[3])
	check := cases.Check{Subject: resultOf(call).Value, Op: cases.Equal, Want: cases.Number(code), Not: err != nil}
	t := r.scope.api.Main(call.Type)
	if r.scope.classOf(t) != nil || t.Name == "CompletedProcess" {
		for _, name := range []string{"returncode", "exit_code"} {
			if field, found := r.binder.field(check.Subject, name); found {
				check.Subject = field
				return cases.Outcome{Checks: []cases.Check{check}}, true
			}
		}
	}
	return cases.Outcome{Exits: true, Checks: []cases.Check{check}}, t.Kind.IsNumber() || t.Kind == cases.Null || t.Kind == cases.Any
}
