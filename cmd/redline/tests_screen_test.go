//go:build unix

package main

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	"redline/core/testgen/inspect/jstest/nodetest"
)

const sizesDesign = `# Sizes

## 2.1 Files Changed

| File | Change Type | Description |
|---|---|---|
| ` + "`sizes.py`" + ` | Add | Reads and prints sizes |

## 2.4 Function Signatures

` + "```python" + `
def parse_size(text: str) -> int: ...
def format_size(count: int) -> str: ...
` + "```" + `

## 10.1 Test Scenarios

| ID | Scenario | Type | Input | Expected Output | Pass Criteria |
|---|---|---|---|---|---|
| 010 | Plain bytes | Auto | ` + "`parse_size(\"12\")`" + ` | 12 | |
| 020 | A unit that nobody knows | Auto | Some odd suffix | It is turned down | Politely |
| 030 | Formatting thousands | Auto | A round figure | Reads well | |
`

const sizesModule = `def parse_size(text):
    return int(text.replace("k", "000"))


def format_size(count):
    return f"{count // 1000}k"
`

const (
	sizesTests = "tests/test_sizes.py"
	plainBytes = "def test_010_plain():\n    assert parse_size('12') == 12\n"
	allThree   = "from sizes import parse_size\n\n\ndef test_010_020_030():\n    assert parse_size('12') == 12, 'bytes, units, thousands'\n"
)

func sizesDesk(t *testing.T) *desk {
	t.Parallel()
	return newDesk(t).Write("design.md", sizesDesign)
}

func (d *desk) Lacks(name string) *desk {
	d.t.Helper()
	if _, err := os.Stat(d.Path(name)); err == nil {
		d.t.Fatalf("%s exists", name)
	}
	return d
}

// passesPytest runs the desk's tests for real, against a working module.
func passesPytest(t *testing.T, d *desk, summary string) {
	t.Helper()
	for _, python := range []string{"python3", "/usr/bin/python3"} {
		if exec.Command(python, "-c", "import pytest").Run() != nil {
			continue
		}
		cmd := exec.Command(python, "-m", "pytest", "-q")
		cmd.Dir = d.Write("sizes.py", sizesModule).Dir
		if output, err := cmd.CombinedOutput(); err != nil || !strings.Contains(string(output), summary) {
			t.Fatalf("pytest did not say %q: %v\n%s", summary, err, output)
		}
		return
	}
	if os.Getenv("CI") != "" {
		t.Fatal("pytest is not installed")
	}
	t.Skip("pytest is not installed, so the written file was not run")
}

func TestProseRowsBecomeAFileThatPytestPasses(t *testing.T) {
	desk := sizesDesk(t)
	term := desk.Start("tests", "design.md").
		Sees("test_sizes.py*", "1 real  2 unwritten  attempt 1", "1 of 2", "020: A unit that nobody knows", "Passes if: Politely").
		NoLongerSees("approve", "send back").
		Press("]").Sees("2 of 2", "Expected: Reads well").
		Press("[", "enter").Sees("Complete 020", "Input: Some odd suffix", "parse_size(text: str) -> int").
		Type("it fails").Press("enter").Sees("is not a literal", "it fails").
		Press("ctrl+u").Type("pa").Press("tab").Type(`"2q") raises ValueError`).Sees("✓ with pytest.raises(ValueError)").
		Press("enter").Sees("2 real  1 unwritten", "030: Formatting thousands").
		Press("a", "tab").Type(`2000) == "2k"`).Press("enter").Sees("3 real  0 unwritten", "Every test here is real").
		Press("w").Sees("This creates tests/test_sizes.py.", "import format_size")
	desk.Lacks("tests")
	term.Press("enter").Sees("Wrote test_sizes.py.").Press("q").Exits(0)
	passesPytest(t, desk, "3 passed")
}

func TestACompletedTestSurvivesAQuitAndIsOneUndo(t *testing.T) {
	desk := sizesDesk(t)
	desk.Start("tests", "design.md").Sees("2 unwritten").
		Press("m").Type(`parse_size("q") raises ValueError`).Press("enter").Sees("1 unwritten").
		Press("q").Sees("not written to test_sizes.py").Press("q").Exits(1)
	desk.Lacks("tests").Start("tests", "design.md").Sees("Resumed", "2 real  1 unwritten").
		Press("u").Sees("1 real  2 unwritten", "020: A unit").
		Press("U").Sees("2 real").
		Press("q", "w").Sees("It is not valid yet: it has 1 unwritten test.").Press("enter").Exits(1)
	desk.Holds(sizesTests, "pytest.raises(ValueError)", "Unwritten")
}

