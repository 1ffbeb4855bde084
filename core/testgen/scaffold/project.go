package scaffold

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"redline/core/doc/text"
	"redline/core/sys/config"
	"redline/core/testgen/design"
	"redline/core/testgen/target"
	"redline/core/testgen/target/gotest"
	"redline/core/testgen/target/pytest"
	"redline/core/testgen/target/vitest"
)

// languages starts with the one that is used when nothing points to another.
func languages() []target.Language {
	return []target.Language{pytest.Language(), gotest.Language(), vitest.Language()}
}

// Languages names those that tests can be written in.
func Languages() (names []string) {
	for _, language := range languages() {
		names = append(names, language.Name)
	}
	return names
}

// LanguageOf is the name of a test file's language, or "" if its extension is none of theirs.
func LanguageOf(path string) string {
	language, _ := languageFor(design.File{Path: path}.Language())
	return language.Name
}

// languageFor takes a language's own name, or that of a design's language.
func languageFor(name string) (target.Language, bool) {
	for _, language := range languages() {
		if language.Name == name || slices.Contains(language.Covers, name) {
			return language, true
		}
	}
	return target.Language{}, false
}

// chooseTarget takes the language that was asked for, or else the test file's if the design
// has code in it, the design's, the test file's in any case, or the project's.
func (p *Plan) chooseTarget() {
	o := p.options
	p.root = cmp.Or(config.Repository(filepath.Dir(o.Draft)), ".")
	ofFile, _ := languageFor(LanguageOf(o.TestFile))
	names := []string{o.Language, p.Design.Language, ofFile.Name}
	if slices.ContainsFunc(p.Design.Files, func(f design.File) bool { return slices.Contains(ofFile.Covers, f.Language()) }) {
		names = []string{o.Language, ofFile.Name}
	}
	found := false
	for i := 0; i < len(names) && !found; i++ {
		p.language, found = languageFor(names[i])
	}
	if !found {
		p.language = projectLanguage(p.root, filepath.Dir(o.Draft))
	}
	project := target.Project{Root: p.root, Subject: strings.TrimSuffix(filepath.Base(o.Draft), filepath.Ext(o.Draft))}
	if o.TestFile != "" {
		project.TestFile = filepath.ToSlash(relative(p.root, o.TestFile))
	}
	p.target = p.language.New(p.Design, project)
}

// relative is a path as seen from a folder, or the path itself if there is no such form.
func relative(folder, path string) string {
	folder, _ = filepath.Abs(folder) // without a working folder, Rel fails too
	whole, _ := filepath.Abs(path)
	from, err := filepath.Rel(folder, whole)
	if err != nil {
		return path
	}
	return from
}

// projectLanguage goes up from the draft's folder to the top of its project. A draft outside any has none.
func projectLanguage(root, folder string) target.Language {
	for folder = relative(root, folder); filepath.IsLocal(folder); folder = filepath.Dir(folder) {
		for _, language := range languages() {
			if slices.ContainsFunc(language.Markers, func(name string) bool { return text.IsFile(filepath.Join(root, folder, name)) }) {
				return language
			}
		}
		if folder == "." {
			break
		}
	}
	return languages()[0]
}

// TestFile is where the tests go, from the top of the project: the first test
// file that the design lists, or else where the language would have one.
func (p *Plan) TestFile() string { return filepath.FromSlash(p.target.TestFile()) }

// Locate is TestFile on disk. The project is the draft's repository, or else the current
// folder. A path of the design's that would leave it, even through a link, is refused.
func (p *Plan) Locate() (string, error) {
	if p.options.TestFile != "" {
		return p.options.TestFile, nil
	}
	name := p.TestFile()
	outside := fmt.Errorf("the design puts its tests in %s, which is not a place in the project; name the test file yourself", name)
	inGit := slices.Contains(strings.Split(strings.ToLower(filepath.ToSlash(name)), "/"), ".git")
	if !filepath.IsLocal(name) || inGit || strings.HasPrefix(name, "~") || strings.Contains(name, ":") {
		return "", outside
	}
	root, err := os.OpenRoot(p.root)
	if err != nil {
		return "", err
	}
	defer root.Close()
	if _, err := root.Stat(name); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return "", fmt.Errorf("%w (%w)", outside, errors.Unwrap(err))
	}
	located := filepath.Join(p.root, name)
	if short := relative(".", located); filepath.IsLocal(short) {
		return short, nil
	}
	return located, nil
}

// MayWrite refuses a file that tests would damage: one in another language, or one
// with code of its own that its runner does not take for a test file.
func (p *Plan) MayWrite(file text.File) error {
	name := file.Name
	if resolved, err := filepath.EvalSymlinks(name); err == nil {
		name = resolved
	}
	_, isOurs := design.ReadMark(file.Text)
	isBlank := strings.TrimSpace(file.Text) == "" && !p.language.OnlyTestNames
	if LanguageOf(file.Name) != p.language.Name || LanguageOf(name) != p.language.Name || !p.language.IsTest(filepath.ToSlash(name)) && !isBlank && !isOurs {
		return fmt.Errorf("%s is not a test file for %s, and was left alone; name a file such as %s", file.Name, p.target.Runner(), p.language.TestNames)
	}
	return nil
}

// For is the plan for a test file, whose language, package and imports may be other than this one's.
// The functions that edit a file call it themselves.
func (p *Plan) For(path string) *Plan {
	if path == p.TestFile() || filepath.ToSlash(relative(p.root, path)) == p.target.TestFile() {
		return p
	}
	other, found := p.others.Load(path)
	if !found {
		options := Options{Language: cmp.Or(LanguageOf(path), p.language.Name), Draft: p.options.Draft, TestFile: path}
		other, _ = p.others.LoadOrStore(path, New(p.Design, options))
	}
	return other.(*Plan)
}
