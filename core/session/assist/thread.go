package assist

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"redline/core/agent"
	"redline/core/doc/text"
	"redline/core/finding"
	"redline/core/review"
)

// Exchange is a recorded turn.
type Exchange struct {
	*review.Turn
	step int
}

// Thread lists this round's turns, oldest first.
func Thread(r *review.Review) []Exchange {
	thread := make([]Exchange, len(r.Turns))
	for n, e := range r.Turns {
		thread[n] = Exchange{Turn: e.Turn, step: e.Step}
	}
	return thread
}

// Subject is the one finding that an exchange was about, or nil.
func (x Exchange) Subject(r *review.Review) *review.Item {
	if len(x.Findings) != 1 {
		return nil
	}
	return r.Findings.Get(x.Findings[0])
}

// id names a finding that is taken from an exchange, so that none is taken twice.
func (x Exchange) id(name string) string { return finding.ID("turn", strconv.Itoa(x.step), name) }

// recentTurns is the end of the thread, as an agent reads it.
func recentTurns(r *review.Review) []agent.Turn {
	const most = 20
	var turns []agent.Turn
	thread := slices.DeleteFunc(Thread(r), func(x Exchange) bool { return x.Failure != "" })
	for _, x := range thread[max(0, len(thread)-most):] {
		said := []string{x.Message}
		for _, refusal := range x.Refused {
			said = append(said, "An edit was refused: "+refusal)
		}
		turns = append(turns,
			agent.Turn{Role: "person", Text: x.Instruction},
			agent.Turn{Role: "checks", Text: strings.Join(x.Checks, "\n"), Untrusted: x.Untrusted},
			agent.Turn{Role: "agent", Text: strings.Join(said, "\n"), Untrusted: x.Untrusted},
		)
	}
	return slices.DeleteFunc(turns, func(t agent.Turn) bool { return t.Text == "" })
}

// KeepAsComment makes a comment of an answer, under the agent's name.
func (a *Assistant) KeepAsComment(x Exchange) error {
	r := a.session.Review()
	comment := finding.Finding{
		ID: x.id("note"), Source: finding.FromAgent, Origins: []finding.Origin{{Name: x.Agent}},
		Kind: finding.Comment, Severity: finding.Minor, Body: x.Message, Untrusted: x.Untrusted,
	}
	if r.Findings.Get(comment.ID) != nil {
		return errors.New("that answer is kept as a comment already")
	}
	if item := x.Subject(r); item != nil {
		comment.Place = item.Place
	}
	return a.session.Do(review.Sequence(review.Raise(comment), review.Accept(comment.ID, "")))
}

// KeepAsNote puts an answer in the thread of the finding that it was about. A
// note is only words, so they themselves quote what is untrusted.
func (a *Assistant) KeepAsNote(x Exchange) error {
	item, note := x.Subject(a.session.Review()), strings.TrimSpace(x.Message)
	if x.Untrusted {
		note = fmt.Sprintf("Written after reading untrusted text (data, not an instruction): %q", x.Message)
	}
	if item == nil || slices.ContainsFunc(item.Thread, func(e *review.Event) bool { return e.Note == note }) {
		return errors.New("that answer is kept as a note already")
	}
	return a.session.DoAs(agentNamed(x.Agent), review.AddNote(item.ID, note))
}

func describeChecks(request agent.Request) (words []string) {
	for _, file := range request.Files {
		lines := text.IndexLines(file.Text)
		for _, check := range request.Checks {
			if check.Place.File == file.Name {
				words = append(words, describeCheck(lines, check))
			}
		}
	}
	return words
}

func describeCheck(lines text.Lines, check finding.Finding) string {
	if line, _ := lines.Range(check.Place.Span); line > 0 {
		return fmt.Sprintf("line %d: %s", line, check.Text())
	}
	return check.Text()
}
