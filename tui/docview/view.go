// Package docview shows the files of a review, one at a time: moving about the
// page, following the current finding, selecting text, and typing in place.
package docview

import (
	"slices"

	"redline/core/doc/text"
	"redline/core/finding"
	"redline/core/review"
	"redline/tui/page"
	"redline/tui/ui/draw"
)

// Source gives the review as it stands.
type Source interface{ Review() *review.Review }

// View owns a page for each file, and knows which of them is shown.
type View struct {
	// Frame, if set, gives what to bring into view for a finding. The zero span means its changes or its place.
	Frame func(*review.Item) text.Span

	kit     draw.Kit
	source  Source
	pages   map[string]*filePage
	file    string
	focus   focus // what is asked for
	shown   focus // what the page was last scrolled to
	height  int
	pressed text.Span // the word on which a drag began
	seen    map[seenEdit]bool
	reading
	selection
}

type filePage struct {
	*page.Page
	review *review.Review // that its sheet was made from
	focus  string
}

// focus is a finding, and the fix that it has: the page goes to one that arrives.
type focus struct {
	id    string
	offer *review.Quote
}

type seenEdit struct {
	focus
	finding.Location
}

// New makes a view of the review's first file.
func New(kit draw.Kit, source Source) *View {
	return &View{kit: kit, source: source, pages: map[string]*filePage{}, seen: map[seenEdit]bool{}}
}

// Document is the file that is shown.
func (v *View) Document() *review.Document {
	r := v.source.Review()
	if r.Document(v.file) == nil {
		v.file = r.Documents[0].Name
	}
	return r.Document(v.file)
}

// Page is the page of that file, brought up to date.
func (v *View) Page() *page.Page {
	r, d := v.source.Review(), v.Document()
	p := v.pages[d.Name]
	if p == nil {
		p = &filePage{Page: page.New(v.kit.Theme)}
		if d.Language != "" {
			p.SetFileName(d.Name)
		}
		v.pages[d.Name] = p
	}
	if p.review != r || p.focus != v.focus.id {
		p.SetSheet(r.Sheet(d, v.focus.id), d.Markdown)
		p.review, p.focus = r, v.focus.id
	}
	p.SetMode(v.mode)
	p.SetSource(v.asSource)
	return p.Page
}

func focusOn(item *review.Item) (f focus) {
	if item != nil {
		f.id = item.ID
	}
	if item != nil && item.Offer != nil && len(item.Offer.Quotes) > 0 {
		f.offer = &item.Offer.Quotes[0]
	}
	return f
}

// Focus says which finding is the current one. If that is news, the page goes to it.
func (v *View) Focus(item *review.Item) {
	v.focus = focusOn(item)
	if v.focus == v.shown || v.focus.id == v.shown.id && v.Selecting() {
		return
	}
	v.shown = v.focus
	if item == nil {
		v.Page().Show("", text.Span{})
		return
	}
	if places := v.placesOf(item); len(places) > 0 {
		v.show(places[0].File)
	} else if item.Place.File != "" {
		v.show(item.Place.File)
	}
	v.highlight(item)
	if v.Frame != nil && !v.Frame(item).IsZero() {
		v.Page().Reveal(v.Frame(item))
	}
}

func (v *View) highlight(item *review.Item) {
	var span text.Span
	if n := slices.IndexFunc(item.Places(), func(l finding.Location) bool { return l.File == v.file }); n >= 0 {
		span = item.Places()[n].Span
	}
	v.Page().Show(item.ID, span)
}

// Refocus ends any selection, and has the page go to the current finding even if that stays the same.
func (v *View) Refocus() {
	v.Deselect()
	v.shown = focus{}
}

func (v *View) current() *review.Item { return v.source.Review().Findings.Get(v.focus.id) }

// placesOf lists where a finding changes the text, and then the places that it cites.
func (v *View) placesOf(item *review.Item) []finding.Location {
	r := v.source.Review()
	return append(r.Spans(r.Plan(item)), item.Places()...)
}

func (v *View) show(file string) {
	if file != v.Document().Name {
		v.Deselect()
		v.file = file
	}
}

// Reveal brings a place into view, in whichever file it is.
func (v *View) Reveal(place finding.Location) {
	v.show(place.File)
	if item := v.current(); item != nil {
		v.highlight(item)
	}
	v.Page().Reveal(place.Span)
}

// Shows reports whether any of a place is on the page as it is scrolled.
func (v *View) Shows(place finding.Location) bool {
	d := v.Document()
	if place.File != d.Name {
		return false
	}
	if place.Len() == 0 { // an insertion is shown with the line before or after it
		place.Span = text.Span{Start: text.LineAt(d.Text, max(0, place.Start-1)).Start, End: place.End + 1}
	}
	return v.Page().Shows(place.Span)
}

// Rows draws the page.
func (v *View) Rows(width, height int) []string {
	v.height = height
	v.Page().SetSize(width, height)
	rows := v.Page().Rows()
	if item := v.current(); item != nil && v.mode == page.Marked {
		for _, place := range v.source.Review().Elsewhere(item) {
			if v.Shows(place) {
				v.seen[seenEdit{focusOn(item), place}] = true
			}
		}
	}
	return rows
}

// Unseen lists what a fix changes outside its finding's places, and the page has not yet shown.
func (v *View) Unseen(item *review.Item) []finding.Location {
	return slices.DeleteFunc(v.source.Review().Elsewhere(item), func(place finding.Location) bool { return v.seen[seenEdit{focusOn(item), place}] })
}

// NextPlace is a place of the current finding that is out of view, going round them.
func (v *View) NextPlace() (finding.Location, bool) {
	item := v.current()
	if item == nil {
		return finding.Location{}, false
	}
	places := v.placesOf(item)
	last := -1
	for n, place := range places {
		if v.Shows(place) && (last < 0 || last == n-1) {
			last = n
		}
	}
	for step := 1; step <= len(places); step++ {
		if place := places[(last+step)%len(places)]; !v.Shows(place) {
			return place, true
		}
	}
	return finding.Location{}, false
}
