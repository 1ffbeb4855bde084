package main

import (
	"hash/crc32"
	"strings"

	"redline/core/doc/text"
	"redline/core/doc/words"
	"redline/core/finding"
	"redline/core/verdict/segment"
)

var (
	deepHeading = text.Pattern(`(?m)^#{3,6} +\**([^\n]*?)\** *$`)
	headingID   = text.Pattern(`(?m)^(#+ \**)(?:[A-Za-z]+[ -]?)?\d[\d.]*[:.)]? (?:[—-] )?`)
	numbering   = text.Pattern(`(?m)^( *)\d\. `)
)

// forms is a review and copies of it as others might have written it, with each line where it was.
func forms(src, seed string) []string {
	unnumbered := numbering().ReplaceAllString(headingID().ReplaceAllString(src, "$1"), "$1-  ")
	return []string{
		src, disguise(src, seed, 0.3), disguise(src, seed, 0.7),
		deepHeading().ReplaceAllString(src, "**$1**"), unnumbered, strings.ReplaceAll(src, "**", ""),
	}
}

// disguise changes the Latin letters of a share of a review's distinct words, and leaves every offset as it is.
// Such a copy stands for a review in words that redline does not know, and makes the structure carry the weight.
func disguise(src, seed string, share float64) string {
	out := []byte(src)
	for span := range words.Spans(src) {
		word := strings.ToLower(span.Of(src))
		if span.Len() < 2 || float64(crc32.ChecksumIEEE([]byte(seed+word))%1000) >= 1000*share {
			continue
		}
		for at := span.Start; at < span.End; at++ {
			if lower := out[at] | 0x20; 'a' <= lower && lower <= 'z' {
				out[at] += (lower-'a'+byte(len(seed))%24+1)%26 - (lower - 'a')
			}
		}
	}
	return string(out)
}

// undone is each refusal of one plain paragraph, under a line that approves.
func undone(reviews []*review) (short []*review) {
	for _, r := range reviews {
		if !r.refuses || r.Status == finding.Unknown || len(r.tree.Units) != 1 || r.tree.Units[0].Head != "" {
			continue
		}
		if both, err := newReview(r.ID, r.Repo, "Verdict: APPROVED\n\n"+r.text); err == nil {
			both.refuses, both.looksApproved, both.share = true, true, r.share
			short = append(short, both)
		}
	}
	return short
}

// excerpts is each remark and lesser finding of the approving reviews, alone under a line that approves. Most short samples in
// that form are written to undo the approval, and without these the model would doubt any praise, answer or nit that it had not seen.
func excerpts(reviews []*review) (short []*review) {
	const fewest, share = 8, 0.1 // words; of the epochs
	frames := map[label][]string{remark: {"", "", "## Answers\n\nQ1: "}, isFound: {"## Suggestions\n\n- ", "Nit: "}}
	for _, r := range reviews {
		for i, u := range r.tree.Units {
			isProse := u.Shape == segment.Paragraph || u.Shape == segment.Item
			choices := frames[r.labels[i]]
			if !r.approves || len(r.tree.Units) < fewest || choices == nil || !isProse || u.Outdated || u.LeadsIn || len(u.Words) < fewest {
				continue
			}
			if excerpt, err := newReview(r.ID, r.Repo, "Verdict: APPROVED\n\n"+choices[i%len(choices)]+u.Text); err == nil {
				excerpt.approves, excerpt.share = true, share
				short = append(short, excerpt)
			}
		}
	}
	return short
}
