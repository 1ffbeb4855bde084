package scaffold

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"

	"redline/core/doc/text"
)

// outcome is what a row expects of a call: an exception, an exit or checks of the result.
type outcome struct {
	raises    string // the exception's name
	exits     bool
	checks    []check
	unchecked []string // what the row says besides, in prose
}

// check is one assertion.
type check struct {
	subject string
	equals  bool // it fixes the subject's whole value
	code    string
}

var errProse = errors.New("the expected output is prose, not a value, a field, an exception or an exit code")

var (
	raising = text.Pattern(`^(?i:(?:should |must |it )?(?:raises?|throws?|fails with|rejected with):? (?:an? )?)?(?:\w+\.)*([A-Z]\w*)(?:\((.*)\))?(?i: exception)?(?i:(?: is)? (?:raised|thrown))?(.*)$`)
	raised  = text.Pattern(`(?i)\b(raise[sd]?|throws?|thrown)\b`)
	saying  = text.Pattern(`^(?i)[:,;]? *(?:with |whose |and )?(?:an? |the )?(?:error |exception )?(?:message |text )?(?:that |is )?(?:contain\w* |mention\w* |includes |including |match\w* |say\w* |naming )?:? *("+)(?: in (?:the )?(?:error )?message)?$`)
	exiting = text.Pattern(`^(?i)(?:(?:returns? |with )?(?:exit(?:s|ed)?|return(?:s)?[ _]?code|rc)(?: with)?(?:[ _](?:code|status))?(?: is | ?==? ?|: | )(\d+|non-?zero)|(non-?zero) exit(?: code| status)?|sys\.exit\((\d+)\))$`)
	calm    = text.Pattern(`^(?i)(?:no |without |does not raise ?|doesn't raise ?)(?:an? |any )?(?:(?:import )?\w*(?:error|exception)s?|crash|raising)?(?: (?:is )?(?:raised|thrown))?$`)
	// doubt matches a clause that may change what the others mean.
	doubt = text.Pattern(`(?i)\b(or|if|when|unless|then|after|except|otherwise|but|only|caught|handled|logged|not|no|never|instead|wrapped)\b`)
)

// outcome reads an expected output against the call that should give it.
func (s *scope) outcome(expected string, call value) (outcome, error) {
	parts := clauses(expected)
	if o, found := s.exception(expected); found && (len(parts) == 1 || o.unchecked == nil) {
		return o, nil
	}
	for i, part := range parts {
		o, found := s.exception(part)
		if !found {
			o, found = s.exit(part, call)
		}
		if !found {
			continue
		}
		// Nothing can be returned as well, so the rest only adds detail.
		o.unchecked = slices.Delete(parts, i, i+1)
		if slices.ContainsFunc(o.unchecked, doubt().MatchString) {
			return outcome{}, errProse
		}
		return o, nil
	}
	result := resultOf(call)
	if parts = slices.DeleteFunc(parts, calm().MatchString); len(parts) == 0 && call.kind == "None" {
		parts = []string{"None"}
	}
	checks, found := s.checks(result, parts)
	if !found && s.mainType(call.kind).name == "tuple" {
		checks, found = s.checks(result, []string{"(" + withoutLead(expected) + ")"})
	}
	if !found {
		return outcome{}, errProse
	}
	return outcome{checks: checks}, nil
}

// resultOf is the variable that a test keeps a call's value in.
func resultOf(call value) value {
	return value{code: "result", kind: call.kind, callee: call.callee, arguments: call.arguments}
}

func (s *scope) exception(clause string) (outcome, bool) {
	m := raising().FindStringSubmatch(clause)
	if m == nil || !s.isException(m[1], raised().MatchString(masked(clause))) {
		return outcome{}, false
	}
	o, detail := outcome{raises: m[1]}, cmp.Or(m[2], m[3])
	if !builtinException(m[1]) && s.importFor(m[1]) == "" {
		// Where it lives is unknown, and a wrong import would break the whole file.
		o.raises = "Exception"
		o.checks = []check{{code: "caught.typename == " + quote(m[1])}}
	}
	if code := exitDetail().FindStringSubmatch(detail); m[1] == "SystemExit" && code != nil {
		o.checks = append(o.checks, check{code: "caught.value.code == " + code[1]})
	} else if at := saying().FindStringSubmatchIndex(masked(detail)); at != nil && (m[2] == "" || m[3] == "") {
		inside, _ := stringAt(detail[at[2]:])
		for piece := range strings.SplitSeq(unescape(inside), "...") {
			if piece = strings.TrimSpace(piece); piece != "" {
				o.checks = append(o.checks, check{code: quote(piece) + " in str(caught.value)"})
			}
		}
	} else if fields, found := s.checks(value{code: "caught.value", kind: m[1]}, clauses(m[2])); found && s.types[m[1]] != nil && m[3] == "" {
		o.checks = append(o.checks, fields...)
	} else if rest := strings.Trim(m[2]+m[3], " ,;:"); rest != "" {
		o.unchecked = []string{rest}
		return o, !doubt().MatchString(rest) && (m[3] == "" || raised().MatchString(clause) || strings.HasPrefix(m[3], " with "))
	}
	return o, true
}

