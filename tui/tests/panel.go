// Package tests is the Tests panel: it steps through what is wrong with a
// design's pytest files, on a bench of their own.
package tests

import (
	"context"
	"path/filepath"
	"slices"

	tea "charm.land/bubbletea/v2"

	"redline/core/doc/text"
	"redline/core/review"
	"redline/core/studio"
	"redline/tui/assist"
	"redline/tui/bench"
	"redline/tui/ui/draw"
	"redline/tui/ui/intent"
)

// Options is which tests are shown, and who may be asked about them.
type Options struct {
	Paths  []string // none means the design's own test file
	Studio studio.Options
	Agent  *assist.Options
}

// Panel owns a suite, and a cursor on what is left to do in it.
type Panel struct {
	kit   draw.Kit
	opts  Options
	draft *bench.Bench // nil when the tests are on the screen alone

	design   *text.File // the latest; nil until the panel is first shown
	surveyed *text.File // the one that was last surveyed, or is being
	busy     bool       // with a survey
	trouble  error      // why there is no suite

	suite    *studio.Suite
	file     *studio.TestFile
	benches  map[*studio.TestFile]*bench.Bench
	watching context.Context //nolint:containedctx // it lasts as long as the suite
	unwatch  func()
	handover *studio.Handover

	cursor
}

// New makes the panel. It does nothing until it is shown, or is given a suite to Adopt.
func New(kit draw.Kit, draft *bench.Bench, opts Options) *Panel {
	p := &Panel{kit: kit, opts: opts, draft: draft}
	p.watching, p.unwatch = context.WithCancel(context.Background())
	return p
}

// Title names the panel.
func (p *Panel) Title() string { return "Tests" }

// Bench is that of the current test file, or the draft's while there is none.
func (p *Panel) Bench() *bench.Bench {
	if p.file == nil {
		return p.draft
	}
	p.current()
	return p.benches[p.file]
}

// Suite is what the panel shows, or nil.
func (p *Panel) Suite() *studio.Suite { return p.suite }

// follow takes the design as it is now. If that is news, the tests are surveyed
// against it while the screen goes on.
func (p *Panel) follow(design text.File, err error) intent.Intent {
	if err != nil {
		return intent.Refuse{Err: err}
	}
	if p.design == nil || p.design.Text != design.Text {
		p.design = &design
	}
	return p.survey()
}

type surveyed struct {
	suite *studio.Suite
	err   error
}

func (p *Panel) survey() intent.Intent {
	if p.design == p.surveyed || p.busy || p.handover != nil {
		return nil
	}
	p.surveyed, p.busy, p.trouble = p.design, true, nil
	ctx, design, opts := p.watching, *p.design, p.opts
	return tea.Cmd(func() tea.Msg {
		suite, err := studio.Survey(ctx, design, opts.Paths, opts.Studio)
		return surveyed{suite, err}
	})
}

// Adopt shows a suite in place of any other, at its first file with something to do.
func (p *Panel) Adopt(suite *studio.Suite) (intent.Intent, error) {
	at := slices.IndexFunc(suite.Files, func(f *studio.TestFile) bool { return p.file != nil && f.Name == p.file.Name })
	if at < 0 {
		at = max(0, slices.IndexFunc(suite.Files, needsVisit))
	}
	if err := p.Close(); err != nil {
		return nil, err
	}
	p.watching, p.unwatch = context.WithCancel(context.Background())
	if err := suite.Files[at].Open(); err != nil {
		if p.draft != nil {
			p.suite, p.file = nil, nil
		}
		return nil, err
	}
	if p.design == nil {
		p.design, p.surveyed = &suite.Design, &suite.Design
	}
	p.suite, p.benches = suite, map[*studio.TestFile]*bench.Bench{}
	return p.visit(suite.Files[at]), nil
}

func needsVisit(f *studio.TestFile) bool { return len(f.Checked().Findings) > 0 || f.Unwritten() }

// visit brings a file to the page.
func (p *Panel) visit(f *studio.TestFile) intent.Intent {
	if err := f.Open(); err != nil {
		return intent.Refuse{Err: err}
	}
	if p.file == nil || p.file.Name != f.Name {
		p.cursor = cursor{}
	}
	if p.file = f; p.benches[f] != nil {
		return intent.Handled{}
	}
	p.benches[f] = bench.ForCode(p.kit, f.Session, "python")
	p.benches[f].Frame = func(item *review.Item) text.Span { return frame(f, item) }
	p.benches[f].Progress = p.progress
	f.Session.Cautions = func() []string { return cautions(f) }
	if f.WorkedOn() && f.Unwritten() {
		return intent.All{p.watch(f), intent.Say("Resumed where you left off.")}
	}
	return p.watch(f)
}

// touched says that something may have happened to a test file on disk.
type touched struct {
	file *studio.TestFile
	next tea.Cmd // waits for the next time
}

func (p *Panel) watch(f *studio.TestFile) tea.Cmd {
	ctx, touches := p.watching, make(chan struct{}, 1)
	go f.Watch(ctx, func() {
		select {
		case touches <- struct{}{}:
		default: // one is waiting already
		}
	})
	var next tea.Cmd
	next = func() tea.Msg {
		select {
		case <-touches:
			return touched{file: f, next: next}
		case <-ctx.Done():
			return nil
		}
	}
	return next
}

// Receive takes in a survey, an agent's answer, or a change on disk. Beside a
// draft, the design is its preview, which is followed only from the front.
func (p *Panel) Receive(msg tea.Msg) intent.Intent {
	switch msg := msg.(type) {
	case intent.Show:
		if string(msg) == p.Title() && p.trouble != nil { // it may have been put right since
			p.surveyed = nil
		}
	case intent.Idle:
		if p.draft != nil {
			preview, err := p.draft.Session.Preview()
			return p.follow(text.File{Name: p.draft.Session.File.Name, Text: preview}, err)
		}
	case intent.FileChanged:
		if p.draft == nil {
			return p.follow(text.ReadFile(p.suite.Design.Name))
		}
	case surveyed:
		p.busy = false
		return intent.All{p.takeIn(msg), p.survey()}
	case answered:
		return intent.All{p.settle(), p.survey()}
	case touched:
		if p.benches[msg.file] != nil {
			return intent.All{msg.next, p.benches[msg.file].Refresh()}
		}
	}
	return nil
}

func (p *Panel) takeIn(s surveyed) intent.Intent {
	again := p.suite != nil
	if s.err != nil && again {
		return intent.Refusef("the tests are still checked against the design as it was: %w", s.err)
	} else if s.err != nil {
		p.trouble = s.err
		return nil
	}
	shown, err := p.Adopt(s.suite)
	switch p.trouble = err; {
	case err != nil && p.draft == nil:
		return intent.Quit{Trouble: err}
	case err == nil && again:
		return intent.All{shown, intent.Say(filepath.Base(p.design.Name) + " has changed, and the tests were checked against it again.")}
	}
	return shown
}
