package scaffold

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// value is a Python expression that was parsed and written out afresh, so
// that none of a design's text reaches a test as it stands.
type value struct {
	code    string
	kind    string // its type, as an annotation; "" if unknown
	text    string // of a string or a word
	literal bool
	items   []value // of a container
	keys    []value // of a dict
	// Of a call to the design's code, and of its result:
	callee    *callable
	arguments []value
}

// word is the kind of a bare name that means nothing until a type explains it,
// such as HIGH for a field that holds an enumeration.
const word = "?"

func str(s string) value { return value{code: quote(s), kind: "str", text: s, literal: true} }

func container(kind string, keys, items []value) value {
	parts := make([]string, len(items))
	for i, item := range items {
		if parts[i] = item.code; keys != nil {
			parts[i] = keys[i].code + ": " + item.code
		}
	}
	code := strings.Join(parts, ", ")
	switch {
	case kind == "list":
		code = "[" + code + "]"
	case kind == "tuple" && len(items) == 1:
		code = "(" + code + ",)"
	case kind == "tuple":
		code = "(" + code + ")"
	default:
		code = "{" + code + "}"
	}
	return value{code: code, kind: kind, literal: true, keys: keys, items: items}
}

// known fails if the value still holds a bare word.
func (v value) known() error {
	if v.kind == word {
		return fmt.Errorf("%s is not a literal or a name from the design; put text in quotes", v.text)
	}
	for _, part := range slices.Concat(v.keys, v.items) {
		if err := part.known(); err != nil {
			return err
		}
	}
	return nil
}

// quote writes a Python string. Go's escapes are Python's too, and leave
// nothing in the source that is invisible or ends a line.
func quote(s string) string { return strconv.Quote(strings.ToValidUTF8(s, "\ufffd")) }

// closingQuote is what ends a string that opens with r, or "" if r opens none.
func closingQuote(r rune) string {
	switch r {
	case '"', '\'':
		return string(r)
	case '“':
		return "”"
	case '‘':
		return "’"
	}
	return ""
}

// stringAt measures the string that opens s and gives what is between its
// quotes. The length is 0 if s opens none, or it never closes.
func stringAt(s string) (inside string, length int) {
	r, start := utf8.DecodeRuneInString(s)
	closing := closingQuote(r)
	if closing == "" {
		return "", 0
	}
	if triple := strings.Repeat(closing, 3); strings.HasPrefix(s, triple) {
		closing, start = triple, len(triple)
	}
	for at := start; at < len(s); at++ {
		if s[at] == '\\' {
			at++
		} else if strings.HasPrefix(s[at:], closing) {
			return s[start:at], at + len(closing)
		}
	}
	return "", 0
}

// unescape reads escapes as Python does, keeping the backslash of one it does not know.
func unescape(s string) string {
	var out strings.Builder
	for s != "" {
		if len(s) > 1 && s[0] == '\\' && (s[1] == '"' || s[1] == '\'') {
			s = s[1:]
		}
		r, _, rest, err := strconv.UnquoteChar(s, 0)
		switch {
		case err == nil:
		case strings.HasPrefix(s, `\0`):
			r, rest = 0, s[2:]
		default:
			r, rest = '\\', s[1:]
		}
		out.WriteRune(r)
		s = rest
	}
	return out.String()
}

// masked is s with each string, quotes and all, overwritten by double quotes,
// so that patterns see only the words around it. An apostrophe opens no string.
func masked(s string) string {
	out := []byte(s)
	letters := 0 // of the word just before
	for at := 0; at < len(s); {
		r, size := utf8.DecodeRuneInString(s[at:])
		prefixed := letters == 1 && (s[at-1] == 'r' || s[at-1] == 'b')
		if r == '"' || letters == 0 || prefixed {
			_, length := stringAt(s[at:])
			copy(out[at:], strings.Repeat(`"`, length))
			size = max(size, length)
		}
		if letters++; !unicode.IsLetter(r) && !unicode.IsDigit(r) {
			letters = 0
		}
		at += size
	}
	return string(out)
}
