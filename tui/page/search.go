package page

import (
	"sort"

	"redline/tui/page/layout"
	"redline/tui/ui/theme"
)

// Search finds text on a page.
type Search struct {
	page    *Page
	found   []layout.Match
	current int  // an index in found, or -1 before the first step
	stale   bool // the page changed since the matches were found
}

// For highlights a query, also in inserted and deleted text, and counts its
// matches. Case counts only if the query has a capital. "" clears the search.
func (s *Search) For(query string) int {
	setOption(s.page, &s.page.options.Query, query)
	s.current, s.stale = -1, true
	return len(s.matches())
}

func (s *Search) matches() []layout.Match {
	if s.stale {
		s.found, s.stale = s.page.view.flow.Search(s.page.options.Query), false
		s.current = min(s.current, len(s.found)-1)
	}
	return s.found
}

// Next steps through the matches, round the ends, and returns the number
// of the one it shows, from 1; or 0 if there is none. After a new search, or
// once the last match is out of view, it starts from the top of the page.
func (s *Search) Next(step int) int {
	matches, view := s.matches(), &s.page.view
	if len(matches) == 0 {
		return 0
	}
	top := view.settle()
	if s.current < 0 || !view.holds(view.flow.RowOf(matches[s.current])) {
		if s.current = firstMatch(matches, view.flow.Row(top)); step > 0 {
			step--
		}
	}
	s.current = ((s.current+step)%len(matches) + len(matches)) % len(matches)
	at := view.flow.RowOf(matches[s.current])
	view.bringIn(at, at)
	return s.current + 1
}

// firstMatch is the index of the first match that reaches a row or lies after it.
func firstMatch(matches []layout.Match, row layout.Row) int {
	return sort.Search(len(matches), func(i int) bool {
		return matches[i].Passage > row.Passage || matches[i].Passage == row.Passage && matches[i].End > row.Start
	})
}

// ink returns the ink that the search adds to each offset on a row, or nil if none.
func (s *Search) ink(row layout.Row) func(at int) theme.Ink {
	matches := s.matches()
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
		case i == s.current:
			return theme.Match | theme.CurrentMatch
		}
		return theme.Match
	}
}
