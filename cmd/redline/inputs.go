package main

import (
	"cmp"
	"path/filepath"

	"redline/core/session/input"
	"redline/core/session/store"
	"redline/core/studio"
	"redline/core/sys/config"
)

// load reads the arguments DRAFT [VERDICT...].
func (a *app) load(args []string) (input.Input, error) {
	return input.Load(a.in, args[0], args[1:]...)
}

// settingsFor is the settings that hold for a draft. A piped one has those of the working folder.
func settingsFor(draftPath string) (config.Config, error) {
	return config.Load(filepath.Dir(draftPath))
}

// studioOptions is where and how the review of a draft, or of its tests, is kept.
func (a *app) studioOptions(draftPath, python string) (studio.Options, error) {
	settings, err := settingsFor(draftPath)
	if err != nil {
		return studio.Options{}, err
	}
	settings.Python = cmp.Or(python, settings.Python)
	stateDir, err := store.Dir(a.stateDir)
	return studio.Options{StateDir: stateDir, Config: settings, Piped: draftPath == input.Stdin}, err
}
