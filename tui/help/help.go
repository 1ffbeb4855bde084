// Package help is the searchable list of all that the screen can do, so that no key need be remembered.
package help

import (
	"fmt"

	"redline/tui/manual"
	"redline/tui/ui/dialog"
	"redline/tui/ui/draw"
	"redline/tui/ui/intent"
	"redline/tui/ui/keys"
)

// Actions lists every action with its key, the everyday ones first. Typing narrows the list, and Enter runs one.
func Actions(kit draw.Kit, commands []intent.Command) intent.Intent {
	menu := dialog.Menu{Title: "Keys and actions", Tall: true}
	for _, group := range kit.Keys.Groups {
		for _, binding := range group.Bindings {
			command, found := intent.Find(commands, binding.Action)
			if binding.Action == keys.Help {
				continue
			}
			menu.Choices = append(menu.Choices, dialog.Choice{
				Label: fmt.Sprintf("%-7s%s", kit.Keys.Key(binding.Action), binding.Help), Also: group.Title + " " + string(binding.Action),
				Faint: !found || command.Unavailable != "", Pick: func() intent.Intent { return intent.Press(binding.Action) },
			})
		}
	}
	menu.Choices = append(menu.Choices, dialog.Choice{Label: "       What the signs mean", Also: "legend gutter marks", Pick: func() intent.Intent { return signs(kit) }})
	for _, topic := range manual.Topics() {
		menu.Choices = append(menu.Choices, dialog.Choice{Label: "       Manual: " + topic.Title, Also: topic.Name, Pick: func() intent.Intent { return read(kit, topic) }})
	}
	return menu.Open(kit)
}

func read(kit draw.Kit, topic manual.Topic) intent.Intent {
	return dialog.Viewer{Title: topic.Title, Content: dialog.Rows(func(width int) []string {
		rows, err := manual.Rows(kit.Theme, topic.Name, width)
		if err != nil {
			return kit.Refusal(err.Error(), width)
		}
		return rows
	})}.Open(kit)
}

func signs(kit draw.Kit) intent.Intent {
	return dialog.Viewer{Title: "Signs", Content: dialog.Rows(func(int) (rows []string) {
		for _, sign := range [][2]string{
			{"○ !", "Undecided; blocking"}, {"±", "An agent has drafted a fix"}, {"✓ ✗", "Accepted or fixed; rejected"},
			{"+ ↩", "Agreed, and still open; a change is asked for"}, {"p a", "Written by a person; by an agent"},
			{"r o", "Written by the reviewer; changed from outside"}, {"L ?", "Locked; untrusted"},
			{"?", "After the verdict's status: inferred, not stated"}, {"*", "After the file's name: changes are not written yet"},
		} {
			rows = append(rows, kit.Key.Render(fmt.Sprintf("%-5s", sign[0]))+" "+sign[1])
		}
		return rows
	})}.Open(kit)
}
