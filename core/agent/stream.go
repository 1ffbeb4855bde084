package agent

import (
	"encoding/json"
	"strings"
)

// The lists of a reply whose items are taken as they arrive.
const (
	editsList    = "edits"
	declinedList = "declined"
	partialList  = "partial"
)

// stream finds the items of a reply in output that is still arriving. The answer
// is either the output itself or spread over its lines as events. An event's
// quotes are escaped, so only one of the two scanners ever sees a list.
type stream struct {
	plain, events replyScanner
	line          []byte
}

func newStream(found func(list, item string)) *stream {
	return &stream{plain: newReplyScanner(found), events: newReplyScanner(found)}
}

func (s *stream) write(piece string) {
	s.plain.write(piece)
	for part := range strings.Lines(piece) {
		s.line = append(s.line, part...)
		if !strings.HasSuffix(part, "\n") {
			continue
		}
		if s.line[0] == '{' {
			s.events.write(decode[envelope](string(s.line)).said())
		}
		s.line = s.line[:0]
	}
}

// replyScanner has a scanner for each list.
type replyScanner struct{ edits, declined, partial listScanner }

func newReplyScanner(found func(list, item string)) replyScanner {
	scanner := func(list string) listScanner {
		return listScanner{key: `"` + list + `"`, found: func(item string) { found(list, item) }}
	}
	return replyScanner{scanner(editsList), scanner(declinedList), scanner(partialList)}
}

func (s *replyScanner) write(piece string) {
	for _, b := range []byte(piece) {
		s.edits.next(b)
		s.declined.next(b)
		s.partial.next(b)
	}
}

// listScanner reports each object in the list under a key as it closes, looking at each byte once.
type listScanner struct {
	key   string // with its quotes
	found func(item string)

	matched           int    // bytes of the key
	item              []byte // so far
	depth             int
	inString, escaped bool
}

func (s *listScanner) inList() bool { return s.matched == len(s.key) }

func (s *listScanner) next(b byte) {
	switch {
	case !s.inList() && b == s.key[s.matched]:
		s.matched++
	case !s.inList():
		s.matched = 0
	case s.depth > 0 || b == '{':
		s.inItem(b)
	case !strings.ContainsRune(":[, \t\r\n", rune(b)):
		s.matched = 0 // the list has ended, or was only a word in prose
	}
}

func (s *listScanner) inItem(b byte) {
	s.item = append(s.item, b)
	switch {
	case s.escaped:
		s.escaped = false
	case b == '"':
		s.inString = !s.inString
	case s.inString:
		s.escaped = b == '\\'
	case b == '{':
		s.depth++
	case b == '}':
		s.depth--
	}
	if s.depth > 0 {
		return
	}
	// A command that echoes its prompt shows the form of an item, which is not JSON.
	if json.Valid(s.item) {
		s.found(string(s.item))
	}
	s.item = s.item[:0]
}
