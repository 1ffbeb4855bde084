package resolve

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"redline/core/doc/text"
	"redline/core/doc/words"
	"redline/core/testgen/cases"
	"redline/core/testgen/design"
)

// overlap is how many words of c's name are among the stems.
func overlap(c *callable, stems []string) (n int) {
	for _, stem := range c.stems {
		if slices.Contains(stems, stem) {
			n++
		}
	}
	return n
}

// byWords prefers the functions whose whole name the row's words spell, and the longest of those.
func (ch *chooser) byWords(row *row) (cases.Case, error) {
	written := words.SplitNames(row.words)
	said := make([]string, len(written))
	for i, w := range written {
		said[i] = design.Stem(w)
	}
	shared := func(c *callable) int { return overlap(c, said) }
	spelled, others, classes := ch.sortByName(said)
	inOrder := func(c *callable) int { // tells inches_to_feet from feet_to_inches
		return min(1, strings.Count(strings.Join(written, "_"), strings.Join(words.SplitNames(c.Name), "_")))
	}
	spelled = best(spelled, shared)
	if len(spelled) > 1 && len(spelled[0].stems) > 1 {
		spelled = best(spelled, inOrder)
	}
	if len(spelled) > 0 {
		// One word may be there by chance: "Empty input" does not mean is_empty.
		read, err := ch.onlyFit(row, spelled, true)
		if err == nil {
			return read, nil
		}
		if len(spelled[0].stems) > 1 || slices.ContainsFunc(spelled, func(c *callable) bool { return c.stems[0] == said[0] }) {
			if byField, found := ch.byField(row, slices.Concat(spelled, others)); found {
				return byField, nil
			}
			return read, err
		}
	}
	if row.Input == "" {
		return cases.Case{}, errNoInput
	}
	if read, found := ch.byField(row, others); found {
		return read, nil
	}
	suited, err := ch.mayTake(row, others)
	if err != nil {
		return ch.byMostOfName(row, others, said, err)
	}
	others = suited
	rivals := ch.rivals(row, others, func(c *callable) int {
		score := 0
		if 2*shared(c) >= len(c.stems) {
			score = 2 * shared(c)
		}
		if documentsFailure(c, row) {
			score++
		}
		return score
	})
	switch {
	case len(rivals) > 1:
		return cases.Case{}, ambiguous(rivals)
	case len(rivals) == 1:
		others = rivals
	case len(classes) == 1 && strings.Contains(row.Input, "="):
		if read, err := ch.attempt(row, classes[0], false); err == nil && read.Failure != nil {
			return read, nil
		}
	}
	read, err := ch.onlyFit(row, others, false)
	pointedTo := func(c *callable) bool {
		return !c.Constructor && (shared(c) > 1 || c.stateful && slices.Contains(spelled, c))
	}
	if err == nil && shared(ch.scope.callee(read.Call)) == 0 && slices.ContainsFunc(ch.scope.callables, pointedTo) {
		return cases.Case{}, fmt.Errorf("the values fit %s but the words point elsewhere; name the function", read.Call.Text)
	}
	return read, err
}

// documentsFailure reports whether c's documentation names the error that the row expects, in a line that shares a word with the row.
func documentsFailure(c *callable, row *row) bool {
	if c.Doc == "" {
		return false
	}
	name := errorName().FindString(row.expected)
	for line := range strings.Lines(c.Doc) {
		if !mentions(line, name) {
			continue
		}
		said := design.Stems(row.words)
		if slices.ContainsFunc(design.Stems(strings.Replace(line, name, "", 1)), func(stem string) bool { return len(stem) > 3 && slices.Contains(said, stem) }) {
			return true
		}
	}
	return false
}

var errorName = text.Pattern(`\b(?:[A-Z]\w*(?:Error|Exception)|Err[A-Z]\w*)\b`)

// byMostOfName reads code spans as text for the one function whose name, of three words or more, the row says all but one of.
func (ch *chooser) byMostOfName(row *row, candidates []*callable, said []string, otherwise error) (cases.Case, error) {
	nearly := slices.DeleteFunc(slices.Clone(candidates), func(c *callable) bool { return overlap(c, said) < max(2, len(c.stems)-1) })
	if len(nearly) == 1 {
		if read, err := ch.attempt(row, nearly[0], true); err == nil {
			return read, nil
		}
	}
	return cases.Case{}, otherwise
}

var expectedField = text.Pattern(`^\{?"?([A-Za-z_]\w*)"? ?[=:]`)

