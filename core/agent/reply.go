package agent

import (
	"cmp"
	"encoding/json"
	"strings"

	"redline/core/doc/text"
	"redline/core/finding"
)

// wireReply is the object that the prompt asks for, in any mode.
type wireReply struct {
	Message    *string           `json:"message"`
	Edits      []json.RawMessage `json:"edits"`
	Declined   []json.RawMessage `json:"declined"`
	Partial    []json.RawMessage `json:"partial"`
	Text       string            `json:"text"`
	FromMemory bool              `json:"from_memory"`

	Verdict   string `json:"verdict"`
	Score     any    `json:"score"`
	Rationale string `json:"rationale"`

	Checks []wireCheck `json:"checks"`
	Groups []wireGroup `json:"groups"`
}

func (w wireReply) speaks() bool { return w.Message != nil || w.Text != "" }

func (w wireReply) message() string { return strings.TrimSpace(*cmp.Or(w.Message, new(""))) }

// rewritten is the edits of the request's target, if the reply gives its whole new text.
func (w wireReply) rewritten(r Request) []text.Edit {
	if len(w.Edits) > 0 || strings.TrimSpace(w.Text) == "" {
		return nil
	}
	return rewrite(r.target().Text, w.Text)
}

// findEdits reads an answer to a request for edits, in any of the forms that it may take.
func findEdits(r Request, answer string) (w wireReply, ok bool) {
	said := repliesIn(answer, r.Files)
	object := said.last(func(w wireReply) bool { return w.Edits != nil || w.Declined != nil })
	if object == "" {
		if rewritten, talk, ok := findRewrite(r, answer); ok {
			return wireReply{Message: &talk, Text: rewritten}, true
		}
		object = said.last(wireReply.speaks)
	}
	return decode[wireReply](object), object != ""
}

// read fills the reply from the model's answer, and reports whether it made sense.
func (reply *Reply) read(r Request, answer string) bool {
	if !r.Mode.edits() {
		reply.readAdvice(r, answer)
		return true
	}
	w, ok := findEdits(r, answer)
	reply.Message, reply.FromMemory = w.message(), w.FromMemory
	var placed placer
	finder := newFinder(r.Files)
	for _, item := range w.Edits {
		placed.add(finder.find(string(item)))
	}
	reply.Edits, reply.Refused = placed.edits, placed.refused
	if len(w.Edits) == 0 {
		reply.Edits = finding.EditsIn(r.target().Name, w.rewritten(r)...)
	}
	return ok
}

func (reply *Reply) readAdvice(r Request, answer string) {
	object := repliesIn(answer, r.Files).last(wireReply.speaks)
	// Advice in prose may well show such an object as an example.
	if object == "" || len(object) < len(answer)/2 {
		reply.Message = strings.TrimSpace(answer)
		return
	}
	w := decode[wireReply](object)
	reply.Message, reply.FromMemory = cmp.Or(w.message(), w.Text), w.FromMemory
	for _, item := range w.Edits {
		edit := decode[wireEdit](string(item))
		reply.Refused = append(reply.Refused, edit.refusal("advice never changes the text"))
	}
}
