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

// Slashed is the path, cleaned and with forward slashes.
func (f File) Slashed() string { return path.Clean(strings.ReplaceAll(f.Path, `\`, "/")) }

// Language is that of the file's extension, or "".
func (f File) Language() string { return LanguageOf(strings.TrimPrefix(path.Ext(f.Path), ".")) }
