package verdict

import (
	"slices"
	"strings"

	"redline/core/finding"
)

// choose keeps the candidates that are findings, in the order of the review.
func choose(candidates []candidate, approved bool) []candidate {
	var kept []candidate
	var sure index
	best := lastResort
	for _, c := range candidates {
		if c.weigh(); !c.declared && !c.isFinding(approved) {
			continue
		}
		if c.role == earlier {
			c.standing = echo
		}
		if kept = append(kept, c); c.role != questions {
			best = min(best, c.standing)
		}
	}
	if slices.ContainsFunc(kept, func(c candidate) bool { return c.standing == echo }) {
		sure = indexOf(kept)
	}
	return slices.DeleteFunc(kept, func(c candidate) bool {
		return c.standing > max(best, echo) || c.standing == echo && sure.repeats(c)
	})
}

// isFinding tells a finding from filler, praise and what has been settled.
func (c candidate) isFinding(approved bool) bool {
	progress := c.progress()
	switch {
	case c.role == earlier:
		return progress == unsettled
	case c.role == praise, c.role == answers, c.Text() == "", progress == settled, statusOf(c.state) == finding.Approved:
		return false
	case c.standing == lastResort && approved && (c.role != recap || c.Severity == ""):
		return false
	case c.isFiller():
		return false
	case c.itemized, c.role == questions, c.role.holdsPoints() && c.Severity == finding.Minor && c.scope.severity != "", len(c.Replacements) > 0:
		return true
	}
	w := words(clip(c.Text(), 4000))
	asks, praises := c.asks(w), compliments.affirmed(w)
	switch {
	case passMarks.opens(words(clip(c.lead, 40))) && (isShouted(c.lead) || trimEmoji(c.lead) != c.lead), c.opensWithPass():
		return asks && c.role.holdsPoints()
	case asks:
		return true
	case c.standing >= loose:
		labelled := c.numbered || c.marks.id != "" || c.role.holdsPoints() || c.Severity != ""
		return !approved && (faults.find(w) || !praises && (labelled || doubts.find(w)))
	case c.cleared:
		return faults.find(w) && !(praises && approved)
	case approved && c.scope.severity != "":
		return !praises
	}
	return c.Severity != "" || c.marks.isFinding() || !praises || faults.find(w) || doubts.find(w)
}

// asks reports whether a candidate, with the words w, wants something done.
func (c candidate) asks(w []string) bool {
	for sentence := range sentences(clip(c.Body, 4000)) {
		if orders.opens(words(clip(sentence, 20))) {
			return true
		}
	}
	return requests.find(w)
}

// opensWithPass reports whether the text after the title starts "PASS" or the like.
func (c candidate) opensWithPass() bool {
	w := words(clip(firstClause(c.Body), 60))
	_, n := passMarks.prefix(w)
	return n > 0 && (n == len(w) || isShouted(c.Body) || isEmoji(w[0]))
}

func (c candidate) isFiller() bool {
	if c.Title != "" && isFiller(c.Title) {
		return true
	}
	_, value, _ := cutLabel(c.lead)
	counts := isNumber(strings.Trim(value, "*. ")) && !strings.Contains(c.markdown, "\n")
	empty := counts || isFiller(c.Body) || len(value) < 40 && isFiller(value) && !strings.Contains(c.markdown, "\n")
	return empty && !(strings.Contains(c.Body, "However") && requests.find(words(c.Body)))
}

// isFiller reports whether s opens by saying that there is nothing to report.
func isFiller(s string) bool {
	s, _, _ = cutBox(s)
	w := words(clip(firstClause(trimEmoji(s)), 120))
	if _, n := blanks.prefix(w); n > 0 {
		return n == len(w) || sightings.opens(w[n:]) || afterBlanks.opens(w[n:])
	}
	if len(w) > 2 && (w[0] == "i" || w[0] == "there") {
		w = w[2:] // "I found", "There are"
	}
	if len(w) == 0 || w[0] != "no" {
		return false
	}
	for at := range nothings.all(w[:min(len(w), 7)]) {
		rest := w[at+1:]
		if sightings.opens(rest) || readTitle(strings.Join(w[1:at], " ")).unknown <= 1 && (len(rest) == 0 || afterBlanks.opens(rest) || rest[0] == "in" || rest[0] == "with") {
			return true
		}
	}
	return false
}

// progress is what a finding says became of it, in its status or a tag.
func (c candidate) progress() progress {
	if _, _, struck := cutStruck(c.lead); struck {
		return settled
	}
	if state := words(clip(c.state, 60)); progresses.opens(skipGlue(state)) {
		return progresses.find(state)
	} else if slices.Equal(state, []string{"open"}) {
		return unsettled
	}
	if c.role == earlier {
		return progresses.find(words(clip(c.Text(), 4000)))
	}
	for part := range strings.FieldsFuncSeq(clip(c.lead, maxLabel), func(r rune) bool { return strings.ContainsRune("*[]():.—–", r) }) {
		if len(part) < 24 && progresses.whole(words(trimEmoji(part))) == settled {
			return settled
		}
	}
	return unreported
}

// index knows the firm findings by their ids and their words.
type index struct {
	ids   map[string]bool
	stems map[string][]int
}

// maxUses bounds the findings kept for one word, which is then too common to tell.
const maxUses = 20

func indexOf(candidates []candidate) index {
	x := index{map[string]bool{}, map[string][]int{}}
	for i, c := range candidates {
		if c.standing != firm || c.role == questions {
			continue
		}
		x.ids[c.marks.id] = c.marks.id != "" && !isNumber(c.marks.id)
		for _, stem := range stems(c.Text()) {
			if len(x.stems[stem]) < maxUses {
				x.stems[stem] = append(x.stems[stem], i)
			}
		}
	}
	return x
}

// repeats reports whether c names a firm finding, or shares half its words with one.
func (x index) repeats(c candidate) bool {
	if x.ids[c.marks.id] || slices.ContainsFunc(words(c.lead), func(word string) bool { return x.ids[word] }) {
		return true
	}
	for _, text := range []string{c.Text(), c.Title, c.lead} {
		own, shared := stems(text), map[int]int{}
		for _, stem := range own {
			for _, i := range x.stems[stem] {
				if shared[i]++; shared[i] >= 2 && 2*shared[i] >= len(own) {
					return true
				}
			}
		}
	}
	return false
}

// stems is the distinct beginnings of the words of s that carry meaning.
func stems(s string) []string {
	var list []string
	for _, word := range words(clip(s, 4000)) {
		if len(word) > 3 && !glue.opens([]string{word}) && !commonWords.opens([]string{word}) {
			list = append(list, clip(word, 5))
		}
	}
	slices.Sort(list)
	return slices.Compact(list)
}
