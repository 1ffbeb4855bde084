package design_test

import (
	"fmt"
	"strings"
	"testing"

	"redline/core/doc/text"
	"redline/core/testgen/design"
)

const (
	specKit = `# Lending

### User Story 2 - Borrow a book (Priority: P1)

**Acceptance Scenarios**:

1. **Given** a member, **When** they scan
   a book, **Then** it is lent (FR-001).
2. Given a fine, when they scan "if then", then it is refused
3. **When** the desk is shut, **Then** nothing is lent
4. **Late return**: **Given** a loan, **Then** a fine is due

### Edge Cases

- Given a torn book, when it is scanned, then who pays?

## Requirements

- **FR-001**: Books are lent
`
	openSpec = `### Requirement: Loans end

#### Scenario: On time
- **GIVEN** a loan
- **AND** a ´WHEN´ stamp
- **WHEN** it comes back
- **THEN** the slip is:
  ´´´toml
  fine = 0
  ´´´

#### Scenario: Not thought out yet
`
	kiro = `## Requirements

### Requirement 3: Holds

#### Acceptance Criteria

1. WHEN a book returns THEN the desk SHALL call the holder
2. If nobody comes, the desk shall shelve it
3. The desk shall show:
   1. the title
   2. the date

### 要件 4

**Acceptance Criteria:**

4.1 貸出を記録する
4.2 While it is shut, the desk shall
wait
`
	gherkin = `´´´gherkin
Feature: Fines
  Background:
    Given a member
  # a comment
  Scenario Outline: Late
    When it is <days> days late
    Then the fine is <fine>
    Examples:
      | days | fine |
      | 1    | 10   |
      | 2    | 20   |
  Rule: Damage
    @manual
    Scenario: Torn
      * the note
        """
        Then torn
        """
      Then a page is glued
        | page | 4 |
´´´
`
	loose = "### Scenario 1: Renewal\n\n- Given a loan\n- When it is renewed\n- Then it lasts\n\n" +
		"## More\n\n- Given a, when b, then c\n- Given d, when e, then f\n\nGiven the cost, we skip this.\n"
)

func passages(t *testing.T, src string) []string {
	t.Helper()
	src = strings.ReplaceAll(src, "´", "`")
	return each(read(t, src).Scenarios, func(s design.Scenario) string {
		steps := each(s.Steps, func(step design.Step) string { return fmt.Sprint(step.Role, " ", step) })
		return fmt.Sprint(text.IndexLines(src).Number(s.Span.Start), " ", s.Requirements, " ", strings.Join(steps, " / "))
	})
}

func TestScenariosInProse(t *testing.T) {
	for src, want := range map[string][]string{
		specKit: {
			"7 [US2 FR-001] 0 Given a member / 1 When they scan a book / 2 Then it is lent (FR-001).",
			`9 [US2] 0 Given a fine / 1 When they scan "if then" / 2 Then it is refused`,
			"10 [US2] 1 When the desk is shut / 2 Then nothing is lent",
			"11 [US2] 0 Given a loan / 2 Then a fine is due",
		},
		openSpec: {
			"3 [Loans end] 0 Given a loan / 0 And a `WHEN` stamp / 1 When it comes back / 2 Then the slip is: ``fine = 0``",
			"12 [Loans end] 0 Not thought out yet",
		},
		kiro: {
			"7 [REQ-3] 1 When a book returns / 2 Then the desk SHALL call the holder",
			"8 [REQ-3] 1 If nobody comes / 2 Then the desk shall shelve it",
			"9 [REQ-3] 0 The desk shall show: the title the date",
			"17 [REQ-4] 0 貸出を記録する",
			"18 [REQ-4] 0 While it is shut / 2 Then the desk shall wait",
		},
		gherkin: {
			"11 [Fines] 0 Given a member / 1 When it is 1 days late / 2 Then the fine is 10",
			"12 [Fines] 0 Given a member / 1 When it is 2 days late / 2 Then the fine is 20",
			`15 [Damage] 0 Given a member / 0 And the note """ Then torn """ / 2 Then a page is glued | page | 4 |`,
		},
		loose: {
			"3 [] 0 Given a loan / 1 When it is renewed / 2 Then it lasts",
			"9 [] 0 Given a / 1 When b / 2 Then c",
			"10 [] 0 Given d / 1 When e / 2 Then f",
		},
	} {
		same(t, passages(t, src), want)
		same(t, passages(t, text.WithLineEnd(src, "\r\n")), want)
	}
}

