package main

import (
	"fmt"
	"io"
	"strings"

	"redline/core/doc/text"
	"redline/core/verdict/classify"
)

const folds = 8

// figures counts how the findings that were chosen compare with the key.
type figures struct{ wanted, found, blockers, blockersFound, listed, noise, reviews, whole int }

func (f figures) String() string {
	return fmt.Sprintf("found %d/%d, blockers found %d/%d, no noise %d/%d, whole review %d/%d",
		f.found, f.wanted, f.blockersFound, f.blockers, f.listed-f.noise, f.listed, f.whole, f.reviews)
}

// validate scores each wild review and sample with weights that were fitted without its repository.
func (d *dataset) validate(mistakes io.Writer) (plain, disguised, samples figures) {
	foldOf := map[string]int{}
	for _, r := range d.reviews {
		if _, known := foldOf[r.repository]; !known {
			foldOf[r.repository] = len(foldOf) % folds
		}
	}
	for fold := range folds {
		model := d.fit(func(r *review) bool { return r.repository == "pairs" || foldOf[r.repository] != fold })
		for _, r := range d.reviews {
			switch {
			case r.repository == "pairs" || foldOf[r.repository] != fold:
			case strings.HasPrefix(r.repository, "sample "):
				if !r.isCopy {
					samples.score(r, model.Sort(r.tree, make([]bool, len(r.labels))), mistakes)
				}
			case !r.isCopy:
				plain.score(r, model.Sort(r.tree, make([]bool, len(r.labels))), mistakes)
			default:
				disguised.score(r, model.Sort(r.tree, make([]bool, len(r.labels))), io.Discard)
			}
		}
	}
	return plain, disguised, samples
}

// score counts a finding as found by the first chosen unit in it. A unit that swallows it has not found it.
func (f *figures) score(r *review, sorting *classify.Sorting, mistakes io.Writer) {
	before := f.wanted - f.found + f.noise
	f.wanted += r.missed
	report := func(what string, i int) {
		u := r.tree.Units[i]
		fmt.Fprintf(mistakes, "%s %.14s %.2f %s %q under %q\n", what, r.name, sorting.Chance[i], u.Shape, text.Clip(u.Text, 60), text.Clip(u.Parent.Text, 30))
	}
	matched := map[int]bool{}
	for _, u := range sorting.Findings() {
		f.listed++
		owner := u
		for r.labels[owner.Index] == inside {
			owner = owner.Parent
		}
		switch {
		case r.labels[owner.Index] == isFound && !matched[owner.Index]:
			matched[owner.Index] = true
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
	f.reviews++
	if f.wanted-f.found+f.noise == before {
		f.whole++
	}
}
