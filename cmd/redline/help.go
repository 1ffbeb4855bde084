package main

import (
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/charmbracelet/colorprofile"
	"github.com/charmbracelet/x/term"
	"github.com/spf13/cobra"

	"redline/core/sys/config"
	"redline/tui/manual"
	"redline/tui/ui/theme"
)

func newHelp(a *app) *cobra.Command {
	return &cobra.Command{
		Use:   "help [COMMAND|TOPIC]",
		Short: "Explain a command, or show a page of the manual",
		Long: `Explain a command, or show a page of the built-in manual. A name that is both
gets both. With no name, list the commands and the topics.`,
		Example: `  redline help apply
  redline help reviewing`,
		RunE: func(cmd *cobra.Command, args []string) error { return runHelp(a, cmd.Root(), args) },
		ValidArgsFunction: func(cmd *cobra.Command, _ []string, _ string) ([]string, cobra.ShellCompDirective) {
			return helpNames(cmd.Root()), cobra.ShellCompDirectiveNoFileComp
		},
	}
}

func helpNames(root *cobra.Command) []string {
	var names []string
	for _, cmd := range root.Commands() {
		if _, isTopic := manual.Source(cmd.Name()); cmd.IsAvailableCommand() && !isTopic {
			names = append(names, cmd.Name())
		}
	}
	for _, topic := range manual.Topics() {
		names = append(names, topic.Name)
	}
	return names
}

func runHelp(a *app, root *cobra.Command, args []string) error {
	if len(args) == 0 {
		return helpOn(a, root, topicList())
	}
	command, _, _ := root.Find(args) // it is the root if nothing else matches
	if _, isTopic := manual.Source(args[0]); !isTopic {
		if command == root {
			return fmt.Errorf("%s is neither a command nor a topic; choose from %s", args[0], strings.Join(helpNames(root), ", "))
		}
		return helpOn(a, command, "")
	}
	if command != root {
		if err := helpOn(a, command, "\n"); err != nil {
			return err
		}
	}
	return showTopic(a, args[0])
}

func helpOn(a *app, command *cobra.Command, after string) error {
	command.InitDefaultHelpFlag()
	command.InitDefaultVersionFlag()
	if err := command.Help(); err != nil {
		return err
	}
	return a.print(after, "")
}

func topicList() string {
	var list strings.Builder
	list.WriteString("\nTopics of the manual, for redline help TOPIC:\n")
	for _, topic := range manual.Topics() {
		fmt.Fprintf(&list, "  %-14s %s\n", topic.Name, topic.Title)
	}
	return list.String()
}

// showTopic renders a page for a terminal, and gives a pipe its Markdown.
func showTopic(a *app, name string) error {
	const widest = 100
	file, isFile := a.out.(*os.File)
	if !isFile || !isTerminal(file) {
		page, _ := manual.Source(name)
		return a.print(page, "")
	}
	width, _, err := term.GetSize(file.Fd())
	if err != nil || width <= 0 || width > widest {
		width = widest
	}
	out := colorprofile.NewWriter(file, os.Environ())
	// Faulty settings must not keep anyone from the page that says how to correct them.
	colours := theme.New("auto", out.Profile)
	if chosen, err := chosenTheme(out.Profile); err == nil {
		colours = chosen
	} else {
		a.say("warning: %v", err)
	}
	rows, err := manual.Rows(colours, name, width)
	if err != nil {
		return err
	}
	_, err = io.WriteString(out, strings.Join(rows, "\n")+"\n")
	return err
}

func chosenTheme(profile colorprofile.Profile) (*theme.Theme, error) {
	settings, err := config.Load(".")
	if err != nil {
		return nil, err
	}
	return theme.Load(settings.Theme, profile)
}
