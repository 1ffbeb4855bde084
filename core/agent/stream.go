package agent

import (
	"bytes"
	"slices"
	"strings"

	"redline/core/doc/text"
)

// stream finds edits in output that is still arriving. The answer is either the
// output itself or spread over its lines as events. An event's quotes are
// escaped, so only one of the two scanners ever sees a list of edits.
type stream struct {
	plain, events editScanner
	line          []byte
}

func newStream(draft string, onEdits func([]text.Edit)) *stream {
	placed := placer{draft: draft}
	found := func(object string) {
		before := len(placed.edits)
		if placed.add(object); len(placed.edits) > before {
			onEdits(slices.Clone(placed.edits))
		}
	}
	return &stream{plain: editScanner{found: found}, events: editScanner{found: found}}
}

func (s *stream) write(piece string) {
	s.plain.write(piece)
	for part := range strings.Lines(piece) {
		if s.line = append(s.line, part...); strings.HasSuffix(part, "\n") {
			if bytes.Contains(s.line, []byte(`"delta"`)) {
				s.events.write(decode[envelope](string(s.line)).Event.Delta.Text)
			}
			s.line = s.line[:0]
		}
	}
}

const editsKey = `"edits"`

// editScanner reports each object of an "edits" list as it closes, looking at each byte once.
type editScanner struct {
	found             func(object string)
	matched           int // bytes of editsKey
	object            []byte
	depth             int
	inString, escaped bool
}

func (s *editScanner) write(piece string) {
	for _, b := range []byte(piece) {
		switch {
		case s.matched < len(editsKey) && b == editsKey[s.matched]:
			s.matched++
		case s.matched < len(editsKey):
			s.matched = 0
		case s.depth > 0 || b == '{':
			s.inObject(b)
		case !strings.ContainsRune(":[, \t\r\n", rune(b)):
			s.matched = 0 // the list has ended, or was only a word in prose
		}
	}
}

func (s *editScanner) inObject(b byte) {
	s.object = append(s.object, b)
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
		if s.depth--; s.depth == 0 {
			s.found(string(s.object))
			s.object = s.object[:0]
		}
	}
}
