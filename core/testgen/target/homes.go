package target

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"redline/core/doc/text"
	"redline/core/doc/words"
	"redline/core/testgen/cases"
	"redline/core/testgen/design"
)

// Homes works out where each declaration lives, from the comments and captions
// above it and from the design's table of files.
type Homes struct {
	files   []design.File
	homeOf  func(design.File) string // "" for a file that is not code under test
	byPath  map[string]string        // a home for each way to name its file; "" if two share it
	current string                   // as the latest comment, heading or caption named it
	stated  map[string]string
	clashes map[string]bool // the names that are declared in two homes
}

// NewHomes starts on a design's files.
func NewHomes(d *design.Design, homeOf func(design.File) string) *Homes {
	h := &Homes{files: d.Files, homeOf: homeOf, byPath: map[string]string{}, stated: map[string]string{}, clashes: map[string]bool{}}
	for _, f := range d.Files {
		for _, name := range []string{f.Slashed(), path.Base(f.Slashed())} {
			note(h.byPath, name, homeOf(f))
		}
	}
	return h
}

// note keeps a key's value only while all that are given for it agree.
func note(values map[string]string, key, value string) {
	if other, seen := values[key]; seen && other != value {
		value = ""
	}
	values[key] = value
}

// Enter starts on a snippet.
func (h *Homes) Enter(snippet design.Snippet) {
	if snippet.OpensSection {
		h.current = ""
	}
	for _, caption := range snippet.Captions {
		h.Follow(caption)
	}
}

var (
	filePath = text.Pattern(`[\w./\\@-]+\.(py|go|[cm]?[jt]sx?)\b`)
	// codeName matches a name that cannot be taken for a plain word.
	codeName = text.Pattern("`\\w+`|\\w+\\(|\\w*_\\w+|[A-Za-z][a-z]+[A-Z]\\w*")
	anyName  = text.Pattern(`\w+`)
)

// Follow notes the file that a comment or caption names, if it is little more than that name.
func (h *Homes) Follow(caption string) {
	if len(caption) > cases.MaxMembers || !strings.Contains(caption, ".") {
		return
	}
	paths := filePath().FindAllStringIndex(caption, 2)
	if len(paths) != 1 || len(words.SplitNames(caption[:paths[0][0]])) > 5 {
		return
	}
	file := design.File{Path: caption[paths[0][0]:paths[0][1]]}
	if strings.HasSuffix(file.Path, ".js") && file.Path != strings.ToLower(file.Path) && !strings.Contains(file.Path, "/") {
		return // Node.js is no file
	}
	home, listed := h.byPath[file.Slashed()]
	if !listed {
		home = h.byPath[path.Base(file.Slashed())]
	}
	if !listed && home == "" && (strings.Contains(file.Slashed(), "/") || len(h.files) == 0) {
		home = h.homeOf(file)
	}
	h.current = home
}

// Current is the home that the latest comment or caption named, or "".
func (h *Homes) Current() string { return h.current }

// Declare notes a name that is declared at this point.
func (h *Homes) Declare(name string) {
	other := h.stated[name]
	h.clashes[name] = h.clashes[name] || other != "" && h.current != "" && other != h.current
	h.stated[name] = cmp.Or(h.current, other)
}

// isIndex reports whether a file only gathers others, and so is seldom what a design is about.
func isIndex(f design.File) bool {
	name, _, _ := strings.Cut(path.Base(f.Slashed()), ".")
	return name == "__init__" || name == "index"
}

