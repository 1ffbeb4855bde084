package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// mistypedCommand explains a first argument that is no file, and looks more
// like a command than a path. It is nil for any other.
func mistypedCommand(root *cobra.Command, word string) error {
	if _, err := os.Lstat(word); !errors.Is(err, fs.ErrNotExist) || word == "" || word == "-" || strings.ContainsAny(word, `./\`) {
		return nil
	}
	next := "name a draft, as in redline draft.md, or see redline --help"
	root.SuggestionsMinimumDistance = 2
	if near := root.SuggestionsFor(word); len(near) > 0 {
		next = "did you mean redline " + strings.Join(near, " or redline ") + "?"
	} else if root.Flags().Lookup(word) != nil {
		next = "did you mean redline --" + word + "?"
	}
	return fmt.Errorf("%s is neither a command nor a file; %s", word, next)
}

// mistypedFlag adds what to do to an error in the flags. The fault may lie with
// the command, as in redline aply --write.
func mistypedFlag(cmd *cobra.Command, err error) error {
	if args := cmd.Flags().Args(); !cmd.HasParent() && len(args) > 0 {
		if mistake := mistypedCommand(cmd, args[0]); mistake != nil {
			return mistake
		}
	}
	if unknown, ok := errors.AsType[*pflag.NotExistError](err); ok && unknown.GetSpecifiedShortnames() == "" {
		if near := nearFlags(cmd, unknown.GetSpecifiedName()); len(near) > 0 {
			return fmt.Errorf("%w; did you mean --%s?", err, strings.Join(near, " or --"))
		}
	}
	return fmt.Errorf("%w; see %s --help", err, cmd.CommandPath())
}

// nearFlags borrows cobra's search for a near spelling, which it has only for commands.
func nearFlags(cmd *cobra.Command, typed string) []string {
	names := &cobra.Command{SuggestionsMinimumDistance: min(2, len(typed)/2)}
	cmd.Flags().VisitAll(func(flag *pflag.Flag) {
		if !flag.Hidden {
			names.AddCommand(&cobra.Command{Use: flag.Name, Run: func(*cobra.Command, []string) {}})
		}
	})
	return slices.Sorted(slices.Values(names.SuggestionsFor(typed)))
}
