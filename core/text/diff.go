package text

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/sergi/go-diff/diffmatchpatch"
)

// maxTokens bounds one call to go-diff, whose time is quadratic on unrelated
// texts. Its own time-out would make results depend on the clock.
const maxTokens = 3000

// Diff returns the word-level edits that turn before into after.
func Diff(before, after string) []Edit {
	var edits []Edit
	for _, hunk := range DiffLines(before, after) {
		for _, e := range diffWords(hunk.Of(before), hunk.New) {
			e.Start += hunk.Start
			e.End += hunk.Start
			edits = append(edits, e)
		}
	}
	return edits
}

// DiffLines returns the edits, of whole lines, that turn before into after.
func DiffLines(before, after string) []Edit {
	if before == after {
		return nil
	}
	return diffTokens(before, after, slices.Collect(strings.Lines(before)), slices.Collect(strings.Lines(after)))
}

// diffWords joins changes that only a space parts, which read better as one.
func diffWords(before, after string) []Edit {
	var edits []Edit
	for _, e := range diffTokens(before, after, words(before), words(after)) {
		if n := len(edits) - 1; n >= 0 && before[edits[n].End:e.Start] == " " {
			edits[n].End = e.End
			edits[n].New += " " + e.New
			continue
		}
		edits = append(edits, e)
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
	oldAt      int
	newAt      int
	edits      []Edit
	changeFrom int // where in after the last edit's new text starts
}

func diffTokens(before, after string, a, b []string) []Edit {
	if before == after {
		return nil
	}
	d := differ{after: after}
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
	switch {
	case len(a) == 0 || len(b) == 0:
		d.change(a, b)
	case len(a)+len(b) <= maxTokens:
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
	engine := diffmatchpatch.New()
	engine.DiffTimeout = 0
	for _, step := range engine.DiffMainRunes(runes(a), runes(b), false) {
		n := utf8.RuneCountInString(step.Text)
		switch step.Type {
		case diffmatchpatch.DiffEqual:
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
