package main

import (
	"cmp"
	"path/filepath"

	"github.com/spf13/cobra"

	"redline/core/doc/text"
	"redline/core/session"
	"redline/core/session/input"
	"redline/core/session/store"
	"redline/core/sys/config"
)

func (a *app) addWithFlag(cmd *cobra.Command) {
	cmd.Flags().StringArrayVar(&a.with, "with", nil, "add `FILE` to the review; may be repeated")
}

// load reads the arguments DRAFT [VERDICT...], and the files of --with.
func (a *app) load(args []string) (input.Input, error) {
	return input.Load(a.in, append([]string{args[0]}, a.with...), args[1:]...)
}

// settingsFor is the settings that hold for a draft. A piped one has those of the working folder.
func settingsFor(draftPath string) (config.Config, error) {
	if text.IsFolder(draftPath) {
		return config.Load(draftPath)
	}
	return config.Load(filepath.Dir(draftPath))
}

// sessionOptions is where and how the review of a draft, or of its tests, is kept.
func (a *app) sessionOptions(draftPath, python string) (session.Options, error) {
	settings, err := settingsFor(cmp.Or(a.settingsFrom, draftPath))
	if err != nil {
		return session.Options{}, err
	}
	settings.Python = cmp.Or(python, settings.Python)
	stateDir, err := store.Dir(a.stateDir)
	return session.Options{StateDir: stateDir, Config: settings, Piped: draftPath == input.Stdin}, err
}
