package verdict

import (
	"encoding/json"
	"errors"
	"strconv"
	"strings"
	"unicode"

	"redline/core/doc/markdown"
	"redline/core/doc/text"
)

// maxValues leaves room for finding.Max findings with every field, keys included.
const maxValues = 500_000

var (
	errTooDeep = errors.New("its JSON is nested past the limit of 100 levels; flatten it")
	errTooLong = errors.New("its JSON is over the limit of 500,000 keys and values; split it")
)

// object is a JSON object in the order of its text. A map would lose the order
// of the findings, and hide a second "verdict" that contradicts the first.
type object []member

type member struct {
	key   string // in snake_case
	value any    // string, float64, bool, nil, []any or object
}

func isJSON(src string) bool {
	src = strings.TrimSpace(src)
	rest := strings.TrimSpace(strings.TrimPrefix(src, "["))
	return rest == "]" || strings.HasPrefix(rest, "{") && strings.ContainsAny(text.Clip(strings.TrimSpace(rest[1:]), 1), `"}`)
}

func (r *reader) decode(d *json.Decoder, depth int) (any, error) {
	if r.values++; r.values > maxValues {
		return nil, errTooLong
	}
	token, err := d.Token()
	opening, nests := token.(json.Delim)
	if err != nil || !nests {
		return token, err
	}
	if depth >= markdown.MaxDepth {
		return nil, errTooDeep
	}
	values := []any{}
	for d.More() {
		value, err := r.decode(d, depth+1)
		if err != nil {
			return nil, err
		}
		values = append(values, value)
	}
	if _, err = d.Token(); err != nil || opening == '[' {
		return values, err
	}
	var o object
	for i := 0; i+1 < len(values); i += 2 {
		o = append(o, member{snakeCase(scalar(values[i])), values[i+1]})
	}
	return o, nil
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

// get is the value of the first of the keys that o has.
func (o object) get(keys ...string) any {
	for _, key := range keys {
		for _, m := range o {
			if m.key == key && m.value != nil {
				return m.value
			}
		}
	}
	return nil
}

func (o object) text(keys ...string) string { return scalar(o.get(keys...)) }

func (o object) number(keys ...string) int {
	n, _ := strconv.Atoi(o.text(keys...))
	return max(n, 0)
}

func (o object) list(key string) []any {
	list, _ := o.get(key).([]any)
	return list
}

// scalar is a value as text, with the values of a list joined.
func scalar(value any) string {
	switch v := value.(type) {
	case string:
		return plain(v)
	case float64:
		return strconv.FormatFloat(v, 'f', -1, 64)
	case bool:
		return strconv.FormatBool(v)
	case []any:
		parts := make([]string, len(v))
		for i, part := range v {
			parts[i] = scalar(part)
		}
		return strings.Trim(strings.Join(parts, "; "), "; ")
	}
	return ""
}

// search finds the object under a key, at any depth.
func search(value any, key string) (object, bool) {
	o, _ := value.(object)
	if found, ok := o.get(key).(object); ok {
		return found, true
	}
	for _, m := range o {
		if found, ok := search(m.value, key); ok {
			return found, true
		}
	}
	return nil, false
}