func TestRepairsAreTrackChangesAndErrorsCannotBeWavedThrough(t *testing.T) {
	original := "# Mine\r\n\r\n\r\n" + strings.ReplaceAll(plainBytes, "\n", "\r\n")
	desk := sizesDesk(t).Write(sizesTests, original)
	desk.Env = []string{"NO_COLOR=1"}
	desk.Start("tests", "design.md").Sees("Missing import", "{+from sizes import parse_size", "2 unwritten  1 error").
		Press("w").Sees("There is nothing to write").
		Press("d").Sees("stays until the check no longer finds it").
		Press("A").Sees("That key is for a draft").
		Press("r").Sees("stays until the check no longer finds it").
		Press("a").Sees("Missing test for 020", "{+def test_020").NoLongerSees("1 error").
		Press("u").Sees("Missing import").
		Press("*").Sees("Unwritten test", "1 of 2").NoLongerSees("1 error").
		Press("q", "w", "enter").Exits(1)
	desk.Holds(sizesTests, "# Mine\r\n", "import parse_size\r\n", "def test_010_plain():\r\n", "def test_030_formatting_thousands() -> None:\r\n")
}

func TestTheEditorOpensAtTheErrorAndItsChangeIsValidated(t *testing.T) {
	desk := sizesDesk(t).Write(sizesTests, allThree+"\ndef broken(:\n").Write("fixed.py", allThree).
		Write("vi", "#!/bin/sh\necho \"$1\" >line\ncp fixed.py \"$2\"\n")
	desk.Env = []string{"EDITOR=" + desk.Path("vi")}
	desk.Start("tests", "design.md").Sees("Syntax error, line 7").
		Press("a").Sees("One line cannot mend this").
		Press("e").Sees("1 real  0 unwritten", "Every test here is real").
		Press("q", "w", "enter").Exits(0)
	desk.Holds("line", "+7")
}

func TestNextGoesOnThroughAFolder(t *testing.T) {
	desk := sizesDesk(t).Write("tests/test_a.py", allThree).
		Write("tests/test_b.py", "def test_first():\n    assert True\n").
		Write("tests/test_c.py", "def test_second():\n    pass\n")
	desk.Start("tests", "design.md", "tests").Sees("test_b.py", "Invalid test", "file 2 of 3").
		Press("]").Sees("test_c.py", "Empty test").
		Press("enter").Type(`parse_size("1") == 1`).Press("enter").Sees("2 real", "] goes on").
		Press("]").Sees("test_b.py").
		Press("enter").Type(`parse_size("2") == 2`).Press("enter").Sees("3 real  0 unwritten").
		Press("o").Type("010").Press("enter").Sees("test_a.py", "file 1 of 3").
		Press("q").Sees("not written to test_b.py").Press("w", "enter").
		Sees("not written to test_c.py").Press("w", "enter").Exits(0)
	passesPytest(t, desk, "3 passed")
}

func TestChangesOnDiskToTheDesignAndTheTestsAreNoticed(t *testing.T) {
	desk := sizesDesk(t).Write(sizesTests, allThree)
	term := desk.Start("tests", "design.md").Sees("1 real  0 unwritten")
	desk.Write("design.md", sizesDesign+"| 040 | Nothing | Auto | `parse_size(\"0\")` | 0 | |\n")
	term.Sees("design.md has changed", "Missing test", "040: Nothing")
	desk.Write(sizesTests, allThree+"\n\ndef test_040():\n    assert parse_size('0') == 0\n")
	term.Sees("changed on disk", "2 real  0 unwritten").Press("q").Exits(0)
}

func TestTestsSaysWhyItCannotRun(t *testing.T) {
	desk := sizesDesk(t).Write("prose.md", settledDraft)
	desk.Start("tests", "prose.md").Exits(2).Sees("the design has no scenarios")
	desk.Start("tests", "design.md", "--python", "no-such-python").Exits(2).Sees("reading tests takes Python")
	desk.Start("tests", "design.md", "nowhere").Exits(2).Sees("nowhere")
}

func TestTheTabStartsPythonOnlyWhenShownAndStaysLive(t *testing.T) {
	desk := sizesDesk(t).Write("slow", "#!/bin/sh\ntouch started\nuntil [ -e go ]; do sleep 0.02; done\nexec python3 \"$@\"\n")
	desk.Width = 120
	term := desk.Start("design.md", "--python", desk.Path("slow")).Sees("Sizes").Press("tab", "tab").Sees("As opened")
	desk.Lacks("started")
	term.Press("tab").Sees("Reading the tests").Press("a").Sees("There are no tests here").Press("?").Sees("Keys").Press("esc")
	desk.Write("go", "")
	term.Sees("test_sizes.py*", "1 real  2 unwritten", "def test_020").Press("q").Exits(12)
	desk.Lacks("tests")
}

