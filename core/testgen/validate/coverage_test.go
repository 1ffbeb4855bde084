package validate_test

import (
	"fmt"
	"testing"

	"redline/core/doc/markdown"
	"redline/core/doc/text"
	"redline/core/testgen/design"
	"redline/core/testgen/validate"
)

const (
	junk   = "Rejects junk | `parse(\"q\")` | Raises `ValueError` |\n"
	suffix = "Reads a suffix | `parse(\"2k\")` | `2000` |\n"
)

func read(t *testing.T, src string) validate.Checker {
	doc, err := markdown.Parse(src)
	if err != nil {
		t.Fatal(err)
	}
	return validate.Checker{Design: new(design.Read(doc))}
}

func sizes(t *testing.T, rows string) validate.Checker {
	return read(t, "## Function Signatures\n\n```python\ndef parse(text: str) -> int: ...\n```\n\n"+
		"## Test Scenarios\n\n| ID | Scenario | Input | Expected Output |\n|-|-|-|-|\n"+rows)
}

// marked is a real Go test for each scenario of a design.
func marked(checker validate.Checker) text.File {
	file := text.File{Name: "size_test.go", Text: "package size\nimport \"testing\"\n"}
	for i, s := range checker.Design.Scenarios {
		file.Text += fmt.Sprintf("func Test%c(t *testing.T) {\n// %s\n// %s %v\nif F() {\nt.Fail()\n}\n}\n", 'A'+i, s.Mark(), s.Description, s.Steps)
	}
	return file
}

func TestANumberAloneCoversNothing(t *testing.T) {
	checker := sizes(t, "| 010 | "+junk)
	const imports = "import pytest\nfrom sizes import fmt, parse, parse as read\n"
	for code, want := range map[string][]string{
		"def test_010_invoice(): assert fmt(1)":                                                  {"missing-scenario 010"},
		"def test_010_rejects_junk(): assert fmt(1)  # parse":                                    {"missing-scenario 010"},
		"def test_010_invoice(): pass":                                                           {"empty-test test_010_invoice", "missing-scenario 010"},
		"def test_010_rejects_junk(): pass":                                                      {"empty-test test_010_rejects_junk"},
		"def test_010(): assert read('q')":                                                       nil,
		"@pytest.fixture\ndef size(): return parse('q')\ndef test_010(size): assert size":        nil,
		"class TestA:\n def setup_method(s): s.n = parse('q')\n def test_010(s): assert s.n > 1": nil,
	} {
		expect(t, check(t, checker, source(imports+code+"\n")), want...)
	}
	expect(t, check(t, checker, text.File{Name: "a_test.go", Text: "package a\nimport \"testing\"\nfunc Test010Junk(t *testing.T) { if parse() { t.Fail() } }"}))
	expect(t, check(t, checker, text.File{Name: "a.test.ts", Text: "let n; beforeEach(() => { n = parse('q') }); it('010: junk', () => expect(n).toBe(1))"}))
}

func TestATestIsStaleWhenItsScenarioMoves(t *testing.T) {
	file := marked(sizes(t, "| 010 | "+junk+"| 020 | "+suffix))
	for rows, want := range map[string][]string{
		"| 010 | " + junk + "| 020 | " + suffix:                                         nil,
		"| 020 | " + junk + "| 010 | " + suffix:                                         {"stale-test TestA 020", "stale-test TestB 010"},
		"| 010 | " + suffix:                                                             {"stale-test TestA", "stale-test TestB 010"},
		"| 010 | " + junk + "| 020 | Reads a suffix | `parse(\"2k\")` | `2048` |\n":     {"stale-test TestB 020"},
		"| 010 | Is new | `parse(\"\")` | `0` |\n| 020 | " + junk + "| 030 | " + suffix: {"stale-test TestA 020", "stale-test TestB 030", "missing-scenario 010"},
	} {
		expect(t, check(t, sizes(t, rows), file), want...)
	}
}

func TestARewordedScenarioInProseIsFoundAgain(t *testing.T) {
	const story = "## Acceptance Scenarios\n\n1. **Given** an empty basket, **When** the customer pays, **Then** the till shows %s.\n"
	after := read(t, fmt.Sprintf(story, "nothing"))
	expect(t, check(t, after, marked(read(t, fmt.Sprintf(story, "zero")))), "stale-test TestA "+after.Design.Scenarios[0].ID)
}

func TestTheTestsOfAnotherDesignAreLeftAlone(t *testing.T) {
	checker := sizes(t, "| 010 | "+junk)
	other := marked(sizes(t, "| 010 | Sends an invoice | | |\n| 020 | Prints a receipt | | |\n"))
	expect(t, check(t, checker, other, marked(checker)))
}

func TestAWaivedTestIsSkippedSaysWhyAndIsCountedApart(t *testing.T) {
	report := check(t, sizes(t, "| 010 | "+junk), source(`import pytest
def test_010_junk(): pytest.skip("Waived: by hand")
@pytest.mark.skip(reason="Waived: by hand")
def test_marked(): pass
def test_no_reason(): pytest.skip("Waived: ")
def test_not_skipped(): print("Waived: by hand")
`), text.File{Name: "a_test.go", Text: `package a; import "testing"; func TestA(t *testing.T) { t.Skip("Waived: by hand") }`},
		text.File{Name: "a.test.ts", Text: `test.skip("junk. Waived: by hand", () => {})`})
	expect(t, report, "never-runs test_no_reason", "no-check test_not_skipped")
	if result := report.Result(); result.WaivedCount != 4 || result.StubCount != 2 || result.RealCount != 0 || report.Files[0].Tests[0].Waived != "by hand" {
		t.Errorf("%+v", result)
	}
}

func TestAManualScenarioWithoutATestIsAWarning(t *testing.T) {
	checker := read(t, "## Test Scenarios\n\n| ID | Scenario | Type |\n|-|-|-|\n| 010 | Looks right | Manual |\n")
	report := check(t, checker, source(""))
	expect(t, report, "missing-scenario 010")
	if !report.Valid() {
		t.Error("it is an error")
	}
}
