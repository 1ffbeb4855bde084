package agent

import (
	"encoding/json"
	"errors"
	"iter"
	"slices"
	"strings"

	"redline/core/doc/text"
)

// objects yields each outermost JSON object in a text, and whether it is
// complete; only one that the text ends in is not. A broken one is skipped up to
// its error, which keeps the time linear.
func objects(s string) iter.Seq2[text.Span, bool] {
	s = strings.TrimRight(s, " \t\r\n")
	return func(yield func(text.Span, bool) bool) {
		for at := 0; ; {
			next := strings.IndexByte(s[at:], '{')
			if next < 0 {
				return
			}
			start := at + next
			at = start + 1
			if !strings.HasPrefix(strings.TrimLeft(s[at:], " \t\r\n"), `"`) {
				continue
			}
			decoder := json.NewDecoder(strings.NewReader(s[start:]))
			err := decoder.Decode(new(struct{}))
			if broken, ok := errors.AsType[*json.SyntaxError](err); ok {
				at = max(at, start+int(broken.Offset)-1)
				continue
			}
			if err != nil {
				yield(text.Span{Start: start, End: len(s)}, false)
				return
			}
			at = start + int(decoder.InputOffset())
			if !yield(text.Span{Start: start, End: at}, true) {
				return
			}
		}
	}
}

// decode fills what it can of a T from valid JSON: one field of the wrong type
// should not cost a reply its other fields.
func decode[T any](object string) (value T) {
	_ = json.Unmarshal([]byte(object), &value)
	return value
}

// replies is the complete objects of an answer, any of which may be the reply.
type replies struct {
	answer  string
	sent    []string // the files, as the model saw them
	objects []text.Span
}

func repliesIn(answer string, files []text.File) replies {
	r := replies{answer: answer}
	for _, file := range files {
		r.sent = append(r.sent, unix(file.Text))
	}
	for span, complete := range objects(answer) {
		if complete {
			r.objects = append(r.objects, span)
		}
	}
	return r
}

// last gives the last object that fits, since a model may think aloud first.
// One that a file holds is being quoted, not said.
func (r replies) last(fits func(wireReply) bool) (object string) {
	const mostQuoted = 100 // each costs a search of the files
	quoted := 0
	for _, span := range slices.Backward(r.objects) {
		object := span.Of(r.answer)
		if !fits(decode[wireReply](object)) {
			continue
		}
		holds := func(file string) bool { return strings.Contains(file, unix(object)) }
		if object == strings.TrimSpace(r.answer) || !slices.ContainsFunc(r.sent, holds) {
			return object
		}
		quoted++
		if quoted == mostQuoted {
			break
		}
	}
	return ""
}

// salvage closes the object that an answer breaks off in. It keeps the members
// that are complete and, of a list that is not, the complete items. Without such
// an object it gives nil.
func salvage(answer string) map[string]any {
	var rest string
	for span, complete := range objects(answer) {
		if !complete {
			rest = span.Of(answer)
		}
	}
	decoder := json.NewDecoder(strings.NewReader(rest))
	if _, err := decoder.Token(); err != nil {
		return nil
	}
	members := map[string]any{}
	for {
		token, err := decoder.Token()
		key, isKey := token.(string)
		if err != nil || !isKey {
			return members
		}
		value := rest[decoder.InputOffset():]
		var whole any
		if decoder.Decode(&whole) != nil {
			if items := completeItems(strings.TrimLeft(value, ": \t\r\n")); items != nil {
				members[key] = items
			}
			return members
		}
		members[key] = whole
	}
}

func completeItems(list string) (items []any) {
	decoder := json.NewDecoder(strings.NewReader(list))
	if token, _ := decoder.Token(); token != json.Delim('[') {
		return nil
	}
	for {
		var item any
		if decoder.Decode(&item) != nil {
			return items
		}
		items = append(items, item)
	}
}