func TestTheTabFollowsThePreviewAndWritesOnlyTheTests(t *testing.T) {
	marked := strings.Replace(sizesDesign, "A round figure | Reads well", "{~~A round figure | Reads well~>`format_size(2000)` | `\"2k\"`~~}", 1)
	desk := sizesDesk(t).Write("design.md", marked)
	desk.Start("design.md").Sees("approve").
		Press("shift+tab").Sees("1 real  2 unwritten").
		Press("tab", "*", "shift+tab").Sees("design.md has changed", "2 real  1 unwritten").
		Press("enter").Type(`parse_size("q") raises ValueError`).Press("enter").Sees("3 real").
		Press("S").Sees("Your changes to test_sizes.py are not written").Press("esc").
		Press("q").Sees("not written to design.md").Press("q").
		Sees("not written to test_sizes.py").Press("w", "enter").Exits(12)
	desk.Holds("design.md", marked).Holds(sizesTests, `format_size(2000)`)
}

func TestTheTabSaysWhyThereAreNoTests(t *testing.T) {
	desk := sizesDesk(t).Write("prose.md", settledDraft).Write("rust.md", strings.NewReplacer(".py", ".rs", "python", "rust").Replace(sizesDesign))
	for words, args := range map[string][]string{
		"The design has no scenarios": {"prose.md"},
		"The design is for Rust":      {"rust.md"},
		"Reading tests takes Python":  {"design.md", "--python", "no-such-python"},
	} {
		desk.Start(args...).Sees("approve").Press("shift+tab").Sees(words).Press("q").Exits(12)
	}
}

// scriptedAgent gives its replies in turn, and keeps each prompt.
func scriptedAgent(d *desk, replies ...string) []string {
	script := "#!/bin/sh\ncd '" + d.Dir + "'\necho >>calls\nn=$(($(wc -l <calls)))\ncat >prompt$n\ncase $n in\n"
	for i, reply := range replies {
		script += string(rune('1'+i)) + ") " + reply + "\n;;\n"
	}
	return []string{"--agent-command", d.Write("writer", script+"esac\n").Path("writer")}
}

func replacingPass(with string) string {
	return `echo '{"type": "result", "total_cost_usd": 0.25, "result": "{\"message\": \"Done.\", \"edits\": [{\"find\": \"pass\", \"replace\": \"` + with + `\"}]}"}'`
}

const oneEmpty = allThree + "\n\ndef test_more():\n    pass\n"

func TestAnAgentsTestsAreValidatedProposedAndPaidForByTheReview(t *testing.T) {
	desk := sizesDesk(t).Write(sizesTests, oneEmpty)
	agent := scriptedAgent(desk, replacingPass("assert True"), replacingPass("assert parse_size(str(7)) == 7"))
	term := desk.Start(append(agent, "design.md", "--result", "result.json")...).Sees("approve").
		Press("shift+tab").Sees("Empty test").
		Press("f").Sees("Have writer write the tests", "test_sizes.py, design.md")
	desk.Lacks("calls")
	term.Type("Be brief").Press("enter").Sees("Agent's edit", "test_sizes.py is valid", "dropped: test_more", "1 real  1 unwritten").
		Press("w").Sees("There is nothing to write").
		Press("a").Sees("2 real  0 unwritten").
		Press("w", "enter").Sees("Wrote").
		Press("A").Sees("Approve design.md?").Press("enter").Exits(0)
	desk.Holds("prompt1", "Be brief", "A unit that nobody knows").Holds("prompt2", "Your edits were dropped").
		Holds(sizesTests, "parse_size(str(7))").Holds("result.json", `"agent_turn_count": 2`, "0.5")
}

func TestAnAgentThatWritesStubsChangesNothingInThreeTries(t *testing.T) {
	desk := sizesDesk(t).Write(sizesTests, oneEmpty)
	agent := scriptedAgent(desk, replacingPass("assert True"), replacingPass("assert 1"), replacingPass("..."))
	desk.Start(append(agent, "tests", "design.md")...).Sees("attempt 1").
		Press("f", "enter").Sees("No valid test came from writer", "attempt 4", "Dropped: 3 answers from writer").
		Sees("1. test_more:", "3. test_more:", "It last said: Done.", "Next: complete test_more with one line").
		Press("enter").Sees("Complete test_more").
		Press("esc", "q").Exits(1)
	desk.Lacks("prompt4").Holds(sizesTests, oneEmpty)
}

func TestAnAgentCanBeCancelledAndStopsAtTheBudget(t *testing.T) {
	desk := sizesDesk(t).Write(sizesTests, oneEmpty).Write(".config/redline/config.toml", "[agent]\nbudget_usd = 0.2\n")
	agent := scriptedAgent(desk, "echo >"+desk.Path("hung")+"; sleep 600", replacingPass("assert True"))
	term := desk.Start(append([]string{"tests", "design.md"}, agent...)...).Sees("Empty test").
		Press("f", "enter").Sees("Waiting for writer to write tests, try 1 of 3").
		Until("saw the agent start", func(string) bool { _, err := os.Stat(desk.Path("hung")); return err == nil }).
		Press("esc").Sees("Cancelled. Nothing was changed.")
	term.Press("f", "enter").Sees("The budget of $0.20 is spent", "Dropped: 1 answer").Press("esc", "q").Exits(1)
	desk.Lacks("prompt3")
}

