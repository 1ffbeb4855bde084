package main

import (
	"path/filepath"

	"redline/core/config"
	"redline/core/input"
)

// load reads the arguments DRAFT [VERDICT...].
func (a *app) load(args []string) (input.Input, error) {
	return input.Load(a.in, args[0], args[1:]...)
}

// settingsFor is the settings that hold for a draft. A piped one has those of the working folder.
func settingsFor(draftPath string) (config.Config, error) {
	return config.Load(filepath.Dir(draftPath))
}

// warn prints each warning as a message.
func (a *app) warn(warnings []string) {
	for _, warning := range warnings {
		a.say("warning: %s", warning)
	}
}

// listed keeps a list in JSON from being null.
func listed[T any](items []T) []T {
	if items == nil {
		return []T{}
	}
	return items
}
