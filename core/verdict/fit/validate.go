package main

import (
	"fmt"
	"io"
	"slices"

	"redline/core/doc/text"
	"redline/core/verdict/classify"
)

const folds = 5

// figures counts how the findings that were chosen compare with the key.
type figures struct{ wanted, found, blockers, blockersFound, listed, noise, reviews, whole, approvals, doubted int }

func (f figures) String() string {
	return fmt.Sprintf("found %d/%d, blockers found %d/%d, no noise %d/%d, all findings right %d/%d, approvals doubted %d/%d",
		f.found, f.wanted, f.blockersFound, f.blockers, f.listed-f.noise, f.listed, f.whole, f.reviews, f.doubted, f.approvals)
}

// validate scores each review of some sets with weights that were fitted without its repository.
func validate(always []*review, mistakes io.Writer, sets ...[]*review) []figures {
	all, foldOf := slices.Concat(sets...), map[string]int{}
	for _, r := range all {
		if _, known := foldOf[r.repository]; !known {
			foldOf[r.repository] = len(foldOf) % folds
		}
	}
	scores := make([]figures, len(sets))
	for fold := range folds {
		isLeftOut := func(r *review) bool { return foldOf[r.repository] == fold }
		model := classify.Load(fit(append(slices.DeleteFunc(slices.Clone(all), isLeftOut), always...)))
		for n, set := range sets {
			for _, r := range set {
				if isLeftOut(r) {
					scores[n].score(r, model, mistakes)
				}
			}
		}
	}
	return scores
}

// score counts a finding as found by the first chosen unit in it. A unit that swallows it has not found it.
func (f *figures) score(r *review, model *classify.Model, mistakes io.Writer) {
	sorting := model.Sort(r.tree, classify.Contexts(r.tree), make([]bool, len(r.labels)))
	before := f.wanted - f.found + f.noise
	f.wanted += r.missed
	report := func(what string, i int) {
		u := r.tree.Units[i]
		fmt.Fprintf(mistakes, "%s %s %.2f %q under %q\n", what, r.name, sorting.Chance[i], text.Clip(u.Text, 60), text.Clip(u.Parent.Text, 30))
	}
	matched := map[int]bool{}
	for _, u := range sorting.Findings() {
		f.listed++
		first := u.Index
		for r.labels[first] == inside || r.labels[first] == goesOn {
			first--
		}
		switch {
		case r.labels[first] == isFound && !matched[first]:
			matched[first] = true
		case r.labels[u.Index] != optional:
			f.noise++
			report("noise", u.Index)
		}
	}
	for i, l := range r.labels {
		if l != isFound {
			continue
		}
		f.wanted++
		if r.blocking[i] {
			f.blockers++
		}
		switch {
		case !matched[i]:
			report("lost", i)
		case r.blocking[i]:
			f.found, f.blockersFound = f.found+1, f.blockersFound+1
		default:
			f.found++
		}
	}
	if r.approves {
		f.approvals++
		if u := sorting.Objection(classify.Probable); u != nil {
			f.doubted++
			report("doubted", u.Index)
		}
	}
	f.reviews++
	if f.wanted-f.found+f.noise == before {
		f.whole++
	}
}