// halfDesign is a design in which only the first requirement has a real test.
func halfDesign(file, language, signature, name string) string {
	return strings.NewReplacer("´", "`", "FILE", file, "LANGUAGE", language, "SIGNATURE", signature, "NAME", name).Replace(`# Halves

## Files Changed

| File | Change Type |
|---|---|
| ´FILE´ | Add |

## Function Signatures

´´´LANGUAGE
SIGNATURE
´´´

## Requirements

1. **R1:** Even numbers are halved
2. **R2:** Large numbers are too
3. **R3:** It is quick
4. **R4:** It is documented

## Test Scenarios

| ID | Scenario | Input | Expected Output |
|---|---|---|---|
| 010 | Two (R1) | ´NAME(2)´ | 1 |
| 020 | Many (R2) | ´NAME(800)´ | Rather fewer |
| 030 | Speed (R3) | A busy machine | No waiting about |
`)
}

func TestCompletingAndWaivingOnScreenInEachLanguage(t *testing.T) {
	for _, c := range []struct{ language, file, signature, name, tests, fails, skip string }{
		{"python", "half.py", "def half(n: int) -> int: ...", "half", "tests/test_half.py", "raises ERROR", "pytest.skip("},
		{"go", "half/half.go", "func Half(n int) (int, error)", "Half", "half/half_test.go", "fails with ERROR", "t.Skip("},
		{"typescript", "half.ts", "export function half(n: number): number;", "half", "half.test.ts", "throws ERROR", "test.skip("},
	} {
		t.Run(c.language, func(t *testing.T) {
			t.Parallel()
			if c.language == "typescript" {
				nodetest.Need(t)
			}
			desk := newDesk(t).Write("design.md", halfDesign(c.file, c.language, c.signature, c.name))
			desk.Start("tests", "design.md").Sees("1 real  2 unwritten", "No real test: R2, R3, R4").
				Press("enter").Sees("Complete 020", c.fails).
				Press("enter").Sees("Say what the call gives").
				Press("tab").Type("400").Sees(c.name+"(800) == 400").
				Press("enter").Sees("2 real  1 unwritten", "No real test: R3, R4", "r waive").
				Press("r").Sees("Waive 030: Speed").
				Press("enter").Sees("Give a reason").
				Type("measured in CI").Press("enter").Sees("0 unwritten  1 waived", "real or waived", "No real test: R3, R4").
				Press("u").Sees("2 real  1 unwritten").NoLongerSees("1 waived").
				Press("U").Sees("1 waived").
				Press("q", "w", "enter").Exits(0)
			desk.Holds(c.tests, c.name+"(800)", "400", c.skip, "Waived: measured in CI")
			desk.Start("log", c.tests).Exits(0).Sees("waived scenario")
		})
	}
}

func TestARequirementLeadsToWhatIsLeftToDoForIt(t *testing.T) {
	t.Parallel()
	desk := newDesk(t).Write("design.md", halfDesign("half.py", "python", "def half(n: int) -> int: ...", "half"))
	desk.Width = 120
	desk.Start("design.md").Sees("Halves").Press("shift+tab").Sees("No real test: R2, R3, R4").
		Press("o").Sees("R2: Large numbers are too", "no real test").
		Type("R4").Press("enter").Sees("No scenario cites R4").
		Press("o").Type("quick").Press("enter", "r").Sees("Waive 030").
		Type("by hand").Press("enter").Sees("1 waived").
		Press("o").Type("quick").Press("enter").Sees("Every scenario for R3 is waived")
}

func TestASpecWithoutSignaturesOffersNoLineToType(t *testing.T) {
	t.Parallel()
	desk := newDesk(t).Write("go.mod", "module example.com/shop\n").
		Write("spec.md", "# Shop\n\n### User Story 1 - Paying\n\n1. **Given** a full basket, **When** I pay, **Then** I get a receipt.\n")
	desk.Start("tests", "spec.md").Sees("spec_test.go", "Then I get a receipt", "No real test: US1", "r waive").NoLongerSees("enter complete").
		Press("a").Sees("The design declares nothing that one line could call").
		Press("r").Type("a browser test has it").Press("enter").Sees("1 waived").
		Press("q", "w", "enter").Exits(0)
	desk.Holds("spec_test.go", `t.Skip("Waived: a browser test has it")`)
}
