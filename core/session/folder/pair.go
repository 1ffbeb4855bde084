package folder

import (
	"cmp"
	"slices"
	"sort"
)

// pairing is the Markdown files of one folder that are not verdicts, each with
// the verdicts on it.
type pairing struct {
	drafts    []name
	verdicts  map[string][]string // by the draft's path
	paired    map[string]bool     // the verdicts that have a draft
	leader    map[string]string   // of the drafts that one report covers, the first, by each one's path
	bySubject map[string][]name   // each in the order of its numbers
}

// pair matches by name alone. filed is the files of a "reviews" subfolder,
// which need not say "review" themselves.
func pair(files, filed []name) pairing {
	p := pairing{verdicts: map[string][]string{}, paired: map[string]bool{}, leader: map[string]string{}, bySubject: map[string][]name{}}
	slices.SortStableFunc(files, func(a, b name) int { return cmp.Compare(a.number, b.number) })
	for _, n := range files {
		if n.markdown && !n.surelyVerdict() {
			p.bySubject[n.subject()] = append(p.bySubject[n.subject()], n)
		}
	}
	p.bySubject[""] = unnamed(files)
	for _, n := range files {
		if (n.review < 0 || !p.attach(n)) && n.markdown && !n.surelyVerdict() {
			p.drafts = append(p.drafts, n)
		}
	}
	for _, n := range filed {
		p.attach(n)
	}
	return p
}

// unnamed is the drafts that a bare "verdict.md" or "003-verdict.md" can mean:
// those called just "draft"; failing that, any that say "draft"; failing that, all.
func unnamed(files []name) []name {
	var ranks [3][]name
	for _, n := range files {
		switch {
		case !n.markdown || n.review >= 0 || n.isFurniture():
		case n.draft && len(n.words) == 0:
			ranks[0] = append(ranks[0], n)
		case n.draft:
			ranks[1] = append(ranks[1], n)
		default:
			ranks[2] = append(ranks[2], n)
		}
	}
	return ranks[max(0, slices.IndexFunc(ranks[:], func(r []name) bool { return r != nil }))]
}

func (p pairing) attach(verdict name) bool {
	for _, subject := range verdict.reviewed() {
		if draft, ok := choose(p.bySubject[subject], verdict.number); ok && draft.path != verdict.path {
			p.verdicts[draft.path] = append(p.verdicts[draft.path], verdict.path)
			p.paired[verdict.path] = true
			return true
		}
	}
	return false
}

// choose gives the newest draft that is no later than the verdict. It never
// guesses between two that fit equally.
func choose(drafts []name, number int) (name, bool) {
	if number == unnumbered && len(drafts) == 1 {
		return drafts[0], true
	}
	n := sort.Search(len(drafts), func(i int) bool { return drafts[i].number > number })
	if n == 0 || n > 1 && drafts[n-2].number == drafts[n-1].number {
		return name{}, false
	}
	return drafts[n-1], true
}

// waiting is the drafts to list. It leaves out what has no verdict and is
// plainly not a draft: a README, or the issue that a numbered run began with.
func (p pairing) waiting() []name {
	run := slices.ContainsFunc(p.drafts, func(n name) bool { return n.draft && len(n.words) == 0 && n.number != unnumbered })
	return slices.DeleteFunc(p.drafts, func(n name) bool {
		return p.verdicts[n.path] == nil && (n.isFurniture() || run && n.number != unnumbered && !n.draft)
	})
}
