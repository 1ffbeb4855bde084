package design

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"redline/core/doc/text"
)

// Change is what a design does to a file.
type Change string

// The changes. A row that says anything else, such as "Add/Modify", has none.
const (
	Add    Change = "Add"
	Modify Change = "Modify"
	Delete Change = "Delete"
)

// File is a row of the table of changed files.
type File struct {
	Path        string // as written, without markup
	Change      Change
	Directory   bool // "Add (Directory)", or a path that ends in a slash
	Description string
	Span        text.Span // of the path
	Row         text.Span
}

func (t table) files() []File {
	if !t.under.says("file", "change") || t.under.says("validation", "traceab") {
		return nil
	}
	t.names = slices.Clone(t.names)
	file, change := t.take("file", "path", "module"), t.take("change", "action", "type", "operation", "status")
	if file < 0 || change < 0 && !t.under.says("files changed", "changed files") {
		return nil
	}
	description := t.take("desc", "purpose", "note", "summary")
	var files []File
	for _, l := range t.lines() {
		name := pathIn(l.cell(file))
		if name == "" {
			continue
		}
		kind := strings.ToLower(l.cell(change))
		start := l.cells[file].Start + max(0, strings.Index(l.cells[file].Of(t.doc.Text), name))
		files = append(files, File{
			Path: name, Change: changeIn(kind), Description: l.cell(description), Row: l.Span,
			Directory: strings.HasSuffix(name, "/") || containsAny(kind, "(dir", "directory", "folder"),
			Span:      t.place(text.Span{Start: start, End: start + len(name)}),
		})
	}
	return files
}

// pathIn is a cell's first code span, or else its first word if that can be a path.
func pathIn(cell string) string {
	if parts := strings.SplitN(cell, "`", 3); len(parts) == 3 {
		return strings.TrimSpace(parts[1])
	}
	first, rest, _ := strings.Cut(bare(cell), " ")
	first, _, _ = strings.Cut(strings.TrimPrefix(first, "["), "](")
	if strings.Trim(first, "-—–.") == "" || strings.EqualFold(first, "n/a") || strings.EqualFold(first, "none") ||
		rest != "" && !strings.ContainsAny(first, "./") {
		return ""
	}
	return bare(first)
}

func changeIn(cell string) Change {
	cell, _, _ = strings.Cut(cell, "(")
	var found Change
	for _, word := range strings.FieldsFunc(cell, func(r rune) bool { return r < 'a' || r > 'z' }) {
		var change Change
		switch word {
		case "add", "added", "new", "create", "created":
			change = Add
		case "modify", "modified", "update", "updated", "edit", "change", "changed":
			change = Modify
		case "delete", "deleted", "remove", "removed":
			change = Delete
		}
		// A longer cell describes the change: "Add a flag" modifies its file.
		if change == "" && word != "file" && word != "directory" || change != "" && found != "" && change != found {
			return ""
		}
		found = cmp.Or(found, change)
	}
	return found
}

func hasChangeTypes(files []File) bool {
	return slices.ContainsFunc(files, func(f File) bool { return f.Change != "" })
}

func (f File) slashed() string { return path.Clean(strings.ReplaceAll(f.Path, `\`, "/")) }

// IsTest reports whether pytest would collect the file.
func (f File) IsTest() bool {
	name := path.Base(f.slashed())
	return strings.HasPrefix(name, "test_") && strings.HasSuffix(name, ".py") || strings.HasSuffix(name, "_test.py")
}

// Module is the dotted name that imports the file, or "" if it is not Python
// code under test. A part of it may hold a hyphen, as a script's name often does.
func (f File) Module() string {
	name, python := strings.CutSuffix(f.slashed(), ".py")
	parts := strings.Split(strings.TrimSuffix(name, "/__init__"), "/")
	if !python || f.Change == Delete || f.IsTest() || parts[0] == "tests" || parts[0] == "test" || path.Base(name) == "conftest" {
		return ""
	}
	// Imports start below a source root, and below any folder that no import can name.
	for i, part := range slices.Backward(parts) {
		if part == "src" || !importable().MatchString(part) {
			return strings.Join(parts[i+1:], ".")
		}
	}
	return strings.Join(parts, ".")
}

var importable = text.Pattern(`^[\w-]+$`)

// modules lists packages only if there is nothing else: an __init__.py
// is seldom what a design is about.
func modules(files []File) []string {
	var plain, packages []string
	seen := map[string]bool{"": true}
	for _, f := range files {
		switch name := f.Module(); {
		case seen[name]:
		case strings.HasSuffix(f.Path, "__init__.py"):
			packages, seen[name] = append(packages, name), true
		default:
			plain, seen[name] = append(plain, name), true
		}
	}
	if len(plain) == 0 {
		return packages
	}
	return plain
}

// Language is that of the file's extension, or "".
func (f File) Language() string { return LanguageOf(strings.TrimPrefix(path.Ext(f.Path), ".")) }
