package verdict

import (
	"cmp"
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
	src      *text.Source
	answers  map[*segment.Unit]Answer
	analyses map[*segment.Unit]string
}

// readMarkdown reads a review, or the chat around one, in which only what is marked as a blocker is a finding.
func (r *reader) readMarkdown(src *text.Source, isChat bool) {
	src = segment.ForSplitting(src)
	if r.lines += 1 + strings.Count(src.Text, "\n"); r.lines > maxLines {
		r.err = errTooManyLines
	}
	if r.err != nil {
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
			for ; i <= u.Last; i++ {
				taken[i] = true
			}
			i--
			for above := range u.Ancestors() {
				taken[above.Index] = true
			}
		}
	}
	p.Sorting = classify.Fitted().Sort(tree, contexts, taken)
	p.analyses = p.takeAnalyses()
	p.readAbout()
	p.readStatements()
	p.noteObjection()
	r.isReview = r.isReview || len(p.Findings()) > 2
	p.Extend() // only now, so that no decision is taken for part of a finding
	p.parts, p.cuts = slices.Grow(p.parts, len(tree.Units)), slices.Grow(p.cuts, len(tree.Units)+1)
	p.collect(tree.Root.Children)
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
			p.isReview = p.isReview || c.Severity == finding.Blocking
			c.Body, c.Joined = c.Body+p.analyses[u], len(p.analyses[u])
			next.point = &c
		case p.Alone[u]:
			c := candidateOfText(u.Own.Of(p.Tree.Text))
			c.Severity, next.point, whole = finding.Blocking, &c, false
		case isAnswer:
			next.answer = &answer
		default:
			whole = p.isOneRemark(u)
			span := u.Own
			if whole {
				span = u.Extent
			}
			next.remark = &Remark{Text: strings.TrimSpace(span.Of(p.Tree.Text)), Unsure: p.Chance[u.Index] >= classify.Unsure && whole}
			next.reason, next.isLesser = p.reason(u, whole), p.Severity(u) == finding.High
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
	if len(u.Children) == 0 {
		return true
	}
	isEntry := u.Shape == segment.Item || u.ID != "" && !u.IsGroup() || u.Tag != 0 && !u.IsGroup()
	return (isEntry || chance > faint) && !slices.ContainsFunc(p.Tree.Within(u)[1:], func(inner *segment.Unit) bool {
		_, isAnswer := p.answers[inner]
		return isAnswer || p.Chosen[inner.Index] || p.Chance[inner.Index] > max(chance, classify.Unsure) || inner.Shape == segment.Heading && inner.ID != ""
	})
}

// readAbout notes what the review says of itself: its subject, its author and how sure that is.
func (p page) readAbout() {
	for _, u := range p.Tree.Units {
		p.isReview = p.isReview || p.Chosen[u.Index] && (u.Shape != segment.Paragraph || p.Severity(u) != "") || u.Shape == segment.Heading && u.Words.Has(wording.Subject|wording.Points)
		p.isReview = p.isReview || speaksOfDraft(u)
		switch {
		case u.IsTitle():
			p.Subject = cmp.Or(p.Subject, subjectOf(u))
		case p.Holder(u) != nil:
		case len(u.Cells) == 2 && u.Shape == segment.Row:
			p.note(wording.Scan(u.Cells[0].Value), u.Cells[1].Value)
		case u.Head != "":
			p.note(u.HeadWords, text.FirstLine(u.Rest))
		case u.Shape == segment.Paragraph:
			p.Reviewer = cmp.Or(p.Reviewer, selfIntroduction(u.Text))
		}
	}
}

// speaksOfDraft reports whether a unit is prose about a plan, a design or the like.
func speaksOfDraft(u *segment.Unit) bool {
	const fewest = 12 // words; a tool's message is shorter
	return len(u.Words) >= fewest && u.Shape == segment.Paragraph && slices.ContainsFunc(u.Words, func(w wording.Word) bool {
		return w.Means&wording.Subject != 0 && w.Len() > len("it") && !strings.EqualFold(w.Of(u.Text), "this")
	})
}

// PointAt reads any stretch of the review as one finding.
func (v Verdict) PointAt(extent text.Span) Point {
	extent = v.trim(extent)
	if at := slices.IndexFunc(v.Points, func(p Point) bool { return p.Origin().Extent == extent }); at >= 0 {
		return v.Points[at]
	}
	written := text.Plain(extent.Of(v.Text))
	if at := slices.IndexFunc(v.Remarks, func(r Remark) bool { return r.Extent == extent }); at >= 0 {
		written = v.Remarks[at].Text // which has no escapes, if it was in JSON
	}
	c := candidateOfText(written)
	c.Kind = finding.Issue
	if c.Severity == finding.Minor {
		c.Kind = finding.Suggestion
	}
	return v.finish(c, extent)
}
