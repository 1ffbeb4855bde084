package draft

import (
	"cmp"
	"path"
	"path/filepath"
	"slices"
	"sort"
	"strings"

	"redline/core/doc/text"
	"redline/core/finding"
	"redline/core/verdict"
	"redline/core/verdict/pin"
)

// place turns the points of one verdict into findings, each with its place and its fix, and adds them.
func (g *gatherer) place(v verdict.Verdict, points []verdict.Point) {
	finder, missing := g.pins.For(v.Text)
	g.addMissing(v, missing)
	headings := headingsOf(v.Text)
	replacements := g.locateAll(finder, points)
	for i, point := range points {
		f := fromPoint(v, point)
		if err := g.replace(&f, replacements[i]); err != nil {
			g.Unplaced++
			g.warn(v, "%v; make the change by hand", err)
			point.Line, point.Pinned = 0, false // it was counted in another text
		}
		cited := point.Cites
		if f.Place.IsZero() {
			found := finder.Place(citation(point, headings.above(f.Origin().Extent)))
			f.Place, f.Also, cited = found.Place, found.Also, cmp.Or(found.Cited, cited)
			g.proposeAddition(&f, point.Addition, found.Cited != "")
		}
		for n := range f.Origins {
			f.Origins[n].Cited = cmp.Or(f.Origins[n].Cited, cited)
		}
		g.Findings = append(g.Findings, f)
	}
}

func fromPoint(v verdict.Verdict, point verdict.Point) finding.Finding {
	f := point.Finding
	f.Source = cmp.Or(f.Source, finding.FromVerdict)
	f.Origins = slices.Clone(f.Origins)
	if len(f.Origins) == 0 {
		f.Origins = []finding.Origin{{}}
	}
	for n := range f.Origins {
		f.Origins[n].Name = v.Name
	}
	if f.Kind == finding.Suggestion && f.Fix.Proposal == "" {
		f.Fix.Proposal = f.Text()
	}
	return f
}

func citation(point verdict.Point, headings []string) pin.Citation {
	c := pin.Citation{File: point.File, Line: point.Line, EndLine: point.EndLine}
	if point.Pinned && point.Line > 0 {
		return c
	}
	c.Prose = point.Text()
	if point.Addition != "" {
		// What is to be added cites nothing, and would draw the pin to itself once it is there.
		c.Prose = strings.Replace(c.Prose, point.Addition, "", 1)
	}
	c.Where, c.Quote, c.Headings = cmp.Or(point.Cites, strings.Join(point.Sections, ", ")), point.Quote, headings
	return c
}

// proposeAddition makes the reviewer's own text an issue's proposal. Only rows
// for the one table that the reviewer cites are beyond doubt.
func (g *gatherer) proposeAddition(f *finding.Finding, addition string, cited bool) {
	if f.Kind != finding.Issue || f.Fix.Edits != nil {
		return
	}
	f.Fix.Proposal = cmp.Or(f.Fix.Proposal, strings.TrimSpace(addition))
	if f.Fix.Proposal != "" {
		target := fileNamed(g.files, f.Place.File)
		f.Fix.Guessed = !cited || target == nil || target.tableFor(f.Place.Span, f.Fix.Proposal) == nil
	}
}

func (g *gatherer) addMissing(v verdict.Verdict, names []string) {
	const most = 100
	for _, name := range names {
		if len(g.Missing) < most && !slices.Contains(g.Missing, name) && path.Base(name) != filepath.Base(v.Name) {
			g.Missing = append(g.Missing, name)
		}
	}
}

// reviewHeading is a heading of a verdict, and the one above it.
type reviewHeading struct {
	start, level int
	title        string
	parent       *reviewHeading
}

type reviewHeadings []*reviewHeading

// headingsOf lists a verdict's headings but for its title. A report on several
// files often names each of them only there.
func headingsOf(review string) (all reviewHeadings) {
	const deepest, longest = 6, 200
	var open *reviewHeading
	end, fenced := 0, false
	for line := range strings.Lines(review) {
		end += len(line)
		fenced = fenced != isFence(strings.TrimSpace(line))
		title := strings.TrimLeft(line, "#")
		level := len(line) - len(title)
		if fenced || level < 2 || level > deepest {
			continue
		}
		for open != nil && open.level >= level {
			open = open.parent
		}
		open = &reviewHeading{end - len(line), level, text.Clip(title, longest), open}
		all = append(all, open)
	}
	return all
}

// above lists the titles over a part of the verdict, the nearest first, which may be its own.
func (all reviewHeadings) above(extent text.Span) (titles []string) {
	n := sort.Search(len(all), func(i int) bool { return all[i].start > extent.Start })
	if n == 0 {
		return nil
	}
	for h := all[n-1]; h != nil; h = h.parent {
		titles = append(titles, h.title)
	}
	return titles
}
