package verdict

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"redline/core/doc/text"
	"redline/core/finding"
	"redline/core/verdict/classify"
	"redline/core/verdict/segment"
	"redline/core/verdict/wording"
)

// page is the reader at work on one Markdown text.
type page struct {
	*reader
	*classify.Sorting
	src     *text.Source
	answers map[*segment.Unit]Answer
}

// readMarkdown reads a review, or the chat around one, in which only what is marked as a blocker is a finding.
func (r *reader) readMarkdown(src *text.Source, isChat bool) {
	const maxLines = 100_000
	src = segment.ForSplitting(src)
	if r.lines += 1 + strings.Count(src.Text, "\n"); r.lines > maxLines || r.err != nil {
		r.err = cmp.Or(r.err, errors.New("it is over the limit of 100,000 lines a verdict; split it"))
		return
	}
	tree, err := segment.Split(src.Text)
	if err != nil {
		r.err = err
		return
	}
	p := page{reader: r, src: src, answers: map[*segment.Unit]Answer{}}
	taken, contexts := make([]bool, len(tree.Units)), classify.Contexts(tree)
	for i := 0; i < len(tree.Units); i++ {
		u := tree.Units[i]
		taken[i] = isChat
		if p.takeReply(tree, u) || p.takeAnswer(tree, u, contexts[i]) {
			copy(taken[i:], slices.Repeat([]bool{true}, len(tree.Within(u))))
			i = u.Last
			for above := range u.Ancestors() {
				taken[above.Index] = true
			}
		}
	}
	p.Sorting = classify.Fitted().Sort(tree, contexts, taken)
	p.readAbout()
	p.readStatements()
	approves := r.counted == 0 && p.seemsToApprove()
	p.Extend() // only now, so that no decision is taken for part of a finding
	p.parts, p.cuts = slices.Grow(p.parts, len(tree.Units)), slices.Grow(p.cuts, len(tree.Units)+1)
	p.collect(tree.Root.Children)
	r.isWeighed = r.isWeighed || approves
}

var replyPattern = text.Pattern("^[*`\\[]*([0-9a-f]{12}(?:-\\d+)?)(?:[*`\\]]+|[ :])")

// takeReply notes an item that answers a point of the last feedback by its id.
func (p page) takeReply(tree *segment.Tree, u *segment.Unit) bool {
	if len(u.Words) == 0 || u.Words[0].Len() != 12 || u.Shape == segment.Code || u.Shape == segment.Quote {
		return false
	}
	written := markdownOf(tree, u)
	m := replyPattern().FindStringSubmatch(written)
	if m != nil {
		p.Replies = append(p.Replies, Reply{Finding: m[1], Text: segment.TrimSeparator(written[len(m[0]):])})
	}
	return m != nil
}

// collect makes each unit part of a finding, an answer or a remark.
func (p page) collect(units []*segment.Unit) {
	for _, u := range units {
		next := part{start: p.src.Origin(u.Extent.Start)}
		answer, isAnswer := p.answers[u]
		whole := true
		switch {
		case p.Chosen[u.Index]:
			c := candidateOf(p.Tree, u)
			c.Severity, c.role = p.Severity(u), p.Contexts[u.Index].Role
			next.point = &c
		case p.Alone[u.Index]:
			c := candidateOfText(u.Own.Of(p.Tree.Text))
			c.Severity, next.point, whole = finding.Blocking, &c, false
		case isAnswer && answer.Text == "": // it goes on with the answer before it
			p.cuts = append(p.cuts, next.start)
			continue
		case isAnswer:
			next.answer = &answer
		case p.isOneRemark(u):
			next.remark, next.reason = &Remark{Text: strings.TrimSpace(u.Extent.Of(p.Tree.Text)), Unsure: p.Chance[u.Index] >= classify.Unsure}, p.reason(u)
		default:
			next.remark, whole = &Remark{Text: strings.TrimSpace(u.Own.Of(p.Tree.Text))}, false
		}
		p.add(next)
		if !whole {
			p.collect(u.Children)
			continue
		}
		for _, inner := range p.Tree.Within(u)[1:] {
			p.cuts = append(p.cuts, p.src.Origin(inner.Extent.Start))
		}
	}
}

// isOneRemark reports whether a unit stays together, so that one key can make all of it a finding.
func (p page) isOneRemark(u *segment.Unit) bool {
	const faint = 0.02
	chance := p.Chance[u.Index]
	isEntry := len(u.Children) == 0 || u.Shape == segment.Item || u.ID != "" && !u.IsGroup || u.Tag != 0 && !u.IsGroup
	return (isEntry || chance > faint) && !slices.ContainsFunc(p.Tree.Within(u)[1:], func(inner *segment.Unit) bool {
		_, isAnswer := p.answers[inner]
		return isAnswer || p.Chosen[inner.Index] || p.Chance[inner.Index] > max(chance, classify.Unsure) || inner.Shape == segment.Heading && inner.ID != ""
	})
}

// reason is how well a remark would explain a refusal. From 1 up, it speaks of a blocker.
func (p page) reason(u *segment.Unit) float64 {
	const fewest = 2 // words
	role, chance := p.Contexts[u.Index].Role, p.Chance[u.Index]
	switch {
	case u.Outdated || u.SaysNone || u.Box != "" || !classify.CanBeFinding(u) || len(u.RestWords()) < fewest:
		return 0
	case role != wording.Earlier && classify.SpeaksOfBlocker(u.Words) && !classify.IsResolved(u):
		return 1 + chance
	case role&(wording.Summary|wording.Decision) != 0 && !u.Words.Has(wording.Good|wording.Advice):
		return likelyReason + chance/2
	}
	return 0.01 + chance/2
}
