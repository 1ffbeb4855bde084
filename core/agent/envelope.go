package agent

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"redline/core/doc/text"
)

// envelope is what a program prints around the model's answer: one object, or one
// event of a stream. It is known by its shape, so a user's own command can use any.
type envelope struct {
	Type  string         `json:"type"`
	Error any            `json:"error"`
	Usage map[string]any `json:"usage"`

	// Claude Code
	Subtype string                                `json:"subtype"`
	Result  *string                               `json:"result"`
	IsError bool                                  `json:"is_error"`
	Errors  []string                              `json:"errors"`
	Cost    any                                   `json:"total_cost_usd"`
	Event   struct{ Delta struct{ Text string } } `json:"event"`

	// Gemini CLI
	Response *string `json:"response"`
	Stats    struct {
		Models map[string]struct{ Tokens map[string]any }
	} `json:"stats"`

	// Codex
	Item struct{ Type, Text string } `json:"item"`

	// Ollama, whose message is an object. That of a Codex error is a string.
	Message      any    `json:"message"`
	Done         *bool  `json:"done"`
	DoneReason   string `json:"done_reason"`
	PromptTokens any    `json:"prompt_eval_count"`
	AnswerTokens any    `json:"eval_count"`
}

var eventTypes = []string{
	"system", "assistant", "stream_event", "result",
	"thread.started", "turn.started", "item.started", "item.updated", "item.completed", "turn.completed", "turn.failed", "error",
}

func (e envelope) isEvent() bool { return slices.Contains(eventTypes, e.Type) || e.isOllama() }

func (e envelope) isOllama() bool {
	_, hasMessage := e.Message.(map[string]any)
	return hasMessage && e.Done != nil
}

// endsTurn reports whether this is the event that says how the turn went.
func (e envelope) endsTurn() bool {
	return e.Type == "result" || e.Type == "turn.completed" || e.Type == "turn.failed" || e.isOllama() && *e.Done || e.Type == "" && e.Error != nil
}

// said is the part of the model's answer that an event carries.
func (e envelope) said() string {
	switch {
	case e.Type == "item.completed" && e.Item.Type == "agent_message":
		return e.Item.Text + "\n"
	case e.isOllama():
		content, _ := e.Message.(map[string]any)["content"].(string)
		return content
	}
	return e.Event.Delta.Text
}

// complaint is the program's reason for failing, or "" if it did not fail.
func (e envelope) complaint() string {
	result := *cmp.Or(e.Result, new(""))
	switch {
	case e.IsError, e.Type == "result" && e.Result == nil:
		return cmp.Or(strings.Join(e.Errors, "; "), result, errorText(e.Error), e.Subtype, "no reason")
	case e.Type == "error", e.Type == "turn.failed":
		return cmp.Or(errorText(e.Error), errorText(e.Message), "no reason")
	case e.DoneReason == "length":
		return "the model ran out of context before the end of its answer; send less, or use a model with a longer context"
	}
	return errorText(e.Error)
}

func errorText(value any) string {
	details, _ := value.(map[string]any)
	if len(details) == 0 {
		message, _ := value.(string)
		return message
	}
	if message, ok := details["message"].(string); ok {
		return message
	}
	whole, _ := json.Marshal(details) // it has just been decoded
	return string(whole)
}

// unwrapped is a program's output, with the model's answer taken out of it.
type unwrapped struct {
	answer     string // as far as it got
	complaint  string
	unfinished bool // a stream broke off before its last event
	usage      Usage
}

// words is what to quote when the call has failed.
func (u unwrapped) words() string { return cmp.Or(u.complaint, u.answer) }

// unwrap opens a stream of events, or the one envelope that ends an output.
// Without either, the output is the answer.
func unwrap(output string) unwrapped {
	output = strings.TrimSpace(strings.TrimPrefix(output, "\ufeff"))
	var lines []text.Span // the objects that start a line
	for span, complete := range objects(output) {
		if complete && (span.Start == 0 || output[span.Start-1] == '\n') {
			lines = append(lines, span)
		}
	}
	if len(lines) == 0 {
		return unwrapped{answer: output}
	}
	// An event in the middle of prose is only an example.
	first, last := lines[0], lines[len(lines)-1]
	closing := decode[envelope](last.Of(output))
	switch {
	case first.Start == 0 && decode[envelope](first.Of(output)).isEvent(), last.End == len(output) && closing.isEvent():
		return unwrapEvents(output, lines)
	case last.End == len(output):
		return closing.open(output)
	}
	return unwrapped{answer: output}
}

func unwrapEvents(output string, lines []text.Span) unwrapped {
	var said strings.Builder
	var end *envelope
	var lastError string
	for _, line := range lines {
		e := decode[envelope](line.Of(output))
		if e.Item.Type == "agent_message" {
			said.Reset() // Codex's earlier messages are remarks along the way
		}
		said.WriteString(e.said())
		if e.endsTurn() {
			end = new(e)
		} else if e.Type == "error" {
			lastError = e.complaint() // the turn may yet recover
		}
	}
	if end == nil {
		return unwrapped{answer: said.String(), complaint: lastError, unfinished: true}
	}
	return end.open(said.String())
}

// open reads the envelope that ends a turn. said is the answer, unless the envelope holds it.
func (e envelope) open(said string) unwrapped {
	opened := unwrapped{answer: said, complaint: e.complaint(), usage: e.usage()}
	switch {
	case e.Response != nil:
		opened.answer = *e.Response
	case e.Result != nil && !e.IsError:
		opened.answer = *e.Result
	}
	return opened
}

// usage leaves out Codex's cached_input_tokens, which are part of its input_tokens.
func (e envelope) usage() (u Usage) {
	add(&u.CostUSD, e.Cost)
	add(&u.InputTokens, e.Usage["input_tokens"], e.Usage["cache_creation_input_tokens"], e.Usage["cache_read_input_tokens"], e.PromptTokens)
	add(&u.OutputTokens, e.Usage["output_tokens"], e.AnswerTokens)
	for _, model := range e.Stats.Models {
		add(&u.InputTokens, model.Tokens["prompt"])
		add(&u.OutputTokens, model.Tokens["candidates"], model.Tokens["thoughts"])
	}
	return u
}

// add counts in the values that are plausible amounts; a negative one would refill the budget.
func add[N int | float64](total **N, values ...any) {
	for _, value := range values {
		if amount, ok := value.(float64); ok && amount >= 0 && amount < 1e9 {
			*total = new(*cmp.Or(*total, new(N)) + N(amount))
		}
	}
}
