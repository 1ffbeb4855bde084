package agent

import (
	"cmp"
	"encoding/json"
	"errors"
	"iter"
	"strings"

	"redline/core/doc/text"
)

// objects yields each outermost JSON object in a text. A broken one is skipped
// up to its error, which keeps the time linear.
func objects(s string) iter.Seq[text.Span] {
	return func(yield func(text.Span) bool) {
		for at := 0; ; {
			next := strings.IndexByte(s[at:], '{')
			if next < 0 {
				return
			}
			start := at + next
			if at = start + 1; !strings.HasPrefix(strings.TrimLeft(s[at:], " \t\r\n"), `"`) {
				continue
			}
			decoder := json.NewDecoder(strings.NewReader(s[start:]))
			err := decoder.Decode(new(struct{}))
			if broken, ok := errors.AsType[*json.SyntaxError](err); ok {
				at = max(at, start+int(broken.Offset)-1)
			} else if at = start + int(decoder.InputOffset()); err != nil || !yield(text.Span{Start: start, End: at}) {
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

// envelope is what Claude Code or Gemini CLI prints around the model's answer.
// It is known by its shape, so a command of the user's own can use either.
type envelope struct {
	Type     string  `json:"type"`
	Subtype  string  `json:"subtype"`
	Result   *string `json:"result"`
	IsError  bool    `json:"is_error"`
	Response *string `json:"response"`
	Error    any     `json:"error"`

	Cost  any            `json:"total_cost_usd"`
	Usage map[string]any `json:"usage"`
	Stats struct {
		Models map[string]struct{ Tokens map[string]any }
	} `json:"stats"`

	Event struct{ Delta struct{ Text string } } `json:"event"` // of a line of a stream
}

type unwrapped struct {
	answer string
	failed bool
	usage  Usage
}

// unwrap opens the envelope that ends an output. Without one, the output is the answer.
func unwrap(output string) unwrapped {
	output = strings.TrimSpace(strings.TrimPrefix(output, "\ufeff"))
	var last text.Span
	for span := range objects(output) {
		last = span
	}
	if last.End != len(output) || text.LineAt(output, last.Start).Start != last.Start {
		return unwrapped{answer: output}
	}
	e := decode[envelope](last.Of(output))
	opened := unwrapped{answer: output, failed: e.IsError, usage: e.usage()}
	switch complaint := e.complaint(); {
	case complaint != "":
		opened.answer, opened.failed = complaint, true
	case e.Result != nil || e.Response != nil:
		opened.answer = *cmp.Or(e.Result, e.Response)
	case e.Type == "result":
		opened.answer, opened.failed = e.Subtype, true
	case e.Type == "stream_event" || e.Type == "system" || e.Type == "assistant":
		opened.answer = "" // the stream broke off before its result
	}
	return opened
}

func (e envelope) complaint() string {
	if details, ok := e.Error.(map[string]any); ok && len(details) > 0 {
		if message, ok := details["message"].(string); ok {
			return message
		}
		whole, _ := json.Marshal(details) // it has just been decoded
		return string(whole)
	}
	message, _ := e.Error.(string)
	return message
}

func (e envelope) usage() (u Usage) {
	add(&u.CostUSD, e.Cost)
	add(&u.InputTokens, e.Usage["input_tokens"], e.Usage["cache_creation_input_tokens"], e.Usage["cache_read_input_tokens"])
	add(&u.OutputTokens, e.Usage["output_tokens"])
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
