// Package jsontree decodes JSON into values that know their place and their order.
// A map would lose the order, and hide a second key that contradicts the first.
package jsontree

import (
	"encoding/json"
	"errors"
	"strconv"
	"strings"
	"unicode"

	"redline/core/doc/markdown"
	"redline/core/doc/text"
)

// maxValues leaves room for 10,000 findings with every field, keys included.
const maxValues = 500_000

// The limits.
var (
	ErrTooDeep = errors.New("its JSON is nested past the limit of 100 levels; flatten it")
	ErrTooLong = errors.New("its JSON is over the limit of 500,000 keys and values; split it")
)

// Node is a JSON value. Its methods take nil for one that is absent.
type Node struct {
	text.Span        // of the value
	From      int    // where its key starts, or the value if it has none
	Key       string // in snake_case
	Members   []*Node
	value     any // string, float64, bool, nil, or the json.Delim that opens an object or a list
}

// Opens reports whether a text starts with an object, or a list of them.
func Opens(src string) bool {
	src = strings.TrimSpace(src)
	rest := strings.TrimSpace(strings.TrimPrefix(src, "["))
	return rest == "]" || strings.HasPrefix(rest, "{") && strings.ContainsAny(text.Clip(strings.TrimSpace(rest[1:]), 1), `"}`)
}

// Decoder holds all the texts that it decodes to one limit.
type Decoder struct{ values int }

// Decode reads the value that opens a text. After an error, the node ends where the error is.
func (d *Decoder) Decode(src string) (*Node, error) {
	return d.decode(json.NewDecoder(strings.NewReader(src)), src, 0)
}

func (d *Decoder) decode(tokens *json.Decoder, src string, depth int) (*Node, error) {
	if d.values++; d.values > maxValues {
		return &Node{}, ErrTooLong
	}
	n := &Node{From: len(src) - len(strings.TrimLeft(src[tokens.InputOffset():], " \t\r\n,:"))}
	var err error
	n.value, err = tokens.Token()
	_, nests := n.value.(json.Delim)
	if nests && depth >= markdown.MaxDepth {
		return n, ErrTooDeep
	}
	for nests && err == nil && tokens.More() {
		var member *Node
		member, err = d.decode(tokens, src, depth+1)
		if key := member; err == nil && n.IsObject() {
			member, err = d.decode(tokens, src, depth+1)
			member.Key, member.From = snakeCase(key.Text()), key.From
		}
		n.Members = append(n.Members, member)
	}
	if nests && err == nil {
		_, err = tokens.Token()
	}
	n.Span = text.Span{Start: n.From, End: int(tokens.InputOffset())}
	return n, err
}

func snakeCase(key string) string {
	var b strings.Builder
	afterLower := false
	for _, r := range key {
		if afterLower && unicode.IsUpper(r) {
			b.WriteByte('_')
		}
		b.WriteRune(unicode.ToLower(r))
		afterLower = unicode.IsLower(r)
	}
	return b.String()
}

// IsObject reports whether n is one.
func (n *Node) IsObject() bool { return n != nil && n.value == json.Delim('{') }

// IsList reports whether n is one.
func (n *Node) IsList() bool { return n != nil && n.value == json.Delim('[') }

// IsString reports whether n is one.
func (n *Node) IsString() bool {
	_, isString := n.value.(string)
	return isString
}

// IsFlag reports whether n is true or false.
func (n *Node) IsFlag() bool { return n.Is(true) || n.Is(false) }

// Is reports whether n is that flag.
func (n *Node) Is(flag bool) bool { return n != nil && n.value == flag }

// Get is the member under the first of the keys that n has, or nil.
func (n *Node) Get(keys ...string) *Node {
	for _, key := range keys {
		for _, m := range n.All() {
			if m.Key == key && m.value != nil {
				return m
			}
		}
	}
	return nil
}

// All is the members of a node that may be absent.
func (n *Node) All() []*Node {
	if n == nil {
		return nil
	}
	return n.Members
}

// Text is a value as plain text, with the values of a list or an object joined.
func (n *Node) Text() string {
	if n == nil {
		return ""
	}
	switch v := n.value.(type) {
	case string:
		return text.Plain(v)
	case float64:
		return strconv.FormatFloat(v, 'f', -1, 64)
	case bool:
		return strconv.FormatBool(v)
	}
	return strings.Trim(strings.Join(n.Texts(), "; "), "; ")
}

// Texts is the text of each member.
func (n *Node) Texts() (list []string) {
	for _, m := range n.All() {
		list = append(list, m.Text())
	}
	return list
}

// Number is a whole number that is not negative, or else 0.
func (n *Node) Number() int {
	number, _ := strconv.Atoi(n.Text())
	return max(number, 0)
}

// Search finds the object under a key, at any depth.
func (n *Node) Search(key string) *Node {
	for _, m := range n.Members {
		if m.Key == key && m.IsObject() {
			return m
		}
		if found := m.Search(key); found != nil {
			return found
		}
	}
	return nil
}

// Unescaped is the text of a string in src, which still knows where each of its bytes stood.
func (n *Node) Unescaped(src *text.Source) *text.Source {
	inner := src.Slice(n.Start+1, n.End-1)
	var edits []text.Edit
	for at := 0; at < len(inner.Text); at++ {
		if inner.Text[at] != '\\' {
			continue
		}
		edit := text.Edit{Span: text.Span{Start: at, End: at + 2}}
		if inner.Text[at+1] == 'u' {
			for edit.End = at; strings.HasPrefix(inner.Text[edit.End:], `\u`); { // a character may take two
				edit.End += len(`\u0000`)
			}
		}
		_ = json.Unmarshal([]byte(`"`+edit.Of(inner.Text)+`"`), &edit.New) // the whole string has been decoded already
		edits, at = append(edits, edit), edit.End-1
	}
	return inner.Rewrite(edits).Plain()
}
