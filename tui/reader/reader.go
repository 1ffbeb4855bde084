// Package reader is the draft's side of the screen: moving about the page,
// and selecting lines of it to comment on, lock or distrust.
package reader

import (
	"fmt"
	"strconv"
	"strings"

	"redline/core/review"
	"redline/tui/page"
	"redline/tui/ui/dialog"
	"redline/tui/ui/draw"
	"redline/tui/ui/intent"
	"redline/tui/ui/keys"
)

// Reader owns a page and how it is being looked at.
type Reader struct {
	Page *page.Page
	// Added hears of the finding that a comment has become.
	Added func(id string)

	kit       draw.Kit
	desk      *review.Desk
	height    int
	mode      page.Mode
	source    bool
	query     string
	matches   int
	extending bool
	jumpedTo  int // the line that a selection starts on, while it is in view
}

// New makes a reader with an empty page.
func New(kit draw.Kit, desk *review.Desk) *Reader {
	return &Reader{Page: page.New(kit.Theme), kit: kit, desk: desk}
}

// View draws the page.
func (r *Reader) View(width, height int) []string {
	r.height = height
	r.Page.SetSize(width, height)
	return r.Page.Rows()
}

// Act answers a key.
func (r *Reader) Act(action keys.Action) intent.Intent {
	if answer := r.actOnSelection(action); answer != nil {
		return answer
	}
	switch action {
	case keys.Search:
		return r.search()
	case keys.NextMatch:
		return r.nextMatch(1)
	case keys.PreviousMatch:
		return r.nextMatch(-1)
	case keys.Outline:
		return r.outline()
	case keys.GoTo:
		return r.goTo()
	case keys.Markup:
		r.mode = (r.mode + 1) % (page.Original + 1)
		r.Page.SetMode(r.mode)
	case keys.Source:
		r.source = !r.source
		r.Page.SetSource(r.source)
	case keys.Cancel:
		r.find("")
	default:
		if !dialog.Scroll(r.Page, action, r.height) {
			return nil
		}
	}
	return intent.Handled{}
}

// Badge says how the page is shown, if that is not as usual.
func (r *Reader) Badge() string {
	words := map[page.Mode]string{page.Final: "as it will be written", page.Original: "original"}[r.mode]
	if r.source {
		words = strings.TrimSuffix("source, "+words, ", ")
	}
	return words
}

func (r *Reader) find(query string) string {
	if query != r.query {
		r.query, r.matches = query, r.Page.Search(query)
	}
	if query == "" {
		return ""
	}
	return fmt.Sprintf("%d found", r.matches)
}

func (r *Reader) search() intent.Intent {
	return dialog.Prompt{
		Title: "Search", Verb: "go", Changed: r.find, Cancel: func() { r.find("") },
		Submit: func(string) intent.Intent { return r.nextMatch(0) },
	}.Open(r.kit)
}

func (r *Reader) nextMatch(step int) intent.Intent {
	if r.query == "" {
		return intent.Refusef("nothing is searched for; press %s", r.kit.Keys.Key(keys.Search))
	}
	index := r.Page.NextMatch(step)
	if index == 0 {
		return intent.Refusef("%q is not in the text", r.query)
	}
	k := r.kit.Keys
	return intent.Say(fmt.Sprintf("Match %d of %d. %s and %s go to the others.", index, max(index, r.matches), k.Key(keys.NextMatch), k.Key(keys.PreviousMatch)))
}

func (r *Reader) outline() intent.Intent {
	doc := r.desk.Doc
	if len(doc.Sections) == 0 {
		return intent.Refusef("the text has no headings")
	}
	menu := dialog.Menu{Title: "Outline"}
	for i, section := range doc.Sections {
		line := doc.Lines.Number(section.Start)
		if line <= r.Page.Line() {
			menu.Cursor = i
		}
		menu.Choices = append(menu.Choices, dialog.Choice{
			Indent: section.Heading.Level - 1, Label: section.Title, Detail: strconv.Itoa(line),
			Pick: func() intent.Intent { return r.jump(line) },
		})
	}
	return menu.Open(r.kit)
}

func (r *Reader) goTo() intent.Intent {
	return dialog.Prompt{Title: fmt.Sprintf("Go to line, from 1 to %d", r.desk.Doc.Lines.Count()), Verb: "go", Submit: func(typed string) intent.Intent {
		line, err := strconv.Atoi(strings.TrimSpace(typed))
		if err != nil {
			return intent.Refusef("%q is not a line number", typed)
		}
		return r.jump(line)
	}}.Open(r.kit)
}

func (r *Reader) jump(line int) intent.Intent {
	r.Page.GoToLine(line)
	r.jumpedTo = line
	return intent.Handled{}
}
