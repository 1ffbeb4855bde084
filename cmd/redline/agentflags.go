package main

import (
	"github.com/spf13/cobra"

	"redline/core/agent"
	"redline/core/doc/markdown"
	"redline/core/doc/text"
	"redline/core/sys/config"
	agentpanel "redline/tui/panel/agent"
)

// agentFlags says who gets the text, through One and Critics, and what goes with it.
type agentFlags struct {
	agent.Selection
	contextPaths []string
}

// addAgentFlags gives a command --agent, --agent-command and --context.
func addAgentFlags(cmd *cobra.Command) *agentFlags {
	f := &agentFlags{}
	flags := cmd.Flags()
	flags.StringSliceVar(&f.Names, "agent", nil, "ask the agent `NAME`: claude, gemini, codex, llm, ollama:MODEL, or one from the config file")
	flags.StringArrayVar(&f.Commands, "agent-command", nil, "ask the command `CMD`, which reads a prompt and prints an answer; no shell is used")
	flags.StringArrayVar(&f.contextPaths, "context", nil, "also send `FILE` to the agent; may be repeated")
	return f
}

// addRoleFlag gives --role to a command that can ask for a critique.
func (f *agentFlags) addRoleFlag(cmd *cobra.Command) {
	cmd.Flags().StringArrayVar(&f.Roles, "role", nil, "give the next critic the `ROLE`, such as security; may be repeated")
}

// contextFiles reads the files of --context.
func (f *agentFlags) contextFiles() ([]text.File, error) {
	files := make([]text.File, len(f.contextPaths))
	for i, path := range f.contextPaths {
		var err error
		if files[i], err = text.ReadFile(path); err != nil {
			return nil, err
		}
	}
	return files, nil
}

// filesOf is the texts of some parsed files, under their names in the review.
func filesOf(docs []*markdown.Doc) []text.File {
	files := make([]text.File, len(docs))
	for i, doc := range docs {
		files[i] = text.File{Name: doc.Name, Text: doc.Text}
	}
	return files
}

// forScreen refuses a mistake in the flags at once. One in the settings waits
// until an agent is asked for, which may be never.
func (f *agentFlags) forScreen(settings config.Config) (agentpanel.Options, error) {
	files, err := f.contextFiles()
	if err == nil && (!f.IsEmpty() || len(f.Roles) > 0) {
		_, err = f.Critics(settings)
	}
	return agentpanel.Options{Selection: f.Selection, Context: files}, err
}
