package setup

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tailscale/hujson"

	"redline/core/doc/text"
)

// Settings are JSON, often with comments. The parser only says where things
// are. Every change is a splice, so the rest of the file keeps each of its bytes.

const space = " \t\r\n"

// isBlank reports whether a file holds only white space and comments.
func isBlank(src string) bool { return hujson.Extra(src + "\n").IsValid() }

func parse(src string) (*hujson.Value, error) {
	root, err := hujson.Parse([]byte(src + "\n")) // a last comment needs its line end
	if err != nil {
		return nil, fmt.Errorf("it is not valid JSON (%s); correct it first", strings.TrimPrefix(err.Error(), "hujson: "))
	}
	if root.Value.Kind() != '{' {
		return nil, errors.New("it is not a JSON object; correct it first")
	}
	return &root, nil
}

// parseOrStart gives a blank file an empty object first.
func parseOrStart(src string) (string, *hujson.Value, error) {
	if isBlank(src) {
		eol := text.LineEnd(src)
		if src != "" && !strings.HasSuffix(src, "\n") {
			src += eol
		}
		src += "{}" + eol
	}
	root, err := parse(src)
	return src, root, err
}

// indexOf finds a key in an object. Of a repeated key it takes the last, as the agents do.
func indexOf(v *hujson.Value, key string) int {
	if v == nil || v.Value.Kind() != '{' {
		return -1
	}
	for n, m := range slices.Backward(v.Value.(*hujson.Object).Members) {
		if stringOf(&m.Name) == key {
			return n
		}
	}
	return -1
}

// member is nil for a value that is nil, is no object, or lacks the key.
func member(v *hujson.Value, key string) *hujson.Value {
	n := indexOf(v, key)
	if n < 0 {
		return nil
	}
	return itemsOf(v)[n].value
}

func elements(v *hujson.Value) (list []*hujson.Value) {
	if v == nil || v.Value.Kind() != '[' {
		return nil
	}
	for _, each := range itemsOf(v) {
		list = append(list, each.value)
	}
	return list
}

func stringOf(v *hujson.Value) string {
	if v == nil || v.Value.Kind() != '"' {
		return ""
	}
	return v.Value.(hujson.Literal).String()
}

// item is a member of an object or an element of a list.
type item struct{ first, value *hujson.Value }

// end is where the item's comma is, if it has one.
func (i item) end() int { return i.value.EndOffset + len(i.value.AfterExtra) }

func itemsOf(v *hujson.Value) (items []item) {
	switch container := v.Value.(type) {
	case *hujson.Object:
		for n := range container.Members {
			items = append(items, item{&container.Members[n].Name, &container.Members[n].Value})
		}
	case *hujson.Array:
		for n := range container.Elements {
			items = append(items, item{&container.Elements[n], &container.Elements[n]})
		}
	}
	return items
}

// put sets a value under some keys, making the objects on the way. If a list is there already, value is a list of one to add to it.
func put(src string, at *hujson.Value, keys []string, value any) (string, error) {
	for n, key := range keys {
		if at.Value.Kind() != '{' {
			return "", fmt.Errorf("its %s is not an object; correct it first", strings.Join(keys[:n], "."))
		}
		if member(at, key) == nil {
			for _, inner := range slices.Backward(keys[n+1:]) {
				value = map[string]any{inner: value}
			}
			return appendTo(src, at, key, value), nil
		}
		at = member(at, key)
	}
	list, isList := value.([]any)
	if !isList || at.Value.Kind() != '[' {
		return "", fmt.Errorf("its %s is not a list; correct it first", strings.Join(keys, "."))
	}
	return appendTo(src, at, "", list[0]), nil
}

