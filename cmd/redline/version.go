package main

import "runtime/debug"

// version is set by the Makefile, through -ldflags.
var version string

// buildVersion falls back on what go build or go install recorded.
func buildVersion() string {
	if version != "" {
		return version
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
