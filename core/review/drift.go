package review

import (
	"slices"
	"strings"
	"sync"

	"redline/core/doc/text"
	"redline/core/doc/track"
	"redline/core/finding"
)

// longestWas bounds the old lines that a finding keeps, to show how they changed.
const longestWas = 4 << 10

// drifts lists the findings whose sections some edits change, and gives those
// whose own lines they change, with those lines as they are now. A reviewer's
// own proposals do not put the rest of that review in doubt.
func drifts(r *Review, d *Document, parts []Part) (sections []string, lines map[string]string) {
	edits, _ := mergeParts(without(parts, func(p Part) bool { return p.Author == track.Reviewer }))
	if len(edits) == 0 {
		return nil, nil
	}
	landing := map[string]bool{}
	for _, part := range parts {
		landing[part.Finding] = true
	}
	through, byName := text.Through(edits), sync.OnceValue(func() map[string][]text.Span { return sectionsByName(d) })
	changed := func(s text.Span) bool { return through.Touches(text.Span{Start: s.Start, End: s.End + 1}) }
	lines = map[string]string{}
	for _, item := range r.Findings.All() {
		watched := item.Source != finding.FromDraft && !item.IsAgentEdit() && item.Landing == NotLanded && !landing[item.ID]
		if !watched || item.Drift == LinesChanged {
			continue
		}
		own := d.OwnLines(item.Place)
		switch {
		case item.Place.File == d.Name && !own.IsZero() && changed(own):
			lines[item.ID] = asRecorded(text.Head(own.Of(d.Text), longestWas))
		case citesChanged(d, item, changed):
			lines[item.ID] = ""
		case item.Drift == Unchanged && slices.ContainsFunc(restsOn(d, item, byName), changed):
			sections = append(sections, item.ID)
		}
	}
	return sections, lines
}

// OwnLines covers the lines that a finding at some place is about. A heading stands for its section.
func (d *Document) OwnLines(place finding.Location) text.Span {
	if place.File != d.Name || place.Span.IsZero() {
		return text.Span{}
	}
	lines := d.WholeLines(place.Span)
	if section := d.SectionOf(lines); section.Start == lines.Start && strings.HasPrefix(lines.Of(d.Text), "#") {
		return section.Trim(d.Text)
	}
	return lines
}

// citesChanged reports whether a finding's other places have changed.
func citesChanged(d *Document, item *Item, changed func(text.Span) bool) bool {
	return slices.ContainsFunc(item.Also, func(l finding.Location) bool { return l.File == d.Name && changed(d.OwnLines(l)) })
}

// restsOn lists the sections of a file that a finding depends on.
func restsOn(d *Document, item *Item, byName func() map[string][]text.Span) []text.Span {
	whole := []text.Span{{End: len(d.Text)}}
	switch {
	case item.Place.File != "" && item.Place.File != d.Name:
		return nil
	case len(item.Sections) == 0 && item.Authority != "":
		return whole
	case len(item.Sections) == 0:
		return []text.Span{d.SectionOf(item.Place.Span)}
	}
	var spans []text.Span
	for _, name := range item.Sections {
		named := byName()[strings.ToLower(strings.Trim(name, "#§. "))]
		if named == nil {
			return whole // what cannot be found may be anywhere
		}
		spans = append(spans, named...)
	}
	return spans
}

// sectionsByName finds a section by its title, its number, or the words after that.
func sectionsByName(d *Document) map[string][]text.Span {
	byName := map[string][]text.Span{}
	if d.Markdown == nil {
		return byName
	}
	for _, section := range d.Markdown.Sections {
		names := []string{strings.ToLower(section.Title)}
		number, words, cut := strings.Cut(names[0], " ")
		if cut && strings.ContainsAny(number, "0123456789") {
			names = append(names, strings.TrimSuffix(number, "."), words)
		}
		for _, name := range names {
			byName[name] = append(byName[name], d.upToNext(section))
		}
	}
	return byName
}