// appendTo adds a last item in the file's own indentation. For a list, key is "".
func appendTo(src string, container *hujson.Value, key string, value any) string {
	items, closing := itemsOf(container), container.EndOffset-1
	outer := indentAt(src, container.StartOffset)
	indent := outer + indentStep(src)
	if len(items) > 0 && strings.Contains(src[container.StartOffset:items[0].first.StartOffset], "\n") {
		indent = indentAt(src, items[0].first.StartOffset)
	}
	added := encode(value, indent, indentStep(src))
	if key != "" {
		added = encode(key, "", "") + ": " + added
	}
	added = "\n" + indent + added
	// It goes after any comment on the item before it, and before the line of the closing bracket.
	at := len(strings.TrimRight(src[:closing], space))
	lineEnd := strings.IndexAny(src[at:closing], "\r\n")
	before := src[:at+max(lineEnd, 0)]
	after := src[len(before):]
	if len(items) > 0 {
		last := items[len(items)-1]
		if src[last.end()] == ',' {
			added += ","
		} else {
			before = before[:last.value.EndOffset] + "," + before[last.value.EndOffset:]
		}
	}
	if lineEnd < 0 {
		added += "\n" + outer
	}
	return before + text.WithLineEnd(added, text.LineEnd(src)) + after
}

func indentAt(src string, offset int) string {
	line := src[strings.LastIndexByte(src[:offset], '\n')+1 : offset]
	return line[:len(line)-len(strings.TrimLeft(line, " \t"))]
}

var firstIndent = text.Pattern(`\n([ \t]+)"`)

func indentStep(src string) string {
	if found := firstIndent().FindStringSubmatch(src); found != nil {
		return found[1]
	}
	return "  "
}

func encode(value any, indent, step string) string {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent(indent, step)
	_ = encoder.Encode(value) // our own strings and numbers always encode
	return strings.TrimSuffix(out.String(), "\n")
}

func replace(src string, old *hujson.Value, value string) string {
	return src[:old.StartOffset] + encode(value, "", "") + src[old.EndOffset:]
}

// cut takes an item out, with its comma. Comments in it or beside it are the person's, and stay.
func cut(src string, container *hujson.Value, index int) string {
	items := itemsOf(container)
	gone := items[index]
	before, after := src[:gone.first.StartOffset], src[gone.value.EndOffset:]
	if src[gone.end()] == ',' {
		after = src[gone.value.EndOffset:gone.end()] + src[gone.end()+1:]
	} else if index > 0 {
		comma := items[index-1].end()
		before = before[:comma] + before[comma+1:]
	}
	comments := commentsIn(gone)
	// The line end before the item may close a comment, so it goes only if another follows.
	endsLine := strings.HasPrefix(strings.TrimLeft(after, " \t\r"), "\n")
	lineStart := strings.TrimRight(before, " \t")
	if comments == "" && endsLine && strings.HasSuffix(lineStart, "\n") {
		before = strings.TrimSuffix(strings.TrimSuffix(lineStart, "\n"), "\r")
	}
	return before + comments + after
}

func commentsIn(i item) string {
	var extras []hujson.Extra
	if i.first != i.value {
		extras = append(extras, i.first.AfterExtra, i.value.BeforeExtra)
	}
	var kept strings.Builder
	for _, extra := range append(extras, extrasWithin(i.value)...) {
		if !extra.IsStandard() {
			kept.Write(extra)
		}
	}
	return kept.String()
}

// extrasWithin is the white space and comments between a value's brackets, in order.
func extrasWithin(v *hujson.Value) (extras []hujson.Extra) {
	for _, i := range itemsOf(v) {
		if i.first != i.value {
			extras = append(extras, i.first.BeforeExtra, i.first.AfterExtra)
		}
		extras = append(extras, i.value.BeforeExtra)
		extras = append(extras, extrasWithin(i.value)...)
		extras = append(extras, i.value.AfterExtra)
	}
	switch container := v.Value.(type) {
	case *hujson.Object:
		extras = append(extras, container.AfterExtra)
	case *hujson.Array:
		extras = append(extras, container.AfterExtra)
	}
	return extras
}
