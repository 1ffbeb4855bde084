// Package scaffold is the Tests panel: it steps through what is wrong with a
// design's test files, on a page of their own.
package scaffold

import (
	"context"
	"path/filepath"
	"slices"

	tea "charm.land/bubbletea/v2"

	"redline/core/doc/text"
	"redline/core/review"
	"redline/core/session"
	"redline/core/session/suite"
	"redline/tui/decision"
	"redline/tui/docview"
	agentpanel "redline/tui/panel/agent"
	"redline/tui/ui/draw"
	"redline/tui/ui/intent"
)

// Options is which tests are shown, and who may be asked about them.
type Options struct {
	Paths   []string // none means the design's own test file
	Session session.Options
	Agent   *agentpanel.Options
	Caller  *agentpanel.Caller // that of the draft's review, which then pays for agents
}

// Panel owns a suite, and a cursor on what is left to do in it.
type Panel struct {
	kit   draw.Kit
	opts  Options
	draft *session.Session // nil when the tests are on the screen alone

	design   *text.File // the latest; nil until the panel is first shown
	surveyed *text.File // the one that was last surveyed, or is being
	busy     bool       // with a survey
	trouble  error      // why there is no suite

	suite    *suite.Suite
	file     *suite.File
	views    map[*suite.File]*docview.View
	watching context.Context //nolint:containedctx // it lasts as long as the suite
	unwatch  func()

	// The first three are for the file that is shown.
	cursor cursor
	words  wording
	mend   mender
	ask    asker
}

// New makes the panel. It does nothing until it is shown, or is given a suite to Adopt.
func New(kit draw.Kit, draft *session.Session, opts Options) *Panel {
	p := &Panel{kit: kit, opts: opts, draft: draft, ask: asker{kit: kit, opts: opts, draft: draft}}
	p.watching, p.unwatch = context.WithCancel(context.Background())
	return p
}

// Title names the panel.
func (p *Panel) Title() string { return "Tests" }

// Session is that of the current test file, or nil while there is none.
func (p *Panel) Session() *session.Session {
	if p.file == nil {
		return nil
	}
	return p.file.Session
}

// Document is the view of that file.
func (p *Panel) Document() *docview.View {
	p.cursor.current()
	return p.views[p.file]
}

// Suite is what the panel shows, or nil.
func (p *Panel) Suite() *suite.Suite { return p.suite }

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
	suite *suite.Suite
	err   error
}

func (p *Panel) survey() intent.Intent {
	if p.design == p.surveyed || p.busy || p.ask.handover != nil {
		return nil
	}
	p.surveyed, p.busy, p.trouble = p.design, true, nil
	ctx, design, opts := p.watching, *p.design, p.opts
	return tea.Cmd(func() tea.Msg {
		tests, err := suite.Survey(ctx, design, opts.Paths, opts.Session)
		return surveyed{tests, err}
	})
}

// Adopt shows a suite in place of any other, at its first file with something to do.
func (p *Panel) Adopt(tests *suite.Suite) (intent.Intent, error) {
	at := slices.IndexFunc(tests.Files, func(f *suite.File) bool { return p.file != nil && f.Name == p.file.Name })
	if at < 0 {
		at = max(0, slices.IndexFunc(tests.Files, needsVisit))
	}
	if err := p.Close(); err != nil {
		return nil, err
	}
	p.watching, p.unwatch = context.WithCancel(context.Background())
	if err := tests.Files[at].Open(); err != nil {
		if p.draft != nil {
			p.suite, p.file = nil, nil
		}
		return nil, err
	}
	if p.design == nil {
		p.design, p.surveyed = &tests.Design, &tests.Design
	}
	p.suite, p.views = tests, map[*suite.File]*docview.View{}
	return p.visit(tests.Files[at]), nil
}

func needsVisit(f *suite.File) bool { return len(f.Checked().Findings) > 0 || f.Unwritten() }

// visit brings a file to the page.
func (p *Panel) visit(f *suite.File) intent.Intent {
	if err := f.Open(); err != nil {
		return intent.Refuse{Err: err}
	}
	if p.file == nil || p.file.Name != f.Name {
		p.cursor = cursor{}
	}
	visited := p.views[f] != nil
	if !visited {
		p.views[f] = docview.New(p.kit, f.Session)
		p.views[f].Frame = func(item *review.Item) text.Span { return frame(f, item) }
	}
	p.file, p.cursor.file, p.cursor.view = f, f, p.views[f]
	p.words = wording{p.kit, f}
	p.mend = mender{p.kit, f, p.suite.Plan, p.words}
	switch {
	case visited:
		return intent.Handled{}
	case f.WorkedOn() && f.Unwritten():
		return intent.All{watch(p.watching, f), intent.Say("Resumed where you left off.")}
	}
	return watch(p.watching, f)
}

// touched says that something may have happened to a test file on disk.
type touched struct{ file *suite.File }

func watch(ctx context.Context, f *suite.File) tea.Cmd {
	return intent.Repeat(ctx, touched{f}, func(signal func()) { f.Watch(ctx, signal) })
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
		if p.ask.dropped != nil && !p.busy {
			return p.explain()
		}
		if p.draft != nil {
			r := p.draft.Review()
			preview, err := r.Preview()
			name := r.Documents[0].Name
			return p.follow(text.File{Name: p.draft.Files.Get(name).Name, Text: preview.Texts[name]}, err)
		}
	case intent.FileChanged:
		if p.draft == nil {
			return p.follow(text.ReadFile(p.suite.Design.Name))
		}
	case intent.Select:
		if n := slices.IndexFunc(p.cursor.items, func(i *review.Item) bool { return i.ID == string(msg) }); n >= 0 {
			p.cursor.moveTo(n)
		}
	case surveyed:
		p.busy = false
		return intent.All{p.takeIn(msg), p.survey()}
	case answered:
		return intent.All{p.ask.settle(), p.survey()}
	case touched:
		if p.views[msg.file] != nil {
			return decision.Refresh(msg.file.Session)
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
