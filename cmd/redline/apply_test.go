package main

import (
	"bytes"
	"os"
	"strings"
	"testing"

	"redline/core/doc/text"
)

func TestFilesAsPeopleSaveThemApplyLikeCleanOnes(t *testing.T) {
	const (
		before = "# Café\n\n## Open Questions\n- [x] Paint it?\n- [ ] Is it big?\n"
		review = "## Open Questions Resolved\n- [x] ~~Is it big?~~ **RESOLVED: No.**\n\n## Tier 3: Suggestions\n- Measure it.\n\n## Verdict\n[x] **APPROVED**\n"
		after  = "# Café\n\n## Open Questions\n- [x] Paint it?\n- [x] ~~Is it big?~~ **RESOLVED:** No.\n\n## Reviewer Suggestions\n\n- Measure it.\n"
	)
	encoded := func(mark text.Encoding) func(string) string {
		return func(s string) string { return string(mark.Encode(s)) }
	}
	for name, saved := range map[string]func(string) string{
		"clean":       encoded(""),
		"CRLF":        func(s string) string { return text.WithLineEnd(s, "\r\n") },
		"BOM":         encoded("\xef\xbb\xbf"),
		"UTF-16LE":    encoded("\xff\xfe"),
		"UTF-16BE":    encoded("\xfe\xff"),
		"capital X":   strings.NewReplacer("[x] Paint", "[X] Paint", "[x] **", "[X] **", "Resolved\n- [x]", "Resolved\n- [X]").Replace,
		"letter case": strings.NewReplacer("Open Questions", "OPEN QUESTIONS", "RESOLVED: No", "Resolved: No", "APPROVED", "approved", "Verdict", "VERDICT").Replace,
		"fenced":      strings.NewReplacer(review, "```markdown\n"+review+"```\n").Replace,
	} {
		t.Run(name, func(t *testing.T) {
			t.Chdir(t.TempDir())
			t.Setenv("XDG_CONFIG_HOME", t.TempDir())
			for path, content := range map[string]string{"draft.md": before, "verdict.md": review} {
				if err := os.WriteFile(path, []byte(saved(content)), 0o600); err != nil {
					t.Fatal(err)
				}
			}
			var out, messages bytes.Buffer
			for _, flag := range []string{"--strict", "--write"} {
				if run([]string{"apply", "draft.md", "verdict.md", "--state-dir", "state", flag}, &app{out: &out, err: &messages}) != 0 {
					t.Fatal(messages.String())
				}
			}
			written, err := os.ReadFile("draft.md")
			if want := saved(after); err != nil || out.String() != want || string(written) != want {
				t.Errorf("printed %q\nwrote   %q (%v)\nwant    %q", out.String(), written, err, want)
			}
		})
	}
}
