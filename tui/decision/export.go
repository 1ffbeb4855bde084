package decision

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	tea "charm.land/bubbletea/v2"

	"redline/core/output/export"
	"redline/core/review"
	"redline/core/session/store"
	"redline/tui/ui/dialog"
	"redline/tui/ui/intent"
)

// export offers to save the review as it stands.
func (b Boxes) export() intent.Intent {
	return b.chooseExport(func(path string) intent.Intent {
		snapshot, err := b.Session.Export()
		if err != nil {
			return intent.Refuse{Err: err}
		}
		// Printing a PDF takes a browser's start, and the screen stays live.
		return intent.All{intent.Say("Exporting…"), tea.Cmd(func() tea.Msg {
			if err := b.save(snapshot, path); err != nil {
				return intent.Refuse{Err: err}
			}
			return intent.Say("Exported to " + path + ".")
		})}
	})
}

// exportButton offers to make a decision and export the review with it.
func (b Boxes) exportButton(label string, again func(Boxes) intent.Intent) dialog.Button {
	return dialog.NewButton("e", label, func() intent.Intent {
		return b.chooseExport(func(path string) intent.Intent {
			b.exportTo = path
			return again(b)
		})
	})
}

// leave ends the screen after a decision, exporting first if that was asked for.
func (b Boxes) leave() intent.Intent {
	if b.exportTo == "" {
		return intent.Quit{}
	}
	snapshot, err := b.Session.Export()
	if err == nil {
		err = b.save(snapshot, b.exportTo)
	}
	if err != nil {
		return intent.Quit{Trouble: fmt.Errorf("the draft is %s, but not exported: %w", b.outcome().Words(), err)}
	}
	return intent.Quit{}
}

func (b Boxes) outcome() review.Outcome { return b.Session.Review().Decided.Decision.Outcome }

func (b Boxes) save(snapshot export.Review, path string) error {
	data, err := snapshot.Render(context.Background(), export.FormatOf(path), b.Session.Config.Chromium)
	if err != nil {
		return err
	}
	return store.WriteFile(path, data)
}

func (b Boxes) chooseExport(then func(path string) intent.Intent) intent.Intent {
	stem := strings.TrimSuffix(b.Session.Files.First().Name, filepath.Ext(b.Session.Files.First().Name))
	format := func(key, label, ending string) dialog.Choice {
		return dialog.Choice{Key: key, Label: label, Pick: func() intent.Intent {
			return dialog.Prompt{Title: "Export to a new file", Initial: stem + ending, Verb: "export", Submit: func(path string) intent.Intent {
				path = strings.TrimSpace(path)
				if _, err := os.Lstat(path); path == "" || !errors.Is(err, fs.ErrNotExist) {
					return intent.Refusef("%q is taken; give another name", path)
				}
				return then(path)
			}}.Open(b.Kit)
		}}
	}
	return dialog.Menu{Title: "Export as", Choices: []dialog.Choice{
		format("h", "A web page, with the findings in the margin", ".redline.html"), format("p", "That page as a PDF", ".redline.pdf"),
		format("c", "CriticMarkup", ".critic.md"), format("d", "A patch for git apply", ".patch"),
	}}.Open(b.Kit)
}