// byField reads a row whose expected output starts with a field that just one function's result declares.
// That points to the function as its name would, unless the row may mean another as well.
func (ch *chooser) byField(row *row, candidates []*callable) (read cases.Case, found bool) {
	m := expectedField().FindStringSubmatch(row.expected)
	if m == nil {
		return read, false
	}
	var declaring, undeclared []*callable
	for _, c := range candidates {
		_, mayHave := ch.binder.field(resultOf(cases.Value{Type: c.Returns}).Value, m[1])
		if mayHave && ch.scope.classOf(c.Returns) != nil {
			declaring = append(declaring, c)
		} else if mayHave {
			undeclared = append(undeclared, c)
		}
	}
	const mostRivals = 4 // each costs a reading of the row
	if len(declaring) != 1 || len(undeclared) > mostRivals {
		return read, false
	}
	read, err := ch.attempt(row, declaring[0], true)
	return read, err == nil && !slices.ContainsFunc(undeclared, func(c *callable) bool { return ch.mayMean(row, c, true) })
}

// sortByName gives the functions and the constructors whose whole name is said, and the other public functions.
func (ch *chooser) sortByName(said []string) (spelled, others, classes []*callable) {
	for _, c := range ch.scope.callables {
		whole := overlap(c, said) == len(c.stems)
		switch {
		case c.Constructor:
			if whole && !ch.scope.classes[c.Class].Record {
				classes = append(classes, c)
			}
		case whole:
			spelled = append(spelled, c)
		case !c.stateful && !strings.HasPrefix(c.Name, "_"):
			others = append(others, c)
		}
	}
	return spelled, others, classes
}

func best(callables []*callable, score func(*callable) int) []*callable {
	top := 0
	for _, c := range callables {
		top = max(top, score(c))
	}
	return slices.DeleteFunc(callables, func(c *callable) bool { return score(c) < top })
}

// rivals is the best-scoring functions that the row may mean. It stops at two, which are already too many.
func (ch *chooser) rivals(row *row, candidates []*callable, score func(*callable) int) (found []*callable) {
	scores := make(map[*callable]int, len(candidates))
	for _, c := range candidates {
		scores[c] = score(c)
	}
	for _, c := range slices.SortedStableFunc(slices.Values(candidates), func(a, b *callable) int { return scores[b] - scores[a] }) {
		if len(found) == 2 || len(found) == 1 && scores[c] < scores[found[0]] {
			break
		}
		if ch.mayMean(row, c, false) {
			found = append(found, c)
		}
	}
	return found
}

// mayMean reports whether a row fits c, also if it leaves out an argument or the design leaves out c's file.
func (ch *chooser) mayMean(row *row, c *callable, sure bool) bool {
	byPlace := !strings.Contains(masked(row.input), "=")
	function := *c.Function
	function.Refusal, function.Params = "", slices.Clone(c.Params)
	for i := 1; i < len(c.Params) && byPlace; i++ {
		function.Params[i].Optional = true
	}
	_, err := ch.attempt(row, &callable{Function: &function, object: c.object}, sure)
	return err == nil
}

// mayTake keeps the functions whose first parameter suits the row's values, which saves reading the
// whole row for each. Where a great many do, the values say too little to choose by.
func (ch *chooser) mayTake(row *row, candidates []*callable) ([]*callable, error) {
	const most = 30
	if commandLine().MatchString(row.Input) {
		return candidates, nil
	}
	if described := ch.describedBy(row, candidates); described != nil && len(described) <= most {
		return described, nil
	}
	args, err := ch.binder.arguments(spellEmpty(row.input))
	if err != nil {
		return nil, errNotValue
	}
	if len(args) == 0 || args[0].Is(cases.Tuple) { // its brackets may be a call's
		return candidates, nil
	}
	var suited []*callable
	for _, c := range candidates {
		at := ch.binder.position(c, 0, args[0].Keyword)
		if at >= 0 && (args[0].Keyword != "" || !ch.binder.convert(args[0], c.Params[at].Type).Mistyped) || c.TakesContext {
			suited = append(suited, c)
		}
		if len(suited) > most {
			return nil, errUnnamed
		}
	}
	return suited, nil
}

// describedBy keeps the functions that have the parameter which the row's input describes.
func (ch *chooser) describedBy(row *row, candidates []*callable) (described []*callable) {
	for _, c := range candidates {
		if _, found := ch.argument(row.described, c); found {
			described = append(described, c)
		}
	}
	return described
}

func (ch *chooser) onlyFit(row *row, candidates []*callable, sure bool) (cases.Case, error) {
	var read, begun []cases.Case
	var fits []*callable
	failure := errors.New("no signature fits the row's input and expected output")
	for _, c := range candidates {
		attempted, err := ch.attempt(row, c, sure)
		switch {
		case err == nil:
			read, fits = append(read, attempted), append(fits, c)
		case len(candidates) == 1 || errors.Is(err, errProse):
			begun, failure = append(begun, attempted), err
		}
	}
	switch {
	case len(read) == 1:
		return read[0], nil
	case len(read) > 1:
		return cases.Case{}, ambiguous(fits)
	case len(begun) == 1:
		return begun[0], failure
	}
	return cases.Case{}, failure
}

func ambiguous(fits []*callable) error {
	return fmt.Errorf("the row could mean %s or %s; name the function", fits[0].Name, fits[1].Name)
}
