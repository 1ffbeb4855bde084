// Package assist is the Agent panel: it asks an agent for a fix, advice or a
// critique, and shows the thread of answers, which are only ever proposals.
package assist

import (
	"slices"

	tea "charm.land/bubbletea/v2"

	"redline/core/agent"
	"redline/core/doc/text"
	"redline/core/review"
	"redline/core/studio"
	"redline/tui/bench"
	"redline/tui/ui/draw"
	"redline/tui/ui/intent"
	"redline/tui/ui/keys"
)

// Options is who is asked, and what goes with the draft.
type Options struct {
	agent.Selection
	Context []text.File
}

// Panel owns a cursor on the thread: on a whole answer, or on one of its edits.
type Panel struct {
	kit     draw.Kit
	bench   *bench.Bench
	session *studio.Session
	opts    *Options
	inFront bool

	at      int  // in the thread; one past its end is the call that runs
	stepped bool // into the answer's edits, where the bench's cursor counts
	top     int
	atRow   []int
	card    cachedCard
}

// New makes the panel for a bench. It looks for no agent until one is asked for.
func New(kit draw.Kit, b *bench.Bench, opts *Options) *Panel {
	return &Panel{kit: kit, bench: b, session: b.Session, opts: opts, at: max(0, len(b.Session.Turns)-1)}
}

// Title names the panel.
func (p *Panel) Title() string { return "Agent" }

// Bench is the draft's.
func (p *Panel) Bench() *bench.Bench { return p.bench }

// current is the answer under the cursor, unless that is on a call that runs, or on nothing.
func (p *Panel) current() (x studio.Exchange, ok bool) {
	if thread := p.session.Thread(); p.at < len(thread) {
		return thread[p.at], true
	}
	return x, false
}

// edit is the index of the edit under the cursor, or -1.
func (p *Panel) edit(x studio.Exchange) int {
	if !p.stepped {
		return -1
	}
	return slices.Index(x.Edits, p.bench.Current())
}

// moveTo puts the cursor on a whole answer, and the page on what it is about.
func (p *Panel) moveTo(n int) {
	p.at, p.stepped = n, false
	if x, ok := p.current(); ok && p.session.Item(x.Finding) == nil && len(x.Edits) > 0 {
		p.bench.Select(x.Edits[0].ID)
	} else if ok {
		p.bench.Select(x.Finding)
	}
}

func (p *Panel) stepTo(edit *review.Item) {
	p.stepped = true
	p.bench.Select(edit.ID)
}

// step moves round the answers and their edits.
func (p *Panel) step(by int) {
	x, _ := p.current()
	if edit := p.edit(x) + by; edit >= 0 && edit < len(x.Edits) {
		p.stepTo(x.Edits[edit])
	} else if edit == -1 {
		p.moveTo(p.at)
	} else if count := p.count(); count > 0 {
		p.moveTo((p.at + by + count) % count)
	}
}

func (p *Panel) count() int {
	if p.session.Call != nil {
		return len(p.session.Turns) + 1
	}
	return len(p.session.Turns)
}

// Click moves the cursor to the answer on a row.
func (p *Panel) Click(row int) intent.Intent {
	if row >= 0 && row < len(p.atRow) {
		p.moveTo(p.atRow[row])
	}
	return intent.Handled{}
}

// Act answers a key.
func (p *Panel) Act(action keys.Action) intent.Intent {
	switch action {
	case keys.Fix:
		return p.ask(review.Revise)
	case keys.Advise:
		return p.ask(review.Advise)
	case keys.Critique:
		return p.ask(review.Critique)
	case keys.WhatIf:
		return p.whatIf()
	case keys.Widen:
		return p.widen()
	case keys.Next:
		p.step(1)
	case keys.Previous:
		p.step(-1)
	case keys.Accept, keys.Reject, keys.Reword, keys.RequestChange, keys.MarkFixed, keys.Reinstate, keys.Expand, keys.Copy:
		return p.actOnCurrent(action)
	default:
		return nil
	}
	return intent.Handled{}
}

func (p *Panel) actOnCurrent(action keys.Action) intent.Intent {
	x, ok := p.current()
	switch {
	case !ok:
		return intent.Refusef("there is no answer here yet")
	case action == keys.Expand:
		return p.read(x)
	case action == keys.Copy:
		return intent.Copy(p.words(x))
	case action == keys.Accept && x.Verdict != "":
		return p.take(x)
	case action == keys.Accept && len(x.Edits) == 0 && x.Message != "":
		return p.keep(x)
	}
	return p.decide(x, action)
}

// Receive takes in an answer, and shows a waiting proposal when the panel comes to the front.
func (p *Panel) Receive(msg tea.Msg) intent.Intent {
	switch msg := msg.(type) {
	case intent.Show:
		if p.inFront = string(msg) == p.Title(); !p.inFront {
			break
		}
		if x, _ := p.current(); slices.ContainsFunc(x.Edits, undecided) {
			p.moveTo(p.at)
		}
	case ended:
		return p.settle()
	}
	return nil
}

// Hints gives the keys that matter for what is under the cursor.
func (p *Panel) Hints() []keys.Hint {
	k := p.kit.Keys
	x, ok := p.current()
	asking := []keys.Hint{k.Hint(keys.Fix, "fix"), k.Hint(keys.Advise, "ask"), k.Hint(keys.Critique, "critique")}
	var own []keys.Hint
	switch edit := p.edit(x); {
	case p.bench.Reader.Selecting():
		return p.bench.Hints()
	case !ok && p.session.Call != nil:
		return k.Hints(keys.Cancel, keys.NextPanel)
	case !ok:
		return append(asking, k.Hints(keys.NextPanel)...)
	case edit >= 0 && held(x.Edits[edit]):
		own = k.Hints(keys.Widen, keys.Reject, keys.Next)
	case edit >= 0:
		own = k.Hints(keys.Accept, keys.Reject, keys.Reword, keys.WhatIf, keys.Next)
	case slices.ContainsFunc(x.Edits, undecided):
		own = p.proposalHints(x)
	case x.Verdict != "":
		own = []keys.Hint{k.Hint(keys.Accept, "take its findings"), k.Hint(keys.Next, "next")}
	case len(x.Edits) == 0 && x.Message != "":
		own = []keys.Hint{k.Hint(keys.Accept, "keep")}
	}
	return slices.Concat(own, k.Hints(keys.NextPanel, keys.Expand), asking)
}

func (p *Panel) proposalHints(x studio.Exchange) []keys.Hint {
	k := p.kit.Keys
	var hints []keys.Hint
	if slices.ContainsFunc(x.Edits, offered) {
		hints = k.Hints(keys.Accept, keys.Reject, keys.WhatIf)
	} else {
		hints = k.Hints(keys.Reject)
	}
	if slices.ContainsFunc(x.Edits, held) {
		hints = append(hints, k.Hints(keys.Widen)...)
	}
	return append(hints, k.Hint(keys.Next, "each edit"))
}
