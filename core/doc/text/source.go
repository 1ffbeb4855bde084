package text

import "strings"

// Source is a text made from another, which knows where each of its bytes came from.
type Source struct {
	Text  string
	from  *Source
	start int // within from
	back  Carrier
}

// Rewrite applies edits. It panics unless they are in order and do not overlap.
func (s *Source) Rewrite(edits []Edit) *Source {
	if len(edits) == 0 {
		return s
	}
	rewritten, err := Apply(s.Text, edits)
	if err != nil {
		panic(err)
	}
	return &Source{Text: rewritten, from: s, back: Through(Invert(s.Text, edits))}
}

// Slice is a part of the text.
func (s *Source) Slice(start, end int) *Source {
	return &Source{Text: s.Text[start:end], from: s, start: start, back: Through(nil)}
}

// Origin is the offset in the first text of all that an offset in this one came from.
func (s *Source) Origin(offset int) int {
	for ; s.from != nil; s = s.from {
		offset = s.start + s.back.Span(At(offset)).Start
	}
	return offset
}

// Plain drops what a text picks up on its way from a tool: a byte-order mark, Windows
// line ends, the colours of a terminal, and NULs, with which a draft would no longer be text.
func (s *Source) Plain() *Source {
	var edits []Edit
	for at := 0; at < len(s.Text); at++ {
		if length := debrisAt(s.Text, at); length > 0 {
			edits = append(edits, Edit{Span: Span{Start: at, End: at + length}})
			at += length - 1
		}
	}
	return s.Rewrite(edits)
}

// Plain is Source.Plain, for a text whose offsets do not matter.
func Plain(s string) string { return (&Source{Text: s}).Plain().Text }

// debrisAt is the length of what Plain drops at an offset.
func debrisAt(s string, at int) int {
	switch rest := s[at:]; {
	case at == 0 && strings.HasPrefix(rest, "\ufeff"):
		return len("\ufeff")
	case rest[0] >= ' ':
	case rest[0] == 0:
		return len(rest) - len(strings.TrimLeft(rest, "\x00"))
	case strings.HasPrefix(rest, "\r\n"):
		return 1
	case strings.HasPrefix(rest, "\x1b["):
		if after := strings.TrimLeft(rest[2:], "0123456789;:"); strings.HasPrefix(after, "m") {
			return len(rest) - len(after) + 1
		}
	}
	return 0
}
