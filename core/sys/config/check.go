package config

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"
)

// fault is what is wrong with the value of one key.
type fault struct{ key, problem string }

func must(ok bool, key, wanted string) *fault {
	if ok {
		return nil
	}
	return &fault{key, "must be " + wanted}
}

// oneOf also brings the value to lower case.
func oneOf(value *string, key string, choices ...string) *fault {
	*value = strings.ToLower(strings.TrimSpace(*value))
	return must(slices.Contains(choices, *value), key, "one of "+strings.Join(choices, ", "))
}

func share(value *float64, key string) *fault {
	return must(value == nil || *value >= 0 && *value <= 1, key, "a number from 0 to 1")
}

func amount(value *float64, key string) *fault {
	return must(value == nil || *value >= 0 && !math.IsInf(*value, 1), key, "a number, 0 or more")
}

func (s *Shared) check() *fault {
	return cmp.Or(
		s.checkTheme(),
		oneOf(&s.Suggestions, "suggestions", "section", "inline"),
		must(!slices.ContainsFunc(s.Routes, notName), "routes", "names made of letters, digits, - and _"),
		share(&s.Approval.Threshold, "approval.threshold"),
		amount(&s.Approval.Weights.Blocking, "approval.weights.blocking"),
		amount(&s.Approval.Weights.High, "approval.weights.high"),
		amount(&s.Approval.Weights.Minor, "approval.weights.minor"),
		must(s.Approval.Weights != Weights{}, "approval.weights", "above 0 for at least one severity"),
		share(s.Gate.SendBackConfidence, "gate.send_back_confidence"),
	)
}

// isStyleFile reports whether a theme is the path of a style file, and not a name.
func isStyleFile(theme string) bool { return strings.HasSuffix(strings.ToLower(theme), ".json") }

func (s *Shared) checkTheme() *fault {
	if isStyleFile(s.Theme) {
		return nil
	}
	return oneOf(&s.Theme, "theme", "auto", "dark", "light", "dracula", "tokyo-night", "pink", "ascii", "notty")
}

func notName(route string) bool {
	return route == "" || strings.ContainsFunc(route, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '-' && r != '_'
	})
}

func (l Limits) check() *fault {
	return cmp.Or(
		must(l.Timeout.Duration > 0, "agent.timeout", aDuration),
		amount(l.BudgetUSD, "agent.budget_usd"),
		must(l.MaxRevisions > 0, "agent.max_revisions", "1 or more"),
	)
}

// within refuses a repository's limit that is above the user's own.
func (l Limits) within(own Limits, userFile string) *fault {
	raised := func(key string, limit any) *fault {
		return &fault{key, fmt.Sprintf("is above your own limit of %v, which a repository cannot raise; lower it here, or raise it in %s", limit, userFile)}
	}
	switch {
	case own.BudgetUSD != nil && *l.BudgetUSD > *own.BudgetUSD:
		return raised("agent.budget_usd", *own.BudgetUSD)
	case l.MaxRevisions > own.MaxRevisions:
		return raised("agent.max_revisions", own.MaxRevisions)
	case l.Timeout.Duration > own.Timeout.Duration:
		return raised("agent.timeout", own.Timeout)
	}
	return nil
}
