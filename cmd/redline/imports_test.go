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

func TestImportsRunFromCmdToTuiToCore(t *testing.T) {
	commandLine := []string{"redline/cmd", "github.com/spf13/"}
	terminal := []string{"redline/tui", "charm.land/", "github.com/charmbracelet/", "github.com/muesli/", "github.com/creack/pty", "golang.org/x/term"}
	for layer, barred := range map[string][]string{"tui": commandLine, "core": slices.Concat(commandLine, terminal)} {
		eachImport(t, layer, func(file, imported string) {
			if slices.ContainsFunc(barred, func(prefix string) bool { return strings.HasPrefix(imported, prefix) }) {
				t.Errorf("%s imports %s, which %s must not know", file, imported, layer)
			}
		})
	}
}

func TestEachFolderOfCoreImportsOnlyThoseBelowIt(t *testing.T) {
	order := []string{"connect", "session", "output", "review", "draft", "testgen", "agent", "verdict", "sys", "finding", "doc"}
	folderOf := func(path string) int { return slices.Index(order, strings.Split(path+"/", "/")[0]) }
	eachImport(t, "core", func(file, imported string) {
		own := folderOf(strings.TrimPrefix(file, "core/"))
		inCore, found := strings.CutPrefix(imported, "redline/core/")
		switch {
		case own < 0:
			t.Errorf("%s lies in a folder that has no place in the order", file)
		case strings.HasSuffix(file, "_test.go"):
		case found && folderOf(inCore) < own:
			t.Errorf("%s imports %s, which is above it", file, imported)
		case order[own] == "review" && (imported == "os" || strings.HasPrefix(inCore, "sys/")):
			t.Errorf("%s imports %s, but a review does no I/O and knows no settings file", file, imported)
		}
	})
}

// eachImport reads the source, not the build, to see every platform's files.
func eachImport(t *testing.T, folder string, visit func(file, imported string)) {
	err := fs.WalkDir(os.DirFS("../.."), folder, func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") || strings.Contains(path, "/testdata/") {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), "../../"+path, nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		for _, spec := range file.Imports {
			visit(path, strings.Trim(spec.Path.Value, `"`))
		}
		return nil
	})
	if err != nil {
		t.Error(err)
	}
}
