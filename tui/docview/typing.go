package docview

import (
	"cmp"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"redline/core/doc/markdown"
	"redline/core/doc/text"
	"redline/core/doc/track"
	"redline/core/draft"
	"redline/core/finding"
	"redline/core/review"
	"redline/tui/ui/dialog"
	"redline/tui/ui/draw"
	"redline/tui/ui/intent"
	"redline/tui/ui/keys"
)

// Typing is the commands that change a draft's text on the page itself.
type Typing struct {
	*View
	// Resolved is told when an edit has resolved the current finding.
	Resolved func() intent.Intent
}

// Commands lists them.
func (t Typing) Commands() []intent.Command {
	selecting, item := t.Selecting(), t.current()
	hasText := item != nil && item.Fix.Proposal != "" && item.Fixable()
	commands := []intent.Command{
		intent.On(keys.PutHere, t.putHere).Unless(!hasText, "this finding has no text of the reviewer's to add").Shown(selecting, "put it here"),
		intent.On(keys.EditHere, t.EditHere),
		intent.On(keys.AddAfter, t.addAfter).Shown(selecting, "add"),
		intent.On(keys.Delete, t.remove).Unless(!selecting, "select the text to delete first").Shown(selecting, "delete"),
	}
	if selecting {
		return slices.Insert(commands, 1, intent.On(keys.Reword, t.EditHere).Shown(true, "edit"))
	}
	return commands
}

// target is some text of a file's preview that is being changed.
type target struct {
	doc   *markdown.Doc
	span  text.Span
	shown finding.Location // the same text, on the page
}

// target is the selected words, or else the paragraph, item, row or heading at the
// cursor or at the current finding. If that is not one block, a cursor is put on the page.
func (t Typing) target(action keys.Action) (target, intent.Intent) {
	r, place := t.source.Review(), t.Selection()
	if cited := t.placeAtHand(); !t.Selecting() && isOneBlock(r.Document(cited.File), cited.Span) {
		place = cited
		t.Reveal(place)
	}
	if place.File == "" {
		t.Select()
		t.seeking = true
		return target{}, intent.Say("Move to the line, and press " + t.kit.Keys.Key(action) + " again.")
	}
	d := t.Document()
	preview, err := r.Preview()
	doc := d.Markdown
	if err == nil && preview.Texts[d.Name] != d.Text {
		doc, err = markdown.Parse(preview.Texts[d.Name])
	}
	if err != nil {
		return target{}, intent.Refuse{Err: err}
	}
	span := preview.Place(place).Span
	if !selectsWords(t.View) {
		span, place.Span = blockAround(doc, span), blockAround(d.Markdown, place.Span)
	}
	return target{doc: doc, span: span, shown: place}, nil
}

// placeAtHand is the current finding's first place on the page, or else its own.
func (t Typing) placeAtHand() finding.Location {
	item := t.current()
	if item == nil {
		return finding.Location{}
	}
	if n := slices.IndexFunc(item.Places(), t.Shows); n >= 0 {
		return item.Places()[n]
	}
	return item.Place
}

func isOneBlock(d *review.Document, span text.Span) bool {
	if d == nil || span.IsZero() {
		return false
	}
	leaf := leafAt(d.Markdown, span.Start)
	return leaf != nil && leaf.Kind != markdown.Heading && span.Trim(d.Text).End <= leaf.End
}

// leafAt is the block without children on the line at an offset, or nil.
func leafAt(doc *markdown.Doc, offset int) *markdown.Block {
	line := text.LineAt(doc.Text, offset)
	var leaf *markdown.Block
	for blocks := doc.Blocks; len(blocks) > 0; blocks = leaf.Children {
		n := slices.IndexFunc(blocks, func(b *markdown.Block) bool { return b.Start <= line.End && line.Start <= b.End })
		if n < 0 {
			break
		}
		leaf = blocks[n]
	}
	return leaf
}

// blockAround covers the lines of a span, and the whole of a paragraph that it ends in or begins in.
func blockAround(doc *markdown.Doc, span text.Span) text.Span {
	first, last := span.Start, max(span.Start, span.End-1)
	if leaf := leafAt(doc, first); leaf != nil && leaf.Kind == markdown.Paragraph {
		first = min(first, leaf.Start)
	}
	if leaf := leafAt(doc, last); leaf != nil && leaf.Kind == markdown.Paragraph {
		last = max(last, leaf.End-1)
	}
	return text.Span{Start: text.LineAt(doc.Text, first).Start, End: text.LineAt(doc.Text, last).End}
}

// resolves reports whether an edit at a place is taken to resolve the current finding, unless the person says otherwise.
func (t Typing) resolves(place finding.Location) bool {
	item, d := t.current(), t.Document()
	if item == nil || !item.Fixable() {
		return false
	}
	near := func(l finding.Location) bool {
		return l.File == place.File && d.SectionOf(l.Span).Contains(text.At(place.Start))
	}
	return t.seeking || len(item.Places()) == 0 || slices.ContainsFunc(item.Places(), near)
}

// correct makes edits of the preview, for the current finding or for none.
func (t Typing) correct(resolving bool, edits []text.Edit, author track.Author) intent.Intent {
	var id, name string
	if resolving {
		item := t.current()
		id, name = item.ID, item.Heading()+", "+t.source.Review().Where(item.Place) // as its card says, before lines move
	}
	return intent.Do{Action: review.Correct(id, t.Document().Name, edits, author), Then: func() intent.Intent {
		t.Deselect()
		if resolving {
			return intent.All{t.Resolved(), intent.Say("Resolved by your change: " + name + ".")}
		}
		return intent.Say("Your edit is tracked. It is written when you approve or send back.")
	}}
}

