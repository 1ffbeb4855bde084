package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
)

// formatFlag adds --format; the first of the formats is the default.
func (a *app) formatFlag(cmd *cobra.Command, formats ...string) {
	addChoiceFlag(cmd, &a.format, "format", "print the result as", formats...)
}

// addChoiceFlag adds a flag that takes one of a few words. The first is the
// default, and target stays "" unless the flag is given.
func addChoiceFlag(cmd *cobra.Command, target *string, name, usage string, choices ...string) {
	usage = fmt.Sprintf("%s %s (default %s)", usage, strings.Join(choices, ", "), choices[0])
	cmd.Flags().Func(name, usage, func(value string) error {
		if !slices.Contains(choices, value) {
			return fmt.Errorf("choose from %s", strings.Join(choices, ", "))
		}
		*target = value
		return nil
	})
	// This fails only for a flag that does not exist.
	_ = cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp))
}

func addPythonFlag(cmd *cobra.Command, target *string) {
	cmd.Flags().StringVar(target, "python", "", "use `PROGRAM` as Python (default: the python setting, or python3)")
}

func addSuggestionsFlag(cmd *cobra.Command, target *string) {
	addChoiceFlag(cmd, target, "suggestions", "place suggestions:", "section", "inline")
}

// needs checks the number of arguments, and shows the usage line if it is wrong.
// A negative most means any number.
func needs(least, most int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) < least || most >= 0 && len(args) > most {
			return errUsage(cmd)
		}
		return nil
	}
}

func errUsage(cmd *cobra.Command) error {
	return fmt.Errorf("usage: %s; see %s --help", cmd.UseLine(), cmd.CommandPath())
}
