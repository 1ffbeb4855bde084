package review

import (
	"slices"
	"strings"
	"sync"

	"redline/core/doc/markdown"
	"redline/core/doc/text"
	"redline/core/doc/track"
	"redline/core/finding"
)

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
	through, byName := text.Through(edits), sync.OnceValue(d.sectionsByName)
	changed := func(s text.Span) bool { return through.Touches(text.Span{Start: s.Start, End: s.End + 1}) }
	var ids []string
	for _, item := range d.Items() {
		watched := item.Source == finding.FromVerdict || item.Earlier || item.Source == finding.FromAgent && !item.IsAgentEdit()
		if watched && !item.Revisit && !item.Landed && !landing[item.ID] {
			if spans := d.restsOn(item, byName); spans == nil || slices.ContainsFunc(spans, changed) {
				ids = append(ids, item.ID)
			}
		}
	}
	return ids
}

// restsOn lists the sections that a finding depends on; nil is the whole draft.
func (d *Desk) restsOn(item *Item, byName func() map[string][]text.Span) []text.Span {
	if item.Authority == "" && len(item.Sections) == 0 && !item.Place.IsZero() {
		return []text.Span{d.SectionOf(item.Place)}
	}
	var spans []text.Span
	for _, name := range item.Sections {
		named := byName()[strings.ToLower(strings.Trim(name, "#§. "))]
		if named == nil {
			return nil // what cannot be found may be anywhere
		}
		spans = append(spans, named...)
	}
	return spans
}

// sectionsByName finds a section by its title, its number, or the words after that.
func (d *Desk) sectionsByName() map[string][]text.Span {
	byName := map[string][]text.Span{}
	for _, section := range d.Doc.Sections {
		names := []string{strings.ToLower(section.Title)}
		if number, words, ok := strings.Cut(names[0], " "); ok && strings.ContainsAny(number, "0123456789") {
			names = append(names, strings.TrimSuffix(number, "."), words)
		}
		for _, name := range names {
			byName[name] = append(byName[name], d.upToNext(section))
		}
	}
	return byName
}

// SectionOf covers the sections in which a span lies, or the text before the
// first heading. For the zero span it is the whole draft.
func (d *Desk) SectionOf(span text.Span) text.Span {
	if span.IsZero() || len(d.Doc.Sections) == 0 {
		return text.Span{End: len(d.Doc.Text)}
	}
	first, last := d.sectionAt(span.Start), d.sectionAt(max(span.Start, span.End-1))
	return text.Span{Start: first.Start, End: max(first.End, last.End, span.End)}
}

func (d *Desk) sectionAt(offset int) text.Span {
	if section := d.Doc.SectionAt(offset); section != nil {
		return d.upToNext(section)
	}
	return text.Span{End: d.Doc.Sections[0].Start}
}

// upToNext takes in the blank lines after a section, where additions to it go.
func (d *Desk) upToNext(section *markdown.Section) text.Span {
	rest := d.Doc.Text[section.End:]
	gap := len(rest) - len(strings.TrimLeft(rest, " \t\r\n"))
	return text.Span{Start: section.Start, End: section.End + gap}
}
