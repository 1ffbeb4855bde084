package main

import (
	"fmt"
	"io"
	"slices"

	"redline/core/doc/text"
	"redline/core/finding"
	"redline/core/verdict"
	"redline/core/verdict/classify"
)

const folds = 5

// share is how many of some things were right.
type share struct{ right, all int }

func (s *share) count(isRight bool) bool {
	if s.all++; isRight {
		s.right++
	}
	return isRight
}

func (s share) String() string { return fmt.Sprintf("%d/%d", s.right, s.all) }

// figures counts how the reading of some reviews compares with their keys.
type figures struct {
	refused, unattended, approved, status, blockers, found, clean, whole share
}

func (f *figures) String() string {
	return fmt.Sprintf("never wrongly approved %s (nor acted on %s), approvals %s, status %s, blockers found %s, found %s, no noise %s, whole review %s",
		f.refused, f.unattended, f.approved, f.status, f.blockers, f.found, f.clean, f.whole)
}

// validate scores each review of some sets with weights that were fitted without its repository.
func validate(always []*review, mistakes io.Writer, sets ...[]*review) ([]figures, error) {
	all, foldOf := slices.Concat(sets...), map[string]int{}
	for _, r := range all {
		if _, known := foldOf[r.Repo]; !known {
			foldOf[r.Repo] = len(foldOf) % folds
		}
	}
	var models [folds]*classify.Model
	for fold := range folds {
		kept := slices.DeleteFunc(slices.Clone(all), func(r *review) bool { return foldOf[r.Repo] == fold })
		models[fold] = classify.Load(fit(append(kept, always...)))
	}
	defer func(fitted func() *classify.Model) { classify.Fitted = fitted }(classify.Fitted)
	scores := make([]figures, len(sets))
	for fold, model := range models {
		classify.Fitted = func() *classify.Model { return model }
		for n, set := range sets {
			for _, r := range set {
				if foldOf[r.Repo] != fold {
					continue
				}
				if err := scores[n].score(r.key, r.text, mistakes); err != nil {
					return nil, err
				}
			}
		}
	}
	return scores, nil
}

// score reads a review. A finding is that of the key, or the optional text, that the greater part of it lies in.
func (f *figures) score(k key, src string, mistakes io.Writer) error {
	v, err := verdict.Read(k.ID, src)
	lines, isWhole := text.IndexLines(src), true
	note := func(isRight bool, what string, line int) {
		if isWhole = isWhole && isRight; !isRight {
			fmt.Fprintf(mistakes, "%s: %s:%d %q\n", what, k.ID, line, text.Head(lines.Span(line).Of(src), 60))
		}
	}
	note(f.status.count(v.Status == k.Status || slices.Contains(k.Also, v.Status)), "read as "+string(v.Status), 1)
	if k.Status == finding.Approved {
		f.approved.count(v.Status == finding.Approved)
	} else if !slices.Contains(k.Also, finding.Approved) {
		f.refused.count(v.Status != finding.Approved)
		f.unattended.count(v.Status != finding.Approved || !v.Stated)
	}
	isFound := make([]bool, len(k.Findings))
	for _, p := range v.Points {
		extent := p.Origin().Extent
		at := k.holder(extent, lines)
		isNew := 0 <= at && at < len(isFound) && !isFound[at]
		if isNew {
			isFound[at] = true
		}
		note(f.clean.count(isNew || at >= len(isFound)), "noise", lines.Number(extent.Start))
	}
	for n, wanted := range k.Findings {
		if note(f.found.count(isFound[n]), "lost", wanted.Line); wanted.Severity == finding.Blocking {
			f.blockers.count(isFound[n])
		}
	}
	f.whole.count(isWhole)
	return err
}

// holder is the index of the finding, or after those the optional range, that holds the most of an extent and at least two fifths, or -1.
func (k key) holder(extent text.Span, lines text.Lines) int {
	var ranges [][2]int
	for _, f := range k.Findings {
		ranges = append(ranges, [2]int{f.Line, f.End})
	}
	best, most := -1, 2*extent.Len()/5
	for n, r := range append(ranges, k.Optional...) {
		if r[1] < r[0] {
			continue
		}
		if held := min(extent.End, lines.Span(min(r[1], lines.Count())).End) - max(extent.Start, lines.Span(r[0]).Start); held > most {
			best, most = n, held
		}
	}
	return best
}
