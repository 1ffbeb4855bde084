package main

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"
)

// It reads the source, not the build, to see every platform's files.
func TestImportsRunFromCmdToTuiToCore(t *testing.T) {
	commandLine := []string{"redline/cmd", "github.com/spf13/"}
	terminal := []string{"redline/tui", "charm.land/", "github.com/charmbracelet/", "github.com/muesli/", "github.com/creack/pty", "golang.org/x/term"}
	project := os.DirFS("../..")
	for layer, barred := range map[string][]string{"tui": commandLine, "core": slices.Concat(commandLine, terminal)} {
		err := fs.WalkDir(project, layer, func(path string, _ fs.DirEntry, err error) error {
			if err != nil || !strings.HasSuffix(path, ".go") {
				return err
			}
			file, err := parser.ParseFile(token.NewFileSet(), "../../"+path, nil, parser.ImportsOnly)
			if err != nil {
				return err
			}
			for _, spec := range file.Imports {
				if slices.ContainsFunc(barred, func(prefix string) bool { return strings.HasPrefix(spec.Path.Value[1:], prefix) }) {
					t.Errorf("%s imports %s, which %s must not know", path, spec.Path.Value, layer)
				}
			}
			return nil
		})
		if err != nil {
			t.Error(err)
		}
	}
}
