package scaffold_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"redline/core/doc/text"
	"redline/core/testgen/design"
	"redline/core/testgen/scaffold"
	"redline/core/testgen/validate"
)

func complete(src, line string) (string, error) {
	span := text.Span{Start: strings.Index(src, "def test_a"), End: len(strings.TrimRight(src, "\r\n"))}
	edits, err := rows().Complete(validate.File{File: text.File{Name: "test_it.py", Text: src}}, validate.Test{Span: span}, line)
	if err != nil {
		return "", err
	}
	return text.Apply(src, edits)
}

func TestATypedLineBecomesTheCheck(t *testing.T) {
	for line, want := range map[string]string{
		`parse_size("2k") == 2000`:                 `assert parse_size("2k") == 2000`,
		`assert not parse_size('')`:                `assert not parse_size("")`,
		`"k" in format_size(2000).lower()`:         `assert "k" in format_size(2000).lower()`,
		`len(read_table("a")) > 1`:                 `assert len(read_table(Path("a"))) > 1`,
		`inspect(b"").state is not None`:           `assert inspect(b"")["state"] is not None`,
		`isinstance(Box(1), Box)`:                  `assert isinstance(Box(1), Box)`,
		`parse_size("2q") raises ValueError`:       "import pytest\nfrom units.size import parse_size\n",
		`parse_size("2q") raises KeyError "q"`:     `assert "q" in str(caught.value)`,
		`parse_size("2k") -> 2000`:                 `assert result == 2000`,
		`format_size(1) contains "B"`:              `assert "B" in result`,
		`format_size(1) is empty`:                  `assert result == ""`,
		`parse_size("2k") ==`:                      "error: it ends too soon",
		`parse_size("2k") == two`:                  "error: two is not a literal",
		`parse_size("2k") looks fine`:              "error: cannot read looks fine",
		`parse_sise("2k") == 1`:                    "error: the design has no signature for parse_sise",
		`parse_size() == 1`:                        "error: parse_size needs a value for text",
		`1 == 1`:                                   "error: the line calls nothing from the design",
		`parse_size("1") == 1; import os`:          "error: cannot read ; import os",
		``:                                         "error: it ends too soon. Type a call",
		strings.Repeat("parse_size(", 1000) + `1)`: "error: the line is longer",
	} {
		got, err := complete("def test_a():\n    pass\n", line)
		if err != nil {
			got = "error: " + err.Error()
		}
		if !strings.Contains(got, want) || strings.Contains(got, "pass") {
			t.Errorf("%.60s\nwant %s in\n%s", line, want, got)
		}
	}
	if _, err := rows().Complete(validate.File{}, validate.Test{Span: text.Span{End: 9}}, `parse_size("1") == 1`); err == nil {
		t.Error("a test outside the text was completed")
	}
}

func TestCompletingKeepsAllButThePlaceholder(t *testing.T) {
	const use, check = "from units.size import parse_size\n", `assert parse_size("1") == 1` + "\n"
	for before, want := range map[string]string{
		"\"\"\"Doc.\"\"\"\n\ndef test_a():\n    \"\"\"One.\n\n    pass\n    \"\"\"\n":       "\"\"\"Doc.\"\"\"\n\n" + use + "\ndef test_a():\n    \"\"\"One.\n\n    pass\n    \"\"\"\n    " + check,
		"import pytest\n\ndef test_a(\n    x,\n):\n    pytest.fail(\n        'no'\n    )\n": "import pytest\n" + use + "\ndef test_a(\n    x,\n):\n    " + check,
		"from units.size import (\n    parse_size,  # ours\n)\ndef test_a(): ...\n":         "from units.size import (\n    parse_size,  # ours\n)\ndef test_a():\n    " + check,
		use + "def test_a(): x = 1\n": use + "def test_a():\n    x = 1\n    " + check,
		use + "class TestA:\n\tdef test_a(self):\n\t\tpytest.skip()\n\t\tx = 1\n": use + "class TestA:\n\tdef test_a(self):\n\t\tx = 1\n\t\t" + check,
	} {
		for _, eol := range []string{"\n", "\r\n"} {
			if got := must(complete(text.WithLineEnd(before, eol), `parse_size("1") == 1`)); got != text.WithLineEnd(want, eol) {
				t.Errorf("got %q, want %q", got, want)
			}
		}
	}
}

func TestTheTestFileStaysInTheProject(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.Symlink(t.TempDir(), "link"); err != nil {
		t.Skip(err)
	}
	for listed, want := range map[string]string{
		"tests/unit/test_a.py": "tests/unit/test_a.py", `tests\test_a.py`: "tests/test_a.py", "README.md": "tests/test_my_plan.py",
		"../test_a.py": "", "tests/../../test_a.py": "", "/test_a.py": "", "~/test_a.py": "", ".git/test_a.py": "", "link/new/test_a.py": "",
	} {
		got, err := scaffold.New(&design.Design{Files: []design.File{{Path: listed}}}, scaffold.Options{Draft: "My plan.md"}).Locate()
		if got != filepath.FromSlash(want) || (err == nil) != (want != "") {
			t.Errorf("%s: got %q, %v", listed, got, err)
		}
	}
	if got := rows().TestFile(); got != filepath.Join("tests", "test_size.py") {
		t.Errorf("got %s", got)
	}
}
