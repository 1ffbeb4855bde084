package validate

import (
	"path/filepath"
	"strings"

	"redline/core/doc/text"
	"redline/core/testgen/inspect"
	"redline/core/testgen/inspect/gotest"
	"redline/core/testgen/inspect/jstest"
	"redline/core/testgen/inspect/pytest"
)

// language is what has to be known of one to find and read its tests.
type language struct {
	name       string
	extensions string
	naming     string                 // how a test is written
	collects   func(stem string) bool // whether its runners take a file of this name, without the extension
	inspector  func(Checker) inspect.Inspector
}

// languages starts with the one that a file of any other name is read as.
var languages = []language{
	{
		name: "Python", extensions: ".py", naming: "Start the name of each test function with test.",
		collects:  func(stem string) bool { return strings.HasPrefix(stem, "test_") || strings.HasSuffix(stem, "_test") },
		inspector: func(c Checker) inspect.Inspector { return pytest.Inspector(c.Python) },
	},
	{
		name: "Go", extensions: ".go", naming: "Write each as func TestName(t *testing.T).",
		collects:  func(stem string) bool { return strings.HasSuffix(stem, "_test") && stem[0] != '_' && stem[0] != '.' },
		inspector: func(Checker) inspect.Inspector { return gotest.Inspector() },
	},
	{
		name: "TypeScript", extensions: ".ts .tsx .mts .cts .js .jsx .mjs .cjs", naming: "Write each as a call of test or it.",
		collects:  func(stem string) bool { return text.OneOf(filepath.Ext(stem), ".test .spec") },
		inspector: func(Checker) inspect.Inspector { return jstest.Inspector() },
	},
}

func languageOf(path string) language {
	for _, lang := range languages {
		if text.OneOf(filepath.Ext(path), lang.extensions) {
			return lang
		}
	}
	return languages[0]
}

func isTestFile(name string) bool {
	lang, extension := languageOf(name), filepath.Ext(name)
	return text.OneOf(extension, lang.extensions) && lang.collects(strings.TrimSuffix(name, extension))
}
