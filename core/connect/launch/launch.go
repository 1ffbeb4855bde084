// Package launch shows a review on behalf of a program that has no terminal,
// such as a hook or an MCP server, and brings back the person's decision. It
// knows the screen only by its command line and its result.
package launch

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/gofrs/flock"

	"redline/core/doc/text"
	"redline/core/output/report"
	"redline/core/session/store"
)

// Program is how to run this redline again.
type Program struct {
	Executable string
	StateDir   string // as --state-dir gave it
}

// Request is a review to show. Its paths are absolute.
type Request struct {
	Files   []string // the draft first
	Verdict string   // optional
	Project string   // the folder whose settings apply
	Notice  string   // said on opening
}

// Decision is what an agent needs of the screen's result.
type Decision struct {
	Kind     string `json:"kind"` // report.Approved, report.SentBack or report.Rejected
	Feedback string `json:"feedback"`
	Review   struct {
		Findings []report.Disposition `json:"finding_dispositions"`
	} `json:"human_review_result"`
}

// ErrUndecided means that the person left without deciding, or that the screen failed.
var ErrUndecided = errors.New("the screen closed without a decision")

// Screen is a review that is showing, or is in line for redline wait.
type Screen struct {
	Terminal string // where, in words

	round  round
	asking *flock.Flock
}

// Open shows a review. The caller must then call Wait.
func (p Program) Open(ctx context.Context, r Request) (*Screen, error) {
	state, err := store.Dir(p.StateDir)
	if err != nil {
		return nil, err
	}
	found, err := findTerminals(state, r.Project)
	if err != nil {
		return nil, err
	}
	s := &Screen{}
	s.round, s.asking, err = newRound(state)
	if err != nil {
		return nil, err
	}
	if err := s.start(ctx, found, p.jobFor(r, state, s.round)); err != nil {
		s.close()
		return nil, err
	}
	return s, nil
}

func (p Program) jobFor(r Request, state string, in round) job {
	j := job{Args: []string{p.Executable, r.Files[0]}, Dir: r.Project}
	if r.Verdict != "" {
		j.Args = append(j.Args, r.Verdict)
	}
	for _, file := range r.Files[1:] {
		j.Args = append(j.Args, "--with="+file)
	}
	j.Args = append(j.Args, "--result="+in.result(), "--state-dir="+state, "--settings-from="+r.Project, "--notice="+r.Notice)
	// A new terminal has the multiplexer's environment, which may be older than the agent's.
	for _, name := range screenVariables {
		if value, ok := os.LookupEnv(name); ok {
			j.Env = append(j.Env, name+"="+value)
		}
	}
	return j
}

// start tries each terminal in turn, since a variable can outlive its multiplexer.
func (s *Screen) start(ctx context.Context, found []terminal, j job) error {
	encoded, _ := json.Marshal(j) // strings always encode
	if err := os.WriteFile(s.round.job(), encoded, 0o600); err != nil {
		return err
	}
	var failures error
	for _, t := range found {
		s.Terminal = t.name
		err := t.open(ctx, j.Args[0], s.round)
		if !errors.Is(err, errRefused) {
			return err
		}
		failures = errors.Join(failures, err)
	}
	return failures
}

// Wait returns when the screen has gone. If ctx ends first, it closes the screen.
func (s *Screen) Wait(ctx context.Context) (Decision, error) {
	defer s.close()
	if err := s.round.awaitTurn(ctx); err != nil {
		return Decision{}, err
	}
	showing := s.round.screenLock()
	defer showing.Close()
	if _, err := showing.TryLockContext(ctx, pollTime); err != nil {
		return Decision{}, err
	}
	var d Decision
	result, _ := os.ReadFile(s.round.result()) // there is none without a decision
	err := json.Unmarshal(result, &d)
	if err != nil || d.Kind != report.Approved && d.Kind != report.SentBack && d.Kind != report.Rejected {
		return Decision{}, withLastWords(ErrUndecided, s.round.log())
	}
	d.Feedback = strings.TrimSpace(d.Feedback)
	return d, nil
}

func (s *Screen) close() {
	_ = s.asking.Close()
	s.round.remove()
}

// withLastWords adds what a program printed, which vanished with its window.
func withLastWords(err error, logFile string) error {
	log, _ := os.ReadFile(logFile) // it may have printed nothing
	said := strings.TrimPrefix(strings.TrimSpace(string(log)), "redline: ")
	if said == "" {
		return err
	}
	return fmt.Errorf("%w: %s", err, text.Head(said, 500))
}
