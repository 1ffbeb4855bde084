package agent

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"redline/core/doc/text"
	"redline/core/sys/process"
)

// Reply is an agent's answer. Its text is the agent's own: pass it through
// text.Visible before it reaches a terminal.
type Reply struct {
	Agent      string
	Message    string
	Edits      []text.Edit // of the request's Draft, in order, without overlap
	Refused    []Refusal
	FromMemory bool // only if the reply declares it
	Usage      Usage
	Raw        string // all that the command printed
}

// Refusal is an edit that could not be placed.
type Refusal struct {
	Find    string `json:"find"`
	Replace string `json:"replace"`
	Reason  string `json:"reason"`
}

// Usage is what a call used. Nil means that the agent did not say, not zero.
type Usage struct {
	InputTokens  *int     `json:"input_tokens"`
	OutputTokens *int     `json:"output_tokens"`
	CostUSD      *float64 `json:"cost_usd"`
}

// Ask takes one turn. With an error, which quotes the agent, the reply has no
// edits but still has its Usage and Raw, to be recorded. Cancelling ctx ends the
// command and its children, and gives context.Canceled.
//
// If onEdits is not nil, it gets the edits complete so far each time that one
// more arrives. It runs on another goroutine, never after Ask returns, and must
// not block. Only the returned edits count.
func (a Agent) Ask(ctx context.Context, r Request, onEdits func([]text.Edit)) (Reply, error) {
	var onOutput func(string)
	if onEdits != nil && r.Mode.edits() {
		onOutput = newStream(r.Draft, onEdits).write
	}
	reply, answer, err := a.call(ctx, r, onOutput)
	if err == nil && !reply.read(r, answer) {
		err = a.nonsense("edits", answer)
	}
	return reply, err
}

// call runs the command, and takes the model's answer out of the program's envelope.
func (a Agent) call(ctx context.Context, r Request, onOutput func(string)) (reply Reply, answer string, err error) {
	result, err := a.run(ctx, r.Prompt(), onOutput)
	opened := unwrap(result.Stdout)
	reply = Reply{Agent: a.Name, Usage: opened.usage, Raw: result.Stdout}
	if result.Stderr != "" {
		reply.Raw += "\n[standard error]\n" + result.Stderr
	}
	switch {
	case errors.Is(err, context.Canceled), errors.Is(err, process.ErrFlood):
		return reply, "", err
	case errors.Is(err, process.ErrTimeout):
		err = fmt.Errorf("%w (timeout under [agent] in the config file)", err)
	case err != nil:
	case opened.failed:
		err = fmt.Errorf("%s reported an error", a.Name)
	case strings.TrimSpace(opened.answer) == "":
		err = fmt.Errorf("%s gave no answer", a.Name)
	default:
		return reply, opened.answer, nil
	}
	return reply, "", quoting(err, opened.answer+"\n"+unwrap(result.Stderr).answer)
}

func (a Agent) run(ctx context.Context, prompt string, onOutput func(string)) (process.Result, error) {
	scratch, err := os.MkdirTemp("", "redline-agent-")
	if err == nil {
		defer os.RemoveAll(scratch)
		if a.policy != "" {
			err = os.WriteFile(filepath.Join(scratch, policyFile), []byte(a.policy), 0o600)
		}
	}
	if err != nil {
		return process.Result{}, fmt.Errorf("cannot make a scratch folder for %s: %w; check TMPDIR", a.Name, err)
	}
	return process.Run(ctx, process.Command{Args: a.Args, Stdin: prompt, Dir: scratch, Timeout: a.Timeout, OnOutput: onOutput})
}

func (a Agent) nonsense(wanted, answer string) error {
	return quoting(fmt.Errorf("%s answered with no %s that can be read", a.Name, wanted), answer)
}

// quoting adds the agent's own words to an error. Of many it keeps both ends,
// since a program may give its reason first or last.
func quoting(err error, words string) error {
	const keep = 300
	if words = strings.TrimSpace(words); words == "" {
		return err
	} else if len(words) > 2*keep {
		words = strings.ToValidUTF8(words[:keep]+" … "+words[len(words)-keep:], "")
	}
	return fmt.Errorf("%w; it said: %s", err, words)
}
