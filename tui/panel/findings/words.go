package findings

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strings"

	"redline/core/doc/text"
	"redline/core/finding"
	"redline/core/review"
)

func (p *Pane) where(item *review.Item) string {
	switch first, _ := p.desk.Doc.Lines.Range(item.Place); {
	case item.IsUnplaced():
		return "no question"
	case first > 0:
		return fmt.Sprintf("line %d", first)
	}
	return "whole draft"
}

func (p *Pane) heading(item *review.Item) string { return item.Heading() + ", " + p.where(item) }

// sign shows what has become of a finding, also without colour.
func (p *Pane) sign(item *review.Item) string {
	switch k := p.kit; {
	case item.Declined():
		return k.Bad.Render("✗")
	case item.Resolved():
		return k.Good.Render("✓")
	case item.Disposition == review.ChangeRequested:
		return k.Warn.Render("↩")
	case item.Disposition == review.Agreed:
		return k.Warn.Render("+")
	case item.Blocks():
		return k.Bad.Render("!")
	default:
		return k.Dim.Render("○")
	}
}

// summary is a finding's gist, for one row.
func summary(item *review.Item) string {
	gist := cmp.Or(item.Title, item.Body)
	if item.IsChange() {
		gist = item.Body
	}
	return unmarked(text.Head(gist, 200))
}

func unmarked(markdown string) string {
	for _, mark := range []string{"**", "`", "~~"} {
		markdown = strings.ReplaceAll(markdown, mark, "")
	}
	return markdown
}

const hardBreak = "  \n"

// body is a finding's text, as Markdown.
func body(item *review.Item) string {
	words := item.Body
	if item.Wording != "" && item.Fork == nil {
		words = item.Wording
	}
	switch {
	case item.IsChange():
		return words
	case item.Title == "" || words == "":
		return item.Title + words
	case strings.ContainsAny(item.Title, "*\n") || item.Kind == finding.Resolution:
		return item.Title + hardBreak + words
	}
	return "**" + strings.TrimSpace(item.Title) + "**" + hardBreak + words
}

// remarks is what else there is to know about a finding.
func remarks(item *review.Item) []string {
	var all []string
	add := func(holds bool, remark string) {
		if holds {
			all = append(all, remark)
		}
	}
	add(item.Kind == finding.Suggestion && item.Proposal != "" && item.Disposition == review.Open, "Accepting adds this to the draft as a note.")
	add(item.Note != "", "You: "+item.Note)
	for _, reply := range item.Replies {
		add(true, "Reply: "+reply)
	}
	add(item.Held == review.OutOfScope, "Held back: it lies outside what the agent was asked to change.")
	add(item.Held == review.OnLock, "Held back: it touches locked text.")
	add(item.Held == review.Stale, "Stale: the text has changed under it.")
	add(item.Earlier && item.Revisit, "From the last round; the draft has changed there.")
	add(item.Earlier && !item.Revisit, "From the last round; untouched.")
	add(!item.Earlier && item.Revisit && !item.Landed, "Its section has changed; look again.")
	add(item.Untrusted, "Untrusted: passed on only as quoted data.")
	if item.Directive != nil {
		for _, path := range item.Directive.Attachments {
			add(true, "Attached: "+path)
		}
	}
	return all
}

// credit names where a finding came from, if that is not plain.
func (p *Pane) credit(item *review.Item) string {
	if len(item.Critics) > 0 {
		return "From " + strings.Join(item.Critics, ", ") + "."
	}
	if item.Origin != "" && (item.Source != finding.FromVerdict || len(p.desk.Inputs.Verdicts) > 1) {
		return "From " + filepath.Base(item.Origin) + "."
	}
	return ""
}
