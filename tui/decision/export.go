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

	"redline/core/export"
	"redline/core/review"
	"redline/core/store"
	"redline/tui/dialog"
	"redline/tui/intent"
)

// Export offers to save the review as it stands.
func (d Desk) Export() intent.Intent {
	return d.chooseExport(func(path string) intent.Intent {
		snapshot, err := export.Of(d.Session.Desk, d.Session.File)
		if err != nil {
			return intent.Refuse{Err: err}
		}
		// Printing a PDF takes a browser's start, and the screen stays live.
		return intent.All{intent.Say("Exporting…"), tea.Cmd(func() tea.Msg {
			if err := d.save(snapshot, path); err != nil {
				return intent.Refuse{Err: err}
			}
			return intent.Say("Exported to " + path + ".")
		})}
	})
}

// exportButton offers to make a decision and export the review with it.
func (d Desk) exportButton(again func(Desk) intent.Intent) dialog.Button {
	return dialog.NewButton("e", "export too", func() intent.Intent {
		return d.chooseExport(func(path string) intent.Intent {
			d.exportTo = path
			return again(d)
		})
	})
}

// leave ends the screen after a decision, exporting first if that was asked for.
func (d Desk) leave() intent.Intent {
	if d.exportTo == "" {
		return intent.Quit{}
	}
	snapshot, err := export.Of(d.Session.Desk, d.Session.File)
	if err == nil {
		err = d.save(snapshot, d.exportTo)
	}
	if err != nil {
		return intent.Quit{Trouble: fmt.Errorf("the draft is %s, but not exported: %w", d.outcome().Words(), err)}
	}
	return intent.Quit{}
}

func (d Desk) outcome() review.Outcome { return d.Session.Decided.Decision.Outcome }

func (d Desk) save(snapshot export.Review, path string) error {
	data, err := snapshot.Render(context.Background(), export.FormatOf(path), d.Session.Config.Chromium)
	if err != nil {
		return err
	}
	return store.WriteFile(path, data)
}

func (d Desk) chooseExport(then func(path string) intent.Intent) intent.Intent {
	stem := strings.TrimSuffix(d.Session.File.Name, filepath.Ext(d.Session.File.Name))
	format := func(key, label, ending string) dialog.Choice {
		return dialog.Choice{Key: key, Label: label, Pick: func() intent.Intent {
			return dialog.Prompt{Title: "Export to a new file", Initial: stem + ending, Verb: "export", Submit: func(path string) intent.Intent {
				path = strings.TrimSpace(path)
				if _, err := os.Lstat(path); path == "" || !errors.Is(err, fs.ErrNotExist) {
					return intent.Refuse{Err: fmt.Errorf("%q is taken; give another name", path)}
				}
				return then(path)
			}}.Open(d.Kit)
		}}
	}
	return dialog.Menu{Title: "Export as", Choices: []dialog.Choice{
		format("h", "A web page, with the findings in the margin", ".redline.html"), format("p", "That page as a PDF", ".redline.pdf"),
		format("c", "CriticMarkup", ".critic.md"), format("d", "A patch for git apply", ".patch"),
	}}.Open(d.Kit)
}
