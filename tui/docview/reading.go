package docview

import (
	"fmt"
	"strconv"
	"strings"

	"redline/core/review"
	"redline/tui/page"
	"redline/tui/ui/dialog"
	"redline/tui/ui/intent"
	"redline/tui/ui/keys"
)

// reading is how the page is being looked at.
type reading struct {
	mode     page.Mode
	asSource bool
	query    string
	matches  int
}

// Badge says how the page is shown, if that is not as usual.
func (r reading) Badge() string {
	words := map[page.Mode]string{page.Final: "as it will be written", page.Original: "original"}[r.mode]
	if r.asSource {
		words = strings.TrimSuffix("source, "+words, ", ")
	}
	return words
}

// Commands is what the keys do on the page.
func (v *View) Commands() []intent.Command {
	commands := append(v.SelectionCommands(),
		intent.On(keys.Search, func() intent.Intent { return search(v) }),
		intent.On(keys.NextMatch, func() intent.Intent { return nextMatch(v, 1) }),
		intent.On(keys.PreviousMatch, func() intent.Intent { return nextMatch(v, -1) }),
		intent.On(keys.Outline, func() intent.Intent { return outline(v) }),
		intent.On(keys.GoTo, func() intent.Intent { return goTo(v) }),
		intent.On(keys.Cited, func() intent.Intent { return visitNextPlace(v) }),
		intent.On(keys.Edit, func() intent.Intent { return editInEditor(v) }),
		intent.On(keys.Markup, quietly(func() { v.mode = (v.mode + 1) % (page.Original + 1) })),
		intent.On(keys.Source, quietly(func() { v.asSource = !v.asSource })),
		intent.On(keys.Cancel, quietly(func() { find(v, "") })),
	)
	for _, action := range []keys.Action{keys.Down, keys.Up, keys.PageDown, keys.PageUp, keys.Top, keys.Bottom} {
		commands = append(commands, intent.On(action, quietly(func() { dialog.Scroll(v.Page(), action, v.height) })))
	}
	return commands
}

func quietly(do func()) func() intent.Intent {
	return func() intent.Intent {
		do()
		return intent.Handled{}
	}
}

func visitNextPlace(v *View) intent.Intent {
	if place, hidden := v.NextPlace(); hidden {
		v.Reveal(place)
	}
	return intent.Handled{}
}

// editInEditor opens at the selection, else at the current finding if it is in
// view, else at the top of the page.
func editInEditor(v *View) intent.Intent {
	at := v.Selection()
	if item := v.current(); at.Span.IsZero() && item != nil && v.Shows(item.Place) {
		at = item.Place
	}
	if d := v.Document(); at.Span.IsZero() {
		at = d.At(d.Lines.Span(v.Page().Line()))
	}
	v.Deselect()
	return intent.Edit{At: at}
}

func find(v *View, query string) string {
	if query != v.query {
		v.query, v.matches = query, v.Page().Search.For(query)
	}
	if query == "" {
		return ""
	}
	return fmt.Sprintf("%d found", v.matches)
}

func search(v *View) intent.Intent {
	find(v, "")
	return dialog.Prompt{
		Title: "Search", Verb: "go", Changed: func(query string) string { return find(v, query) }, Cancel: func() { find(v, "") },
		Submit: func(string) intent.Intent { return nextMatch(v, 0) },
	}.Open(v.kit)
}

func nextMatch(v *View, step int) intent.Intent {
	k := v.kit.Keys
	if v.query == "" {
		return intent.Refusef("nothing is searched for; press %s", k.Key(keys.Search))
	}
	index := v.Page().Search.Next(step)
	if index == 0 { // the search may have begun in another file
		v.matches = v.Page().Search.For(v.query)
		index = v.Page().Search.Next(step)
	}
	if index == 0 {
		return intent.Refusef("%q is not in the text", v.query)
	}
	return intent.Say(fmt.Sprintf("Match %d of %d. %s and %s go to the others.", index, max(index, v.matches), k.Key(keys.NextMatch), k.Key(keys.PreviousMatch)))
}

// outline lists the headings of every file.
func outline(v *View) intent.Intent {
	r, menu := v.source.Review(), dialog.Menu{Title: "Outline"}
	add := func(d *review.Document, indent, line int, label string) {
		if d == v.Document() && line <= v.Page().Line() {
			menu.Cursor = len(menu.Choices)
		}
		menu.Choices = append(menu.Choices, dialog.Choice{
			Indent: indent, Label: label, Detail: strconv.Itoa(line), Pick: func() intent.Intent { return v.GoTo(d.Name, line) },
		})
	}
	for _, doc := range r.Markdown() {
		d, indent := r.Document(doc.Name), -1
		if len(r.Documents) > 1 {
			add(d, 0, 1, d.Name)
			indent = 0
		}
		for _, section := range doc.Sections {
			add(d, indent+section.Heading.Level, doc.Lines.Number(section.Start), section.Title)
		}
	}
	if len(menu.Choices) == 0 {
		return intent.Refusef("the text has no headings")
	}
	return menu.Open(v.kit)
}

func goTo(v *View) intent.Intent {
	title := fmt.Sprintf("Go to line, from 1 to %d", v.Document().Lines.Count())
	return dialog.Prompt{Title: title, Verb: "go", Cancel: func() {}, Submit: func(typed string) intent.Intent {
		line, err := strconv.Atoi(strings.TrimSpace(typed))
		if err != nil {
			return intent.Refusef("%q is not a line number", typed)
		}
		return v.GoTo(v.file, line)
	}}.Open(v.kit)
}

// GoTo shows a file, and with a line above 0, scrolls to that.
func (v *View) GoTo(file string, line int) intent.Intent {
	v.show(file)
	if line > 0 {
		v.Page().GoToLine(line)
	}
	v.jumpedTo = line
	return intent.Handled{}
}
