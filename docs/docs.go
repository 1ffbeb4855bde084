// Package docs holds the pages of the manual, so that the program can show them.
package docs

import "embed"

// Pages is every page, as NAME.md.
//
//go:embed *.md
var Pages embed.FS