func TestStoriesAreTheRequirements(t *testing.T) {
	same(t, each(read(t, kiro).Requirements, func(r design.Requirement) string { return r.ID + " " + r.Text }), []string{"REQ-3 Holds", "REQ-4 "})
}

func TestATestTableStandsForTheCriteria(t *testing.T) {
	same(t, len(read(t, draft+kiro).Scenarios), len(read(t, draft).Scenarios))
}

func TestFormsSideBySide(t *testing.T) {
	for src, want := range map[string]int{
		specKit + kiro: 9,
		specKit + "## Acceptance Criteria\n1. Is quick\n":                                 4,
		"## Acceptance Criteria\n1. Is quick\n2. Given a, when b, then c\n":               2,
		"1. Loans\n   1. **Given** a, **Then** b\n   2. **Given** c, **Then** d\n":        2,
		"```\nScenario: Long\n" + strings.Repeat("Given a\n", 40) + "Examples:\n|a|\n|1|": 1,
	} {
		same(t, len(read(t, src).Scenarios), want)
	}
}

func TestAnIDSurvivesOtherScenariosAndRewrapping(t *testing.T) {
	edited := strings.NewReplacer("1. **Given** a member", "1. **Given** x, **Then** y\n2. **Given** a member", "scan\n  ", "scan").Replace(specKit)
	same(t, read(t, edited).Scenarios[1].Mark(), read(t, specKit).Scenarios[0].Mark())

	before, after := read(t, openSpec).Scenarios[0], read(t, strings.Replace(openSpec, "comes back", "is posted", 1)).Scenarios[0]
	if before.ID != after.ID || before.Fingerprint == after.Fingerprint {
		t.Errorf("a titled scenario went from %s to %s", before.Mark(), after.Mark())
	}
	if same, other := after.Resembles(before.Input+before.Expected+" "+before.Description), after.Resembles("fines are paid"); same < 0.6 || other > 0.3 {
		t.Errorf("it resembles its old words by %v, and others by %v", same, other)
	}
}

func TestAFingerprintFollowsWhatARowAsksFor(t *testing.T) {
	const table = "## API\n```go\nfunc F(s string) int\n```\n## Tests\n| ID | Scenario | Input | Expected |\n|-|-|-|-|\n"
	s := read(t, table+"| 1 | Counts | `F(\" \")` | 1 |\n| 2 | **Counts** (REQ-1) | F(\" \") | `1` |\n| 2 | Counts | F(\"  \") | 1 |\n| 2 | Counts | G(1) | 1 |").Scenarios
	same(t, each(s, func(one design.Scenario) string {
		return fmt.Sprint(one.ID, " ", one.Fingerprint == s[0].Fingerprint, one.Calls)
	}),
		[]string{"1 true [F]", "2 true [F]", "2-b false [F]", "2-c false []"})
}

// Marks are in people's files, so a change here would make all of their tests stale.
func TestFingerprintsStayAsTheyAre(t *testing.T) {
	for src, want := range map[string]string{draft: "T010 [42a636de]", kiro: "S0ac6fb [0ac6fb1e]", openSpec: "S0c0360 [618ec5bf]"} {
		same(t, read(t, src).Scenarios[0].Mark().String(), "redline: scenario "+want)
	}
}

func TestMarksAreReadBack(t *testing.T) {
	want := design.Mark{ID: "TC 1", Fingerprint: "0123abcd"}
	for source, marked := range map[string]bool{"x\n\t// " + want.String() + "\r\n": true, "# " + want.String(): true, want.String(): false, "": false} {
		if got, found := design.ReadMark(source); found != marked || found && got != want {
			t.Errorf("%q: got %v", source, got)
		}
	}
	for source, want := range map[string]string{
		`t.Skip("Waived: by \"hand\"")`: `by "hand"`, `test.skip('1: a. Waived: slow', f)`: "slow", `skip("Waived:  ")`: "", "# Waived: no": "", "pass": "",
	} {
		if got, found := design.ReadWaiver(source); got != want || found != (want != "") {
			t.Errorf("%q: got %q", source, got)
		}
	}
}
