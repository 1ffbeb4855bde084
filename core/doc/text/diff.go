package text

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/sergi/go-diff/diffmatchpatch"
)

// go-diff's time is quadratic on unrelated texts, and its own time-out would
// make results depend on the clock. So work is counted, and past these bounds a
// diff is coarser, never wrong.
const (
	maxTokens = 3000        // in one call to go-diff
	maxEffort = 300_000_000 // in one diff, in steps of go-diff
	byteCost  = 60          // of splitting changed lines into words
	callCost  = 2000        // of a call to go-diff, however small
)

// effort is the work that one diff has done so far.
type effort int

// affords takes on some work, if it stays within the bound.
func (e *effort) affords(work int) bool {
	if int(*e)+work > maxEffort {
		return false
	}
	*e += effort(work)
	return true
}

// Diff returns the word-level edits that turn before into after.
func Diff(before, after string) []Edit {
	var edits []Edit
	var spent effort
	for _, hunk := range diffLines(before, after, &spent) {
		if hunk.Len() == 0 || hunk.New == "" || !spent.affords(byteCost*(hunk.Len()+len(hunk.New))) {
			edits = append(edits, hunk)
			continue
		}
		for _, e := range diffWords(hunk.Of(before), hunk.New, &spent) {
			e.Start += hunk.Start
			e.End += hunk.Start
			edits = append(edits, e)
		}
	}
	return edits
}

// DiffLines returns the edits, of whole lines, that turn before into after.
func DiffLines(before, after string) []Edit { return diffLines(before, after, new(effort)) }

func diffLines(before, after string, spent *effort) []Edit {
	if before == after {
		return nil
	}
	return diffTokens(after, slices.Collect(strings.Lines(before)), slices.Collect(strings.Lines(after)), spent)
}

// diffWords joins changes that only a space parts, which read better as one.
func diffWords(before, after string, spent *effort) []Edit {
	var edits []Edit
	shift := 0
	for _, e := range diffTokens(after, words(before), words(after), spent) {
		if n := len(edits) - 1; n >= 0 && before[edits[n].End:e.Start] == " " {
			from := edits[n].End + shift - len(edits[n].New)
			edits[n].End, edits[n].New = e.End, after[from:e.Start+shift+len(e.New)]
		} else {
			edits = append(edits, e)
		}
		shift += e.growth()
	}
	return edits
}

// words splits s into runs of letters and digits, and single other characters.
func words(s string) []string {
	var tokens []string
	for s != "" {
		n := strings.IndexFunc(s, endsWord)
		switch {
		case n < 0:
			n = len(s)
		case strings.HasPrefix(s, "\r\n"):
			n = 2
		case n == 0:
			_, n = utf8.DecodeRuneInString(s)
		}
		tokens, s = append(tokens, s[:n]), s[n:]
	}
	return tokens
}

func endsWord(r rune) bool {
	if r < utf8.RuneSelf {
		return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r)
	}
	return !unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark) || unicode.Is(unicode.Han, r)
}

// differ walks two token lists from left to right and collects the edits.
type differ struct {
	after      string
	spent      *effort
	oldAt      int
	newAt      int
	edits      []Edit
	changeFrom int // where in after the last edit's new text starts
}

func diffTokens(after string, a, b []string, spent *effort) []Edit {
	d := differ{after: after, spent: spent}
	d.compare(a, b, true)
	return d.edits
}

func (d *differ) compare(a, b []string, maySplit bool) {
	head := 0
	for head < min(len(a), len(b)) && a[head] == b[head] {
		head++
	}
	d.keep(a[:head])
	a, b = a[head:], b[head:]
	tail := 0
	for tail < min(len(a), len(b)) && a[len(a)-1-tail] == b[len(b)-1-tail] {
		tail++
	}
	common := a[len(a)-tail:]
	a, b = a[:len(a)-tail], b[:len(b)-tail]
	switch n := len(a) + len(b); {
	case len(a) == 0 || len(b) == 0 || n == 2:
		d.change(a, b)
	case n <= maxTokens && d.spent.affords(callCost+n*n):
		d.exact(a, b)
	case maySplit:
		i, j := 0, 0
		for _, pair := range anchors(a, b) {
			d.compare(a[i:pair.a], b[j:pair.b], false)
			i, j = pair.a, pair.b
		}
		d.compare(a[i:], b[j:], false)
	default:
		d.change(a, b)
	}
	d.keep(common)
}

func (d *differ) exact(a, b []string) {
	ids := map[string]rune{}
	runes := func(tokens []string) []rune {
		out := make([]rune, len(tokens))
		for i, token := range tokens {
			if ids[token] == 0 {
				ids[token] = rune(len(ids) + 1) // at most maxTokens, below the surrogates
			}
			out[i] = ids[token]
		}
		return out
	}
	tokens := len(a) + len(b)
	engine := diffmatchpatch.New()
	engine.DiffTimeout = 0
	for _, step := range engine.DiffMainRunes(runes(a), runes(b), false) {
		n := utf8.RuneCountInString(step.Text)
		switch step.Type {
		case diffmatchpatch.DiffEqual:
			*d.spent -= effort(2 * n * tokens) // what is equal cost almost nothing
			d.keep(a[:n])
			a, b = a[n:], b[n:]
		case diffmatchpatch.DiffDelete:
			d.change(a[:n], nil)
			a = a[n:]
		case diffmatchpatch.DiffInsert:
			d.change(nil, b[:n])
			b = b[n:]
		}
	}
}

func (d *differ) keep(tokens []string) {
	n := size(tokens)
	d.oldAt += n
	d.newAt += n
}

func (d *differ) change(removed, added []string) {
	if len(removed)+len(added) == 0 {
		return
	}
	if n := len(d.edits); n == 0 || d.edits[n-1].End != d.oldAt {
		d.edits = append(d.edits, Edit{Span: At(d.oldAt)})
		d.changeFrom = d.newAt
	}
	d.oldAt += size(removed)
	d.newAt += size(added)
	last := &d.edits[len(d.edits)-1]
	last.End, last.New = d.oldAt, d.after[d.changeFrom:d.newAt]
}

func size(tokens []string) int {
	n := 0
	for _, token := range tokens {
		n += len(token)
	}
	return n
}
