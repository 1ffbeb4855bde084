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

func newStream(found func(list, item string) (more bool)) *stream {
	return &stream{plain: replyScanner{found: found}, events: replyScanner{found: found}}
}

func (s *stream) write(piece string) {
	s.plain.write(piece)
	for piece != "" {
		part, rest, ended := strings.Cut(piece, "\n")
		piece = rest
		if len(s.line) == 0 && ended && !strings.HasPrefix(part, "{") {
			continue
		}
		s.line = append(s.line, part...)
		if !ended {
			return
		}
		if s.line[0] == '{' {
			s.events.write(decode[envelope](string(s.line)).said())
		}
		s.line = s.line[:0]
	}
}

// replyScanner reports each object in a reply's lists as it closes, looking at each byte once.
type replyScanner struct {
	found   func(list, item string) (more bool)
	stopped bool

	key  []byte // the start of what has come since the last quote, with that quote
	list string // that it is in, if any

	item              []byte // so far
	depth             int
	inString, escaped bool
}

func (s *replyScanner) write(piece string) {
	for piece != "" && !s.stopped {
		switch b := piece[0]; {
		case s.list == "":
			piece = s.toNextQuote(piece)
		case s.depth > 0 || b == '{':
			s.inItem(b)
			piece = piece[1:]
		case strings.IndexByte(":[, \t\r\n", b) >= 0:
			piece = piece[1:]
		default:
			s.list = "" // it has ended, or was only a word in prose
		}
	}
}

// toNextQuote enters a list if that quote closes its key, and gives the rest of the piece.
func (s *replyScanner) toNextQuote(piece string) (rest string) {
	const enough = len(declinedList) + 2 // to tell the longest key from a longer word
	before, rest, quoted := strings.Cut(piece, `"`)
	s.key = append(s.key, before[:min(len(before), enough-len(s.key))]...)
	if !quoted {
		return ""
	}
	switch string(s.key) {
	case `"` + editsList, `"` + declinedList, `"` + partialList:
		s.list, s.key = string(s.key[1:]), s.key[:0]
	default:
		s.key = append(s.key[:0], '"')
	}
	return rest
}

func (s *replyScanner) inItem(b byte) {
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
		s.stopped = !s.found(s.list, string(s.item))
	}
	s.item = s.item[:0]
}
