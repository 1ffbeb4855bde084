package cases

import (
	"math"
	"slices"
	"strconv"
	"strings"
)

// Case is a test: its set-up, its call, and what is expected.
type Case struct {
	Setup []Step
	// Call is what the variable Result holds. A typed line that is one condition has none.
	Call Value
	Outcome
	// More is the same test with other inputs, where a row gives several.
	More []Case
}

// Step is a call that comes before the one under test.
type Step struct {
	Name string // of the variable that keeps its value, if any
	Call Value
}

// Outcome is what is expected of a call.
type Outcome struct {
	Failure   *Failure
	Exits     bool    // the Checks are of an exit code, whether returned or exited with
	Checks    []Check // of Caught if there is a Failure, and otherwise of Result
	Unchecked []string
}

// Failure is an expected exception or error.
type Failure struct {
	Name      string // "" for any
	Qualifier string // what stood before the name, as in io.EOF
	Messages  []string
}

// Op is how a check compares.
type Op string

// The comparisons. Those of order are spelled as in every language.
const (
	Equal      Op = "=="
	Less       Op = "<"
	AtMost     Op = "<="
	Greater    Op = ">"
	AtLeast    Op = ">="
	Identical  Op = "the same as" // one object, and not two equal ones
	Near       Op = "near"
	Truthy     Op = "truthy"
	Contains   Op = "contains" // a substring, an item or a key
	StartsWith Op = "starts with"
	EndsWith   Op = "ends with"
	IsA        Op = "is a"
	Exports    Op = "exports"
)

// Check is one assertion.
type Check struct {
	Subject Value
	Op      Op
	Not     bool
	Want    Value
	// Tolerance is how far from Want a Near subject may be. 0 allows only for rounding.
	Tolerance float64
}

// Rounding is the share of a float by which arithmetic may miss it.
const Rounding = 1e-6

// Margin is how far from Want a Near subject may be, as a literal. Unless Want is zero, it never admits zero.
func (c Check) Margin() string {
	want := math.Abs(c.Want.Float())
	margin := c.Tolerance
	switch {
	case margin == 0 && want == 0:
		margin = Rounding * Rounding
	case margin == 0:
		margin = want * Rounding
	case want != 0:
		margin = min(margin, want/2)
	}
	return strconv.FormatFloat(margin, 'g', 3, 64)
}

// Float is the value of a number's literal, or 0.
func (v Value) Float() float64 {
	f, _ := strconv.ParseFloat(strings.ReplaceAll(v.Text, "_", ""), 64) // past the range it is infinite
	return f
}

// Fixes reports whether the check settles its subject's whole value.
func (c Check) Fixes() bool { return !c.Not && (c.Op == Equal || c.Op == Near && c.Tolerance == 0) }

// SameSubject reports whether two checks are of one thing.
func (c Check) SameSubject(other Check) bool { return c.Subject.String() == other.Subject.String() }

// Same reports whether two checks say the same.
func (c Check) Same(other Check) bool {
	return c.Op == other.Op && c.Not == other.Not && c.SameSubject(other) && c.Want.String() == other.Want.String()
}

// Contradicts reports whether one call cannot have both outcomes.
func (o Outcome) Contradicts(other Outcome) bool {
	if (o.Failure == nil) != (other.Failure == nil) || o.Exits != other.Exits {
		return true
	}
	if o.Failure != nil && o.Failure.Name != other.Failure.Name && o.Failure.Name != "" && other.Failure.Name != "" {
		return true
	}
	return slices.ContainsFunc(o.Checks, func(a Check) bool {
		return slices.ContainsFunc(other.Checks, func(b Check) bool { return a.Fixes() && b.Fixes() && a.SameSubject(b) && !a.Same(b) })
	})
}

// Action is the set-up and the call, as a person would type them.
func (c Case) Action(w Words) string {
	var parts []string
	for _, step := range c.Setup {
		if step.Name != "" {
			parts = append(parts, step.Name+" = "+step.Call.Show(w))
		} else {
			parts = append(parts, step.Call.Show(w))
		}
	}
	return strings.Join(append(parts, c.Call.Show(w)), "; ")
}
