package input_test

import (
	"errors"
	"os"
	"strings"
	"testing"

	"redline/core/finding"
	"redline/core/session/input"
)

func TestLoad(t *testing.T) {
	const approval = "# Lockers\n\n## Verdict\n[x] **APPROVED**\n"
	t.Chdir(t.TempDir())
	for name, content := range map[string]string{
		"plan.md":          "# Lockers\n\nA code opens the door.\n",
		"signed.md":        "# Lockers\n\n**Status:** Approved\n",
		"about.md":         "# Speed up code review\n\n**Status:** Approved\n",
		"notes.md":         "# Thoughts\n\nIt seems long.\n",
		"broken-review.md": "# Thoughts\n\nIt seems long.\n",
		"a.md":             approval,
		"b.json":           `{"verdict": "APPROVED"}`,
		"empty.md":         " \n",
		"binary.md":        "\x00\x01",
		"deep.md":          strings.Repeat("> ", 200) + "x",
	} {
		if err := os.WriteFile(name, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for args, want := range map[string]string{
		"plan.md a.md b.json -":     "",
		"- a.md":                    "",
		"about.md a.md":             "",
		"about.md broken-review.md": "",
		"signed.md notes.md":        "",
		"a.md plan.md":              "a.md looks like the verdict and plan.md like the draft; give the draft first",
		"b.json signed.md":          "give the draft first",
		"plan.md ./plan.md":         "both draft and verdict",
		"- -":                       "only one file",
		"gone.md":                   "check the path",
		"plan.md gone.md":           "check the path",
		"empty.md":                  "empty.md is empty; name a draft",
		"binary.md":                 "give a text file",
		"deep.md":                   "deep.md: ",
		"plan.md deep.md":           "deep.md",
		"plan.md empty.md":          "unreadable: empty.md is empty; run the review again",
		"plan.md binary.md":         "unreadable: binary.md holds NUL",
	} {
		paths := strings.Fields(args)
		in, err := input.Load(strings.NewReader("# Piped\n"), []string{paths[0]}, paths[1:]...)
		got := ""
		if errors.As(err, new(input.UnreadableVerdictError)) && in.Docs[0] != nil {
			got = "unreadable: "
		}
		if err != nil {
			got += err.Error()
		} else if len(in.Verdicts) != len(paths)-1 || in.Docs[0].Text != in.Files[0].Text || paths[1] == "a.md" && in.Verdicts[0].Status != finding.Approved {
			t.Errorf("%s loads as %+v", args, in)
		}
		if !strings.Contains(got, want) || want == "" && got != "" {
			t.Errorf("%s: got %q, want %q", args, got, want)
		}
	}
}
