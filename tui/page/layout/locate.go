package layout

import (
	"sort"

	"redline/core/doc/text"
	"redline/core/doc/track"
)

// Place names a row in a way that outlasts a change of width, options or changes.
type Place struct {
	Source int // an offset in the sheet's text
	back   int // bytes before that, in inserted text
	skip   int // rows after that, which hold no text of their own
}

// PlaceOf is the place of a row.
func (f *Flow) PlaceOf(at Pos) Place {
	p, start := f.passage(at.passage), f.Row(at).Start
	source := max(p.ToSource(start), f.parts[at.passage].Start)
	place := Place{Source: source, back: max(0, p.FromSource(source)-start)}
	if found := f.Find(place); found.passage == at.passage && found.unit == at.unit {
		place.skip = at.row - found.row
	}
	return place
}

// Find is the row at a place.
func (f *Flow) Find(place Place) Pos {
	i := f.partAt(place.Source)
	p := f.passage(i)
	offset := p.FromSource(place.Source)
	if place.back > 0 {
		insertion := 0
		if place.Source > f.parts[i].Start {
			insertion = p.FromSource(place.Source-1) + 1
		}
		offset = max(offset-place.back, min(insertion, offset))
	}
	at := f.rowAt(i, offset)
	at.row = max(0, min(at.row+place.skip, len(f.unitRows(at))-1))
	return at
}

// rowAt is the row that shows an offset of a passage, or the nearest before it.
func (f *Flow) rowAt(passage, offset int) Pos {
	units := f.passage(passage).units
	at := Pos{passage, max(0, sort.Search(len(units), func(i int) bool { return units[i].Start > offset })-1), 0}
	nearest := -1
	for y, row := range f.unitRows(at) {
		for _, c := range row.Cells {
			if nearest < int(c.At) && int(c.At) <= offset {
				nearest, at.row = int(c.At), y
			}
		}
	}
	return at
}

// Changed is the first and last row of a finding's changes, if it has any.
func (f *Flow) Changed(finding string) (first, last Pos, ok bool) {
	var from, to Match
	for i, part := range f.parts {
		if !hasChange(part.changes, finding) {
			continue
		}
		p := f.passage(i)
		for _, piece := range p.Pieces {
			if piece.Finding != finding || piece.Role == track.Kept && f.Mode == track.Marked {
				continue
			}
			if words := piece.Trim(p.Text); words.Len() > 0 {
				piece.Span = words
			}
			if to = (Match{i, piece.Span}); !ok {
				from, ok = to, true
			}
		}
	}
	if !ok {
		return first, last, false
	}
	return f.rowAt(from.Passage, from.Start), f.rowAt(to.Passage, to.End-1), true
}

func hasChange(changes []track.Change, finding string) bool {
	for i := range changes {
		if changes[i].Finding == finding {
			return true
		}
	}
	return false
}

// Covering is the first and last row of a span of the sheet's text.
func (f *Flow) Covering(s text.Span) (first, last Pos) {
	return f.Find(Place{Source: s.Start}), f.Find(Place{Source: max(s.Start, s.End-1)})
}
