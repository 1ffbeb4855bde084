package review

import (
	"errors"
	"slices"
	"strings"

	"redline/core/finding"
	"redline/core/markdown"
	"redline/core/text"
	"redline/core/track"
)

// Rewrite makes a new version out of the preview as the person has edited it.
func Rewrite(edited string) Action { return rewrite(edited, track.Person, "") }

// Restore makes an earlier version the working text again.
func Restore(hash string) Action {
	return func(d *Desk) error {
		earlier, err := d.Text(hash)
		if err != nil {
			return err
		}
		return rewrite(earlier, track.Person, "restored "+hash)(d)
	}
}

// Replace makes a new version that the person asked for but did not write.
func Replace(updated string, author track.Author) Action { return rewrite(updated, author, "") }

func rewrite(updated string, author track.Author, restored string) Action {
	return func(d *Desk) error {
		if err := d.land(); err != nil {
			return err
		}
		edits := text.Diff(d.Doc.Text, updated)
		if len(edits) == 0 {
			return errors.New("the text is unchanged")
		}
		e := Event{Kind: Landed, Note: restored, Parts: []Part{{Author: author, Edits: edits}}}
		if author == track.Person {
			e.Kind = Edited
		}
		return d.advance(e)
	}
}

// Land puts what is decided into the working text, without writing the file.
func Land() Action { return (*Desk).land }

func (d *Desk) land() error {
	parts := d.decidedParts()
	if len(parts) == 0 {
		return nil
	}
	return d.advance(Event{Kind: Landed, Parts: parts})
}

// advance makes a new version, locks what the person wrote in it, and runs the checks again.
func (d *Desk) advance(e Event) error {
	edits, err := mergeParts(e.Parts)
	if err != nil {
		return err
	}
	updated, err := text.Apply(d.Doc.Text, edits)
	if err != nil {
		return err
	}
	if len(updated) > text.MaxFileSize {
		return errors.New("the text would be over the limit of 16 MB a file")
	}
	doc, err := markdown.Parse(updated)
	if err != nil {
		return err
	}
	e.Version, e.Revisit = d.hold(updated), d.unsettled(e.Parts)
	d.emit(e)
	d.load(e.Version, doc)
	if locks := d.ownWords(e.Parts, edits); len(locks) > 0 && e.Note == "" && !d.ChecksOnly {
		d.note(Event{Kind: Locked, Locks: locks})
	}
	return d.reconcile(rereading{outside: e.Kind == Outside})
}

// ownWords gives a lock for each run of lines in which the person wrote.
func (d *Desk) ownWords(parts []Part, edits []text.Edit) []Lock {
	own := map[text.Edit]bool{}
	for _, part := range parts {
		// Taking a change back is not writing.
		if item := d.Item(part.Finding); part.Author == track.Person && (item == nil || !item.Declined()) {
			for _, e := range part.Edits {
				own[e] = !strings.HasPrefix(strings.TrimSpace(e.New), "#") || part.Finding == "" // a suggestion's heading is ours
			}
		}
	}
	var locks []Lock
	for i, span := range landings(edits) {
		if span = span.Trim(d.Doc.Text); !own[edits[i]] || span.Len() == 0 {
			continue
		}
		first, last := d.Doc.Lines.Range(span)
		span = text.Span{Start: d.Doc.Lines.Span(first).Start, End: d.Doc.Lines.Span(last).End}
		if n := len(locks) - 1; n >= 0 && d.Doc.Lines.Number(locks[n].End)+1 >= first {
			locks[n].End = span.End
		} else {
			locks = append(locks, Lock{Span: span, Freeze: FreezeText, Auto: true})
		}
	}
	return slices.DeleteFunc(locks, func(l Lock) bool {
		return slices.ContainsFunc(d.Locks, func(held Lock) bool { return held.Freeze == FreezeText && held.Contains(l.Span) })
	})
}

// unsettled lists the findings whose sections some edits change. A reviewer's
// own proposals do not put the rest of that review in doubt.
func (d *Desk) unsettled(parts []Part) []string {
	edits, _ := mergeParts(slices.DeleteFunc(slices.Clone(parts), func(p Part) bool { return p.Author == track.Reviewer }))
	if len(edits) == 0 {
		return nil
	}
	landing := map[string]bool{}
	for _, part := range parts {
		landing[part.Finding] = true
	}
	through := text.Through(edits)
	changed := func(s text.Span) bool { return through.Touches(text.Span{Start: s.Start, End: s.End + 1}) }
	var ids []string
	for _, item := range d.Items() {
		watched := item.Source == finding.FromVerdict || item.Earlier || item.Source == finding.FromAgent && !item.IsAgentEdit()
		if watched && !item.Revisit && !item.Landed && !landing[item.ID] {
			if spans := d.restsOn(item); spans == nil || slices.ContainsFunc(spans, changed) {
				ids = append(ids, item.ID)
			}
		}
	}
	return ids
}

// restsOn lists the sections that a finding depends on; nil is the whole draft.
func (d *Desk) restsOn(item *Item) []text.Span {
	if item.Authority == "" && len(item.Sections) == 0 && !item.Place.IsZero() {
		return []text.Span{d.SectionOf(item.Place)}
	}
	var spans []text.Span
	for _, name := range item.Sections {
		name = strings.ToLower(strings.Trim(name, "#§. "))
		n := len(spans)
		for _, section := range d.Doc.Sections {
			title := strings.ToLower(section.Title)
			number, words, _ := strings.Cut(title, " ")
			if name == title || name == strings.TrimSuffix(number, ".") || name == words {
				spans = append(spans, d.upToNext(section))
			}
		}
		if len(spans) == n {
			return nil // what cannot be found may be anywhere
		}
	}
	return spans
}

// SectionOf covers the sections in which a span lies, or the text before the
// first heading. For the zero span it is the whole draft.
func (d *Desk) SectionOf(span text.Span) text.Span {
	whole := text.Span{End: len(d.Doc.Text)}
	if span.IsZero() || len(d.Doc.Sections) == 0 {
		return whole
	}
	whole.End = d.Doc.Sections[0].Start - 1
	if section := d.Doc.SectionAt(span.Start); section != nil {
		whole = d.upToNext(section)
	}
	whole.End = max(whole.End, span.End)
	return whole
}

// upToNext takes in the blank lines after a section, where additions to it go.
func (d *Desk) upToNext(section *markdown.Section) text.Span {
	rest := d.Doc.Text[section.End:]
	gap := len(rest) - len(strings.TrimLeft(rest, " \t\r\n"))
	return text.Span{Start: section.Start, End: section.End + gap}
}
