package tui

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"redline/core/doc/text"
	"redline/core/finding"
	"redline/core/review"
	"redline/core/session"
	"redline/tui/decision"
	"redline/tui/docview"
	"redline/tui/panel/agent"
	"redline/tui/panel/findings"
	"redline/tui/ui/dialog"
	"redline/tui/ui/draw"
	"redline/tui/ui/intent"
	"redline/tui/ui/keys"
	"redline/tui/verdictview"
)

// draftParts is the draft's session with the parts of the screen that all of its panels share.
type draftParts struct {
	kit     draw.Kit
	session *session.Session
	view    *docview.View
	cursor  *findings.Cursor
	caller  *agent.Caller
	preset  review.Decision
	name    string // of the draft, if its file's name does not tell it from others

	stopWatching func()
	gate         gate
}

// gate is what approval depends on. It is kept, since every frame shows it.
type gate struct {
	of              *review.Review
	blockers, score int
	questions       int // of the draft's own, which the score leaves out
	passable        bool
}

func (d *draftParts) currentGate() gate {
	if r := d.session.Review(); d.gate.of != r {
		d.gate = gate{of: r, blockers: len(r.Findings.Where((*review.Item).Blocks)), score: review.Percent(r.Score()), passable: r.Approvable() == nil}
		d.gate.questions = len(r.Findings.OpenQuestions())
	}
	return d.gate
}

// watch tells the screen of changes to the review's files and verdicts, as they are now.
func (d *draftParts) watch() intent.Intent {
	d.stopWatching()
	ctx, stop := context.WithCancel(context.Background())
	d.stopWatching = stop
	paths := d.session.Paths()
	return intent.Repeat(ctx, intent.FileChanged{}, func(touched func()) { session.Watch(ctx, touched, paths...) })
}

func (d *draftParts) refresh() intent.Intent { return decision.Refresh(d.session) }

// textCommands is those that act on the text at hand.
func (d *draftParts) textCommands() []intent.Command {
	typing := docview.Typing{View: d.view, Resolved: d.cursor.Advance}
	annotating := docview.Annotating{View: d.view, Attach: d.session.Files.Attach}
	return slices.Concat(typing.Commands(), annotating.Commands())
}

func (d *draftParts) commands(boxes decision.Boxes) []intent.Command {
	noVerdict := len(d.session.Verdicts.List) == 0
	const nameOne = "there is no verdict; name one after the draft, or have an agent write one"
	verdict := verdictview.Options{Kit: d.kit, Source: d.session, Caller: d.caller}
	return slices.Concat(boxes.Commands(), d.textCommands(), []intent.Command{
		intent.On(keys.Verdict, func() intent.Intent { return verdict.Open(d.cursor.Current()) }).Unless(noVerdict, nameOne),
		intent.On(keys.Unsure, verdict.OpenAtUnsure).Unless(d.session.Unsure() == 0, "no remark of the verdict is in doubt"),
		intent.On(keys.Files, d.chooseFile),
	})
}

// chooseFile lists the files with what is open in each, and offers those that the verdicts cite.
func (d *draftParts) chooseFile() intent.Intent {
	r, menu := d.session.Review(), dialog.Menu{Title: "Files"}
	for n, doc := range r.Documents {
		open := r.Findings.Where(func(i *review.Item) bool { return i.Open() && i.Place.File == doc.Name })
		menu.Choices = append(menu.Choices, dialog.Choice{
			Label: doc.Name, Detail: fmt.Sprintf("%d open", len(open)), Pick: func() intent.Intent { return d.view.GoTo(doc.Name, 0) },
		})
		if doc == d.view.Document() {
			menu.Cursor = n
		}
	}
	if cited := d.session.Cited(); len(cited) > 0 {
		menu.Cursor = len(menu.Choices)
		menu.Choices = append(menu.Choices, dialog.Choice{Label: "Add " + strings.Join(cited, ", "), Detail: "cited", Pick: func() intent.Intent { return d.add(cited...) }})
	}
	for n, path := range d.session.Copies() {
		if n == 0 {
			menu.Cursor = len(menu.Choices)
		}
		menu.Choices = append(menu.Choices, dialog.Choice{Label: "Continue from the review of " + path, Pick: func() intent.Intent { return d.continueFrom(path) }})
	}
	menu.Choices = append(menu.Choices, dialog.Choice{Label: "Add another file", Pick: func() intent.Intent {
		return dialog.Prompt{Title: "The path of the file to add", Verb: "add", Submit: func(path string) intent.Intent { return d.add(strings.TrimSpace(path)) }}.Open(d.kit)
	}})
	return menu.Open(d.kit)
}

