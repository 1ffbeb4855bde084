package syntax

import (
	"strings"
	"testing"

	"redline/tui/ui/theme"
)

func TestScan(t *testing.T) {
	letters := map[theme.Ink]string{
		0: ".", theme.Keyword: "k", theme.Name: "n", theme.Quoted: "q", theme.Number: "0", theme.Comment: "c",
		theme.Good: "+", theme.Bad: "-", theme.Accent: "@", theme.Strong: "s",
	}
	for _, c := range []struct{ info, code, want string }{
		{"Python title=x", `if f("a\"#", 1): # c`, "kk.n.qqqqqq..0...ccc"},
		{"py", "x = '''a\nif\n''' or", "....qqqq\nqq\nqqq.kk"},
		{"go", "/* a\n*/ go", "cccc\ncc.kk"},
		{"sh", "it's a#b", "........"},
		{"sql", "SELECT a -- b", "kkkkkk...cccc"},
		{"json", `{"a": "b"}`, ".nnn..qqq."},
		{"yaml", "a: true", "n..kkkk"},
		{"diff", "--- a\n@@\n-x\n+y\n z", "sssss\n@@\n--\n++\n.."},
	} {
		var got []string
		var open Open
		for line := range strings.SplitSeq(c.code, "\n") {
			inks, drawn := make([]theme.Ink, len(line)), ""
			skimmed := Named(c.info).Scan(line, open, nil)
			if open = Named(c.info).Scan(line, open, inks); open != skimmed {
				t.Errorf("%q leaves %q open, but %q without inks", line, open, skimmed)
			}
			for _, ink := range inks {
				drawn += letters[ink]
			}
			got = append(got, drawn)
		}
		if strings.Join(got, "\n") != c.want {
			t.Errorf("%s: %q gave %q, want %q", c.info, c.code, got, c.want)
		}
	}
	if Named("") != nil || Named("text") != nil {
		t.Error("plain text has a language")
	}
}