var exitDetail = text.Pattern(`^(?: with)?(?: exit)?(?: code| status)?[ =]*(0|[1-9]\d*)$`)

// isException trusts an unknown name only if it is named as exceptions are. A
// declared class that is no exception, such as a record of an error, is returned.
func (s *scope) isException(name string, saidToBeRaised bool) bool {
	if class := s.types[name]; class != nil {
		return s.inherits(class, "Error") || s.inherits(class, "Exception") || saidToBeRaised && len(class.Bases) > 0
	}
	return name != "Error" && name != "Exception" && (builtinException(name) || strings.HasSuffix(name, "Error") ||
		strings.HasSuffix(name, "Exception") || saidToBeRaised && camelCase().MatchString(name))
}

var camelCase = text.Pattern(`[a-z][A-Z]`)

func builtinException(name string) bool {
	const errors = " Arithmetic Assertion Attribute BrokenPipe Connection ConnectionRefused ConnectionReset EOF FileExists FileNotFound " +
		"Import Index IO IsADirectory Key Lookup Memory ModuleNotFound Name NotADirectory NotImplemented OS Overflow Permission " +
		"Recursion Runtime Syntax Timeout Type Unicode UnicodeDecode UnicodeEncode Value ZeroDivision "
	stem, isError := strings.CutSuffix(name, "Error")
	return isError && strings.Contains(errors, " "+stem+" ") || name == "SystemExit" || name == "StopIteration" || name == "KeyboardInterrupt"
}

func (s *scope) exit(clause string, call value) (outcome, bool) {
	m := exiting().FindStringSubmatch(clause)
	if m == nil {
		return outcome{}, false
	}
	comparison := " not in (0, None)"
	code, err := strconv.Atoi(m[1] + m[3])
	if err == nil {
		comparison = " == " + strconv.Itoa(code)
	}
	t := s.mainType(call.kind)
	if class := s.types[t.name]; class != nil || t.name == "CompletedProcess" {
		for _, name := range []string{"returncode", "exit_code", "return_code"} {
			if field, found := s.field(value{code: "result", kind: call.kind}, name); found {
				return outcome{checks: []check{{field.code, true, field.code + comparison}}}, true
			}
		}
	}
	if err == nil && code == 0 && t.name != "int" {
		comparison = " in (0, None)"
	}
	o := outcome{raises: "SystemExit", exits: true, checks: []check{{"exit", true, "caught.value.code" + comparison}}}
	return o, slices.Contains([]string{"int", "None", "NoReturn", ""}, t.name)
}

// body is the statements of a test that makes the call and expects this of it.
func (o outcome) body(call value) []string {
	var lines []string
	for _, prose := range o.unchecked {
		lines = append(lines, "# Not checked: "+text.VisibleLine(prose))
	}
	if o.exits { // a program may return its code, or exit with it
		call.code = "sys.exit(" + call.code + ")"
	}
	switch {
	case o.raises == "":
		lines = append(lines, "result = "+call.code)
	case len(o.checks) == 0:
		lines = append(lines, "with pytest.raises("+o.raises+"):", indent+call.code)
	default:
		lines = append(lines, "with pytest.raises("+o.raises+") as caught:", indent+call.code)
	}
	for _, c := range o.checks {
		lines = append(lines, "assert "+c.code)
	}
	return lines
}

// contradicts reports whether one call cannot have both outcomes.
func (o outcome) contradicts(other outcome) bool {
	return o.raises != other.raises || slices.ContainsFunc(o.checks, func(a check) bool {
		return slices.ContainsFunc(other.checks, func(b check) bool { return a.equals && b.equals && a.subject == b.subject && a.code != b.code })
	})
}
