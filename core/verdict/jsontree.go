package verdict

import (
	"encoding/json"
	"errors"
	"strconv"
	"strings"
	"unicode"

	"redline/core/doc/markdown"
	"redline/core/doc/text"
	"redline/core/verdict/segment"
)

// maxValues leaves room for finding.Max findings with every field, keys included.
const maxValues = 500_000

var (
	errTooDeep = errors.New("its JSON is nested past the limit of 100 levels; flatten it")
	errTooLong = errors.New("its JSON is over the limit of 500,000 keys and values; split it")
)

// node is a JSON value that knows its place. Its members are in the order of the text:
// a map would lose the order of the findings, and hide a second "verdict" that contradicts the first.
type node struct {
	text.Span        // of the value
	start     int    // of its key, or of the value if it has none
	key       string // in snake_case
	value     any    // string, float64, bool, nil, or the json.Delim that opens an object or a list
	members   []*node
}

func isJSON(src string) bool {
	src = strings.TrimSpace(src)
	rest := strings.TrimSpace(strings.TrimPrefix(src, "["))
	return rest == "]" || strings.HasPrefix(rest, "{") && strings.ContainsAny(text.Clip(strings.TrimSpace(rest[1:]), 1), `"}`)
}

func (r *reader) decode(d *json.Decoder, src string, depth int) (*node, error) {
	if r.values++; r.values > maxValues {
		return &node{}, errTooLong
	}
	n := &node{start: len(src) - len(strings.TrimLeft(src[d.InputOffset():], " \t\r\n,:"))}
	var err error
	n.value, err = d.Token()
	_, nests := n.value.(json.Delim)
	if nests && depth >= markdown.MaxDepth {
		return n, errTooDeep
	}
	for nests && err == nil && d.More() {
		var member *node
		member, err = r.decode(d, src, depth+1)
		if key := member; err == nil && n.isObject() {
			member, err = r.decode(d, src, depth+1)
			member.key, member.start = snakeCase(key.text()), key.start
		}
		n.members = append(n.members, member)
	}
	if nests && err == nil {
		_, err = d.Token()
	}
	n.Span = text.Span{Start: n.start, End: int(d.InputOffset())}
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

func (n *node) isObject() bool { return n != nil && n.value == json.Delim('{') }
func (n *node) isList() bool   { return n != nil && n.value == json.Delim('[') }
func (n *node) is(b bool) bool { return n != nil && n.value == b }

// get is the member under the first of the keys that n has, or nil.
func (n *node) get(keys ...string) *node {
	for _, key := range keys {
		for _, m := range n.all() {
			if m.key == key && m.value != nil {
				return m
			}
		}
	}
	return nil
}

func (n *node) all() []*node {
	if n == nil {
		return nil
	}
	return n.members
}

// text is a value as text, with the values of a list or an object joined.
func (n *node) text() string {
	if n == nil {
		return ""
	}
	switch v := n.value.(type) {
	case string:
		return plain(v)
	case float64:
		return strconv.FormatFloat(v, 'f', -1, 64)
	case bool:
		return strconv.FormatBool(v)
	}
	return strings.Trim(strings.Join(n.texts(), "; "), "; ")
}

func (n *node) texts() (list []string) {
	for _, m := range n.all() {
		list = append(list, m.text())
	}
	return list
}

func (n *node) number() int {
	number, _ := strconv.Atoi(n.text())
	return max(number, 0)
}

// search finds the object under a key, at any depth.
func (n *node) search(key string) *node {
	for _, m := range n.members {
		if m.key == key && m.isObject() {
			return m
		}
		if found := m.search(key); found != nil {
			return found
		}
	}
	return nil
}

// unescaped is the text of a JSON string, which still knows where each of its bytes stood.
func (n *node) unescaped(src *segment.Source) *segment.Source {
	inner := src.Slice(text.Span{Start: n.Start + 1, End: n.End - 1})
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
