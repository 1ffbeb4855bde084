package python

import (
	"errors"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"redline/core/doc/text"
	"redline/core/sys/process"
	"redline/core/testgen/python/pythontest"
)

func parse(t *testing.T, sources ...string) []Tree {
	t.Helper()
	files, trees := make([]text.File, len(sources)), make([]Tree, len(sources))
	for i, src := range sources {
		files[i].Text = src
	}
	if err := Parse(t.Context(), pythontest.Find(t), files, func(i int, tree Tree) { trees[i] = tree }); err != nil {
		t.Fatal(err)
	}
	return trees
}

func TestSpansCountTheBytesOfTheFile(t *testing.T) {
	sources := []string{
		"f('é😀', a.b)", "x = 1\r\nf('é',\r\n  a.b)\r\n", "x = 1\rf(a.b)\r", "\x0c\nf('\u2028', a.b)",
		"# coding: latin-1\nf('\xe9\xe9', a.b)\n", "# -*- coding: utf-8 -*-\nf('é', a.b)\n", "f('\\0\\ud800', '', a.b)",
	}
	for i, tree := range parse(t, sources...) {
		var got []string
		tree.Root.Walk(func(n *Node) bool {
			if n.Is("Attribute") {
				got = append(got, n.Dotted(), n.Span.Of(sources[i]))
			}
			return true
		})
		if !slices.Equal(got, []string{"a.b", "a.b"}) {
			t.Errorf("%q: got %q %s", sources[i], got, tree.Problem)
		}
	}
}

func TestNodes(t *testing.T) {
	def := parse(t, "def f(a, b):\n    'Two\\nlines'\n    return g().h, 16\n")[0].Root.Child("body")
	parts := def.All("body")[1].Child("value").All("elts")
	got := []string{def.Text, def.Docstring(), def.Child("args").All("args")[1].Text, parts[0].Dotted(), parts[1].Text, def.Child("returns").Docstring()}
	if !slices.Equal(got, []string{"f", "Two\nlines", "b", "", "0x10", ""}) {
		t.Errorf("%q", got)
	}
}

func TestSyntaxErrorsSpareTheRestOfTheBatch(t *testing.T) {
	sources := []string{"x = 1\nif x:\ny = 2\n", "x = 1\nreturn x\n", "x = '\xff'\n", "# coding: nope\n", "x = " + strings.Repeat("-", 100_000) + "1", ""}
	trees := parse(t, sources...)
	for i, line := range []string{"y = 2", "return x", "x = '\xff'", "# coding: nope", sources[4]} {
		if tree := trees[i]; tree.Root != nil || tree.Problem == "" || tree.Place.Of(sources[i]) != line {
			t.Errorf("source %d: %+v", i, tree)
		}
	}
	if !trees[5].Root.Is("Module") {
		t.Errorf("the empty file: %+v", trees[5])
	}
}

func TestAProgramThatIsNotPython(t *testing.T) {
	files := []text.File{{Text: "x"}}
	if err := Parse(t.Context(), "no-such-python", files, nil); !errors.Is(err, process.ErrNotFound) || !strings.Contains(err.Error(), "--python") {
		t.Error(err)
	}
	if program, err := exec.LookPath("true"); err == nil {
		if err := Parse(t.Context(), program, files, nil); !errors.Is(err, errNotPython) {
			t.Error(err)
		}
	}
	if got := LastWords("Traceback\r\nKeyError: 1\r\n"); got != " (KeyError: 1)" {
		t.Error(got)
	}
}

func FuzzDecode(f *testing.F) {
	for _, seed := range []string{"", "0  Module   \x001 body Pass 0 99 \x00", "0  Error 7  bad\x00", "0  Module   \x005 a B -1 1 \x00"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, records string) {
		tree, _ := decode(records, "pass")
		tree.Root.Walk(func(n *Node) bool {
			if !(text.Span{End: len("pass")}).Contains(n.Span) {
				t.Errorf("%v is outside the source", n.Span)
			}
			return true
		})
	})
}
