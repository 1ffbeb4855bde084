package main

import (
	"github.com/spf13/cobra"

	"redline/core/finding/diagnostic"
)

// diagnosticFlag adds the --format of a command that checks files.
func (a *app) diagnosticFlag(cmd *cobra.Command) {
	a.formatFlag(cmd, "text", "json", "sarif", "github")
}

// printDiagnostics prints a report in the chosen format, and fails the check if
// it holds errors. asJSON is the report itself, or a value that adds to it.
func (a *app) printDiagnostics(cmd *cobra.Command, report diagnostic.Report, asJSON any) error {
	var err error
	switch a.format {
	case "json":
		err = a.printJSON(asJSON)
	case "sarif":
		err = a.printJSON(report.SARIF(cmd.Root().Version))
	case "github":
		err = a.print(report.GitHub(), "")
	default:
		err = a.print(report.Text(), "")
	}
	if err == nil && !report.IsValid {
		return exitCheckFailed
	}
	return err
}
