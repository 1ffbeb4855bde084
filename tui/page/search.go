package page

import (
	"sort"

	"redline/tui/page/layout"
	"redline/tui/ui/theme"
)

type search struct {
	query   string
	matches []layout.Match
	current int  // an index in matches, or -1 before the first step
	stale   bool // the page changed since the matches were found
}

// Search highlights a query, also in inserted and deleted text, and counts its
// matches. Case counts only if the query has a capital. "" clears the search.
func (p *Page) Search(query string) int {
	setOption(p, &p.options.Query, query)
	p.search = search{query: query, current: -1, stale: true}
	return len(p.matches())
}

func (p *Page) matches() []layout.Match {
	if s := &p.search; s.stale {
		s.matches, s.stale = p.view.flow.Search(s.query), false
		s.current = min(s.current, len(s.matches)-1)
	}
	return p.search.matches
}

// NextMatch steps through the matches, round the ends, and returns the number
// of the one it shows, from 1; or 0 if there is none. After a new search, or
// once the last match is out of view, it starts from the top of the page.
func (p *Page) NextMatch(step int) int {
	matches, s := p.matches(), &p.search
	if len(matches) == 0 {
		return 0
	}
	top := p.view.settle()
	if s.current < 0 || !p.inView(p.view.flow.RowOf(matches[s.current])) {
		if s.current = firstMatch(matches, p.view.flow.Row(top)); step > 0 {
			step--
		}
	}
	s.current = ((s.current+step)%len(matches) + len(matches)) % len(matches)
	at := p.view.flow.RowOf(matches[s.current])
	p.view.bringIn(at, at)
	return s.current + 1
}

func (p *Page) inView(at layout.Pos) bool {
	return at.Compare(p.view.top) >= 0 && at.Compare(p.view.bottom()) <= 0
}

// firstMatch is the index of the first match that reaches a row or lies after it.
func firstMatch(matches []layout.Match, row layout.Row) int {
	return sort.Search(len(matches), func(i int) bool {
		return matches[i].Passage > row.Passage || matches[i].Passage == row.Passage && matches[i].End > row.Start
	})
}

// matchInk returns the ink that the search adds to each offset on a row, or nil if none.
func (p *Page) matchInk(row layout.Row) func(at int) theme.Ink {
	matches := p.matches()
	first := firstMatch(matches, row)
	n := sort.Search(len(matches)-first, func(i int) bool {
		return matches[first+i].Passage > row.Passage || matches[first+i].Start >= row.End
	})
	if n == 0 {
		return nil
	}
	return func(at int) theme.Ink {
		i := first + sort.Search(n, func(i int) bool { return matches[first+i].End > at })
		switch {
		case i == first+n || matches[i].Start > at:
			return 0
		case i == p.search.current:
			return theme.Match | theme.CurrentMatch
		}
		return theme.Match
	}
}