// Settle gives an API its modules and homes. What no comment placed is in the only module, or the
// only one whose row mentions it; or else, as a guess, where its users are or its name suggests.
func (h *Homes) Settle(api *cases.API) {
	api.Modules, api.Homes = h.modules(), map[string]cases.Home{}
	var only string
	if len(api.Modules) == 1 {
		only = api.Modules[0]
	}
	mentions, users := h.mentions(), map[string]string{}
	settle := func(name string, guess func() string) string {
		home := cases.Home{Path: cmp.Or(h.stated[name], only, mentions[name])}
		if home.Path == "" {
			home = cases.Home{Path: guess(), Guessed: true}
		}
		if !h.clashes[name] {
			api.Homes[name] = home
		}
		return home.Path
	}
	for _, f := range api.Functions {
		home := settle(f.Name, func() string { return h.likely(f.Name) })
		for _, name := range anyName().FindAllString(f.Signature, cases.MaxMembers) {
			users[name] = cmp.Or(users[name], home)
		}
	}
	for _, class := range slices.Backward(api.Classes) { // a type comes before those that use it
		home := settle(class.Name, func() string { return cmp.Or(users[class.Name], h.likely(class.Name)) })
		for _, field := range class.Fields {
			for _, name := range []string{field.Type.Name, field.Type.Arg(0).Name, field.Type.Arg(1).Name} {
				users[name] = cmp.Or(users[name], home)
			}
		}
	}
	for name := range api.Aliases {
		settle(name, func() string { return "" })
	}
	for _, c := range api.Constants {
		settle(c.Name, func() string { return "" })
	}
	if len(api.Functions) == 0 {
		api.Only = only
	}
	addModules(api)
}

// addModules adds the homes that only a comment names, and lets the parts of each stand before a name.
func addModules(api *cases.API) {
	listed := map[string]bool{"": true}
	for _, module := range api.Modules {
		listed[module] = true
	}
	var more []string
	for _, home := range api.Homes {
		if !listed[home.Path] {
			more, listed[home.Path] = append(more, home.Path), true
		}
	}
	slices.Sort(more)
	api.Modules, api.Qualifiers = append(api.Modules, more...), map[string]bool{}
	for _, module := range api.Modules {
		for _, part := range strings.FieldsFunc(module, func(r rune) bool { return r == '.' || r == '/' }) {
			api.Qualifiers[part] = true
		}
	}
}

func (h *Homes) modules() []string {
	var plain, indexes []string
	seen := map[string]bool{"": true}
	for _, f := range h.files {
		home := h.homeOf(f)
		switch {
		case seen[home]:
		case isIndex(f):
			indexes = append(indexes, home)
		default:
			plain = append(plain, home)
		}
		seen[home] = true
	}
	if len(plain) == 0 {
		return indexes
	}
	return plain
}

func (h *Homes) mentions() map[string]string {
	mentions := map[string]string{}
	for _, f := range h.files {
		if home := h.homeOf(f); home != "" && !isIndex(f) {
			for _, name := range codeName().FindAllString(f.Description, -1) {
				note(mentions, strings.Trim(name, "`("), home)
			}
		}
	}
	return mentions
}

// likely is the only home whose file's name is part of the given one, or whose
// description has every word of it, or the only one of which both are true.
func (h *Homes) likely(name string) string {
	if len(h.files) > cases.MaxMembers || len(h.stated) > 10*cases.MaxMembers {
		return ""
	}
	own := design.Stems(name)
	var named, described []string
	for _, f := range h.files {
		home := h.homeOf(f)
		if home == "" || isIndex(f) {
			continue
		}
		base := design.Stems(strings.TrimSuffix(path.Base(f.Slashed()), path.Ext(f.Path)))
		if subset(base, own) {
			named = append(named, home)
		}
		if subset(own, append(design.Stems(text.Head(f.Description, cases.MaxMembers)), base...)) {
			described = append(described, home)
		}
	}
	both := slices.DeleteFunc(slices.Clone(named), func(home string) bool { return !slices.Contains(described, home) })
	for _, found := range [][]string{slices.Compact(both), slices.Compact(slices.Concat(named, described))} {
		if len(found) == 1 {
			return found[0]
		}
	}
	return ""
}

func subset(few, many []string) bool {
	return len(few) > 0 && !slices.ContainsFunc(few, func(s string) bool { return !slices.Contains(many, s) })
}
