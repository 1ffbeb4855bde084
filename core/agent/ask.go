package agent

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"redline/core/doc/text"
	"redline/core/finding"
	"redline/core/sys/crash"
	"redline/core/sys/process"
)

// Reply is an agent's answer. Its text is the agent's own: pass it through
// text.Visible before it reaches a terminal.
type Reply struct {
	Agent      string
	Message    string
	Edits      finding.Edits // of the request's Files; only Ask gives any
	Refused    []Refusal
	FromMemory bool // only if the reply declares it
	Usage      Usage
	Raw        string // all that the agent printed
}

// Ask takes one turn, for advice or tests. With an error, which quotes the
// agent, the reply has no edits but still has its Usage and Raw. Cancelling ctx
// ends the command and its children, and gives context.Canceled.
func (a Agent) Ask(ctx context.Context, m *Meter, r Request) (Reply, error) {
	return a.call(ctx, m, r, nil, func(reply *Reply, answer string, failed bool) error {
		if !failed && !reply.read(r, answer) {
			return a.nonsense("edits", answer)
		}
		return nil
	})
}

// readFunc takes in the model's answer or, if the call failed, as much as it had said.
type readFunc func(reply *Reply, answer string, failed bool) error

// call is the one way to an agent, so that the meter sees every turn.
func (a Agent) call(ctx context.Context, m *Meter, r Request, onOutput func(string), read readFunc) (Reply, error) {
	reply := Reply{Agent: a.Name}
	if err := m.Check(); err != nil {
		return reply, err
	}
	result, err := a.run(ctx, r, onOutput)
	opened := unwrap(result.Stdout)
	reply.Usage, reply.Raw = opened.usage, result.Stdout
	if result.Stderr != "" {
		reply.Raw += "\n[standard error]\n" + result.Stderr
	}
	err = a.failure(err, opened, result.Stderr)
	err = cmp.Or(err, read(&reply, opened.answer, err != nil))
	m.count(Call{Reply: reply, Mode: r.Mode, Findings: r.findingIDs(), Untrusted: r.CarriesUntrusted(), Err: err})
	return reply, err
}

// failure says what went wrong with a call, in the agent's own words, or nil.
func (a Agent) failure(err error, opened unwrapped, stderr string) error {
	switch {
	case errors.Is(err, context.Canceled), errors.Is(err, process.ErrFlood):
		return err
	case errors.Is(err, process.ErrTimeout):
		err = fmt.Errorf("%w (timeout under [agent] in the config file)", err)
	case err != nil:
	case opened.complaint != "":
		err = fmt.Errorf("%s reported an error", a.Name)
	case strings.TrimSpace(opened.answer) == "":
		err = fmt.Errorf("%s gave no answer", a.Name)
	case opened.unfinished:
		err = a.cutOff()
	default:
		return nil
	}
	return quoting(err, opened.words()+"\n"+unwrap(stderr).words())
}

func (a Agent) run(ctx context.Context, r Request, onOutput func(string)) (process.Result, error) {
	if a.ollamaModel != "" {
		return a.askOllama(ctx, r, onOutput)
	}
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
	// Every command gets Claude Code's setting, since any of them may wrap it.
	env := []string{"CLAUDE_CODE_DISABLE_ATTACHMENTS=1"}
	return process.Run(ctx, process.Command{Args: a.Args, Stdin: r.Prompt(), Dir: scratch, Env: env, Timeout: a.Timeout, OnOutput: onOutput})
}

// maxAtOnce is how many calls run side by side.
const maxAtOnce = 4

// sideBySide does the work for each index below count, and waits for all of it.
func sideBySide(count int, work func(int)) {
	var running sync.WaitGroup
	var relay crash.Relay
	slots := make(chan struct{}, maxAtOnce)
	for i := range count {
		slots <- struct{}{}
		running.Go(func() {
			defer func() { <-slots }()
			defer relay.Catch()
			work(i)
		})
	}
	running.Wait()
	relay.Raise()
}

func (a Agent) cutOff() error {
	return fmt.Errorf("the answer of %s broke off before its end", a.Name)
}

func (a Agent) nonsense(wanted, answer string) error {
	return quoting(fmt.Errorf("%s answered with no %s that can be read", a.Name, wanted), answer)
}

// decoration is what a program draws on a terminal: control sequences, titles and links, and a spinner's frames.
var decoration = text.Pattern(`\x1b\[[0-?]*[ -/]*[@-~]|\x1b\][^\x07\x1b]*(\x07|\x1b\\)|\x1b[ -/]*[0-~]|[\x{2800}-\x{28ff}] ?`)

// quoting adds the agent's own words to an error. Of many it keeps both ends,
// since a program may give its reason first or last.
func quoting(err error, words string) error {
	const keep = 300
	// A spinner can fill pages, so the first cut is generous.
	words = decoration().ReplaceAllString(bothEnds(words, 200*keep), "")
	words = bothEnds(strings.TrimSpace(words), keep)
	if words == "" {
		return err
	}
	return fmt.Errorf("%w; it said: %s", err, words)
}

func bothEnds(words string, keep int) string {
	if len(words) <= 2*keep {
		return words
	}
	return strings.ToValidUTF8(words[:keep]+" … "+words[len(words)-keep:], "")
}
