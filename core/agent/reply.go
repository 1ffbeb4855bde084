package agent

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"
)

// wireReply is the object that the prompt asks for, in any mode.
type wireReply struct {
	Message    *string           `json:"message"`
	Edits      []json.RawMessage `json:"edits"`
	Text       string            `json:"text"`
	FromMemory bool              `json:"from_memory"`

	Verdict   string `json:"verdict"`
	Score     any    `json:"score"`
	Rationale string `json:"rationale"`
}

// findReply gives the last object of an answer that fits, since a model may
// think aloud first. One that the draft holds is being quoted, not said.
func findReply(answer, draft string, fits func(wireReply) bool) (object string) {
	const mostQuoted = 100 // each costs a search of the draft
	var found []string
	for span := range objects(answer) {
		if fits(decode[wireReply](span.Of(answer))) {
			found = append(found, span.Of(answer))
		}
	}
	draft = unix(draft)
	for _, object := range slices.Backward(found[max(0, len(found)-mostQuoted):]) {
		if object == strings.TrimSpace(answer) || !strings.Contains(draft, unix(object)) {
			return object
		}
	}
	return ""
}

// read fills the reply from the model's answer, and reports whether it made sense.
func (reply *Reply) read(r Request, answer string) bool {
	object := findReply(answer, r.Draft, func(w wireReply) bool { return w.Edits != nil })
	if object == "" && r.Mode.edits() {
		if rewritten, talk, ok := findRewrite(r, answer); ok {
			reply.Message, reply.Edits = talk, rewrite(r.Draft, rewritten)
			return true
		}
	}
	if object == "" {
		object = findReply(answer, r.Draft, func(w wireReply) bool { return w.Message != nil || w.Text != "" })
		// Advice in prose may well show such an object as an example.
		if !r.Mode.edits() && len(object) < len(answer)/2 {
			object = ""
		}
	}
	if object == "" {
		reply.Message = strings.TrimSpace(answer)
		return !r.Mode.edits()
	}
	w := decode[wireReply](object)
	reply.Message, reply.FromMemory = strings.TrimSpace(*cmp.Or(w.Message, new(""))), w.FromMemory
	placed := placer{draft: r.Draft, closed: !r.Mode.edits()}
	for _, edit := range w.Edits {
		placed.add(string(edit))
	}
	reply.Edits, reply.Refused = placed.edits, placed.refused
	if len(w.Edits) == 0 && strings.TrimSpace(w.Text) != "" {
		if r.Mode.edits() {
			reply.Edits = rewrite(r.Draft, w.Text)
		} else {
			reply.Message = cmp.Or(reply.Message, w.Text)
		}
	}
	return true
}
