package main

import (
	"errors"

	"github.com/spf13/cobra"

	"redline/core/connect/mcp"
)

func newMCP(a *app) *cobra.Command {
	var project string
	cmd := &cobra.Command{
		Use:   "mcp",
		Short: "Let any agent ask for a review, through the Model Context Protocol",
		Long: `Mcp is run by a coding agent as a server on standard input and output. Its tools
open a review of files or text, add findings and replies to it, and wait for your
decision. No tool decides, writes a draft, or opens a file outside the project.`,
		Example: `  redline mcp
  redline mcp --project ~/src/shop`,
		Args: needs(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			if isTerminal(a.in) {
				return errors.New("an agent runs this command; register it with redline setup, or see redline help connect")
			}
			self, err := a.program()
			if err != nil {
				return err
			}
			ctx, stop := untilSignalled(cmd)
			defer stop()
			return mcp.Serve(ctx, mcp.Options{Program: self, Project: project, Version: buildVersion()}, a.in, a.out)
		},
	}
	cmd.Flags().StringVar(&project, "project", "", "open only files within `DIR` (default: the working folder)")
	return cmd
}