// box opens a prompt on the page, whose text becomes some edits.
func (t Typing) box(prompt dialog.Prompt, at target, edits func(typed string) []text.Edit) intent.Intent {
	mode := 1
	if t.resolves(at.shown) {
		mode = 0
	}
	if item := t.current(); item != nil && item.Fixable() {
		prompt.Modes, prompt.Mode = []string{"resolves the finding", "only an edit"}, &mode
	}
	prompt.At, prompt.Verb = at.shown, "track it"
	prompt.Submit = func(typed string) intent.Intent { return t.correct(mode == 0, edits(typed), track.Person) }
	return prompt.Open(t.kit)
}

// EditHere opens the text at hand in a box.
func (t Typing) EditHere() intent.Intent {
	at, instead := t.target(keys.Reword)
	if instead != nil {
		return instead
	}
	prompt := dialog.Prompt{Title: "Edit " + draw.Place(t.Document().Lines, at.shown.Span), Initial: text.WithLineEnd(at.span.Of(at.doc.Text), "\n")}
	if prompt.Below = selectsWords(t.View); prompt.Below {
		prompt.Title = "Replace " + t.Subject()
	}
	return t.box(prompt, at, func(typed string) []text.Edit {
		return []text.Edit{{Span: at.span, New: text.WithLineEnd(typed, text.LineEnd(at.doc.Text))}}
	})
}

func (t Typing) addAfter() intent.Intent {
	at, instead := t.target(keys.AddAfter)
	if instead != nil {
		return instead
	}
	last := max(at.span.Start, at.span.End-1)
	prompt := dialog.Prompt{Title: "Add after " + draw.Place(t.Document().Lines, at.shown.Span), Initial: opening(at.doc, last), Below: true}
	return t.box(prompt, at, func(typed string) []text.Edit {
		if strings.TrimSpace(typed) == strings.TrimSpace(prompt.Initial) {
			return nil
		}
		return draft.InsertAt(at.doc, last, typed)
	})
}

// opening is how a line starts that is of the same kind as the one at an offset: a row, or an item.
func opening(doc *markdown.Doc, offset int) string {
	leaf := leafAt(doc, offset)
	switch {
	case leaf == nil:
	case leaf.Kind == markdown.Table:
		return "| "
	case leaf.Parent != nil && leaf.Parent.Kind == markdown.Item:
		marker, _, _ := strings.Cut(leaf.Parent.Of(doc.Text), " ")
		return marker + " "
	}
	return ""
}

// remove deletes the selection, with the space or the line end that would be left over.
func (t Typing) remove() intent.Intent {
	d, place := t.Document(), t.Selection()
	preview, err := t.source.Review().Preview()
	if err != nil {
		return intent.Refuse{Err: err}
	}
	src, span := preview.Texts[d.Name], preview.Place(place).Span
	switch {
	case !selectsWords(t.View):
		span.Start = text.LineAt(src, span.Start).Start
		span.End = afterLine(src, span.End)
		blankBefore := span.Start == 0 || text.LineAt(src, span.Start-1).Trim(src).Len() == 0
		if blankBefore && span.End < len(src) && text.LineAt(src, span.End).Trim(src).Len() == 0 {
			span.End = afterLine(src, span.End)
		}
	case strings.HasPrefix(src[span.End:], " "):
		span.End++
	case strings.HasSuffix(src[:span.Start], " "):
		span.Start--
	}
	return t.correct(t.resolves(place) && len(t.current().Places()) > 0, []text.Edit{{Span: span}}, track.Person)
}

func afterLine(src string, offset int) int {
	if n := strings.IndexByte(src[offset:], '\n'); n >= 0 {
		return offset + n + 1
	}
	return len(src)
}

// putHere adds the text that the reviewer gave after the cursor's line.
func (t Typing) putHere() intent.Intent {
	if !t.Selecting() {
		t.Select()
		return intent.Say("Move to the line that it is to follow, and press " + t.kit.Keys.Key(keys.PutHere) + " again.")
	}
	at, instead := t.target(keys.PutHere)
	if instead != nil {
		return instead
	}
	return t.correct(true, draft.InsertAt(at.doc, max(at.span.Start, at.span.End-1), t.current().Fix.Proposal), track.Reviewer)
}

// RowsWith draws the page with a prompt in place of the text that it is about, or beneath it.
func (v *View) RowsWith(prompt *dialog.Prompt, width, height int) ([]string, *tea.Cursor) {
	box, cursor := prompt.View(width, height*3/2)
	box = append(box, v.kit.Border.Render(strings.Repeat("─", width)))
	v.Page().SetSize(width, height)
	if !v.Shows(prompt.At) {
		v.Reveal(prompt.At)
	}
	rows := draw.Fill(v.Rows(width, height), height)
	first, last, _ := v.Page().RowsOf(cmp.Or(prompt.At.Span, text.Span{End: 1})) // out of view, the box goes on top
	if prompt.Below {
		first = last + 1
	}
	first, last = min(first, height), min(last+1, height)
	over := min(first, max(0, first+len(box)-height))
	cursor.Y += first - over
	for n, row := range box {
		box[n] = draw.Fit(row, width)
	}
	return draw.Fill(slices.Concat(rows[over:first], box, rows[last:]), height), cursor
}