func (d *draftParts) add(paths ...string) intent.Intent {
	if err := d.session.Add(paths...); err != nil {
		return intent.Refuse{Err: err}
	}
	d.view.Refocus()
	return intent.All{d.watch(), intent.Say("The review now covers " + text.Count(len(d.session.Review().Documents), "file") + ".")}
}

func (d *draftParts) continueFrom(path string) intent.Intent {
	said, err := d.session.ContinueFrom(path)
	if err != nil {
		return intent.Refuse{Err: err}
	}
	d.view.Refocus()
	return intent.All{d.watch(), intent.Say(strings.Join(said, " "))}
}

// greeting is what a person should know on opening, if anything.
func (d *draftParts) greeting(notice string) string {
	s, k := d.session, d.kit.Keys
	words := append([]string{notice, dialog.Interrupted(d.kit)}, s.Notices...)
	if cited := s.Cited(); len(cited) > 0 {
		words = append(words, fmt.Sprintf("The verdict also cites %s; %s adds that to the review.", strings.Join(cited, ", "), k.Key(keys.Files)))
	}
	if copies := s.Copies(); len(copies) > 0 {
		words = append(words, fmt.Sprintf("The same text has a review at %s; %s continues from it.", copies[0], k.Key(keys.Files)))
	}
	if warnings := s.Verdicts.Gathered.Warnings; len(warnings) > 0 {
		words = append(words, draw.Sentence(warnings[0]))
		if len(warnings) > 1 {
			words = append(words, fmt.Sprintf("%s shows %d more such notes.", k.Key(keys.Verdict), len(warnings)-1))
		}
	}
	return strings.Join(slices.DeleteFunc(words, func(s string) bool { return s == "" }), " ")
}

// facts gives the reviewer's status and what approval depends on, in fewer words as brevity grows.
func (d *draftParts) facts(brevity int) (facts []draw.Fact) {
	r, k := d.session.Review(), d.kit
	add := func(fact draw.Fact, holds bool) {
		if holds {
			facts = append(facts, fact)
		}
	}
	style, status := k.Status(r.Inputs.Status)
	if !r.Inputs.Stated && r.Inputs.Status != finding.Unknown {
		status += "?"
	}
	judged, gap := len(r.Inputs.Verdicts) > 0 && r.Inputs.Status != finding.Unknown, "  "
	if brevity == 0 {
		add(draw.Fact{Style: k.Dim, Words: "  verdict:"}, judged)
		gap = " "
	}
	add(draw.Fact{Style: style.Bold(true), Words: gap + status}, judged)
	if badge := d.view.Badge(); badge != "" {
		return append(facts, draw.Fact{Style: k.Accent, Words: "  " + badge})
	}
	add(d.approval(brevity), true)
	directives := len(r.Findings.Where((*review.Item).InForce))
	add(draw.Fact{Style: k.Accent, Words: "  " + text.Count(directives, "directive")}, directives > 0 && brevity < briefest)
	add(draw.Fact{Style: k.Accent, Words: fmt.Sprintf("  %d dir.", directives)}, directives > 0 && brevity == briefest)
	add(draw.Fact{Style: k.Dim, Words: fmt.Sprintf("  round %d", r.Round)}, r.Round > 1 && brevity < 2)
	return facts
}

// approval is the one figure that approval depends on now.
func (d *draftParts) approval(brevity int) draw.Fact {
	g, k := d.currentGate(), d.kit
	score, needed := g.score, review.Percent(g.of.Policy.Threshold)
	switch {
	case g.blockers > 0:
		return draw.Fact{Style: k.Bad, Words: fmt.Sprintf("  %d blocking", g.blockers)}
	case g.passable && g.questions > 0:
		return draw.Fact{Style: k.Text, Words: "  " + text.Count(g.questions, "open question")}
	case g.passable:
		return draw.Fact{Style: k.Good, Words: fmt.Sprintf("  %d%% resolved", score)}
	case brevity < 2:
		return draw.Fact{Style: k.Text, Words: fmt.Sprintf("  %d%% resolved, %d%% needed", score, needed)}
	}
	return draw.Fact{Style: k.Text, Words: fmt.Sprintf("  %d%% resolved", score)}
}
