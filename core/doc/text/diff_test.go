package text

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// marked shows edits in their text as [-old-]{+new+}.
func marked(t *testing.T, src string, edits []Edit) string {
	for i, e := range edits {
		edits[i].New = strings.NewReplacer("[--]", "", "{++}", "").Replace("[-" + e.Of(src) + "-]{+" + e.New + "+}")
	}
	return applied(t, src, edits)
}

func TestDiffChangesWholeWords(t *testing.T) {
	for _, c := range []struct{ before, after, want string }{
		{"same", "same", "same"},
		{"", "new\n", "{+new\n+}"},
		{"the cat sat", "the cart sat", "the [-cat-]{+cart+} sat"},
		{"a big red bus", "a small blue bus", "a [-big red-]{+small blue+} bus"},
		{"x, a b c, y z", "xx, d e f, w v", "[-x-]{+xx+}, [-a b c-]{+d e f+}, [-y z-]{+w v+}"},
		{"max_size, naïve", "max_len, naïf", "[-max_size-]{+max_len+}, [-naïve-]{+naïf+}"},
		{"今天下雨", "今天下雪", "今天下[-雨-]{+雪+}"},
		{"a\r\nb", "a\nb", "a[-\r\n-]{+\n+}b"},
		{"a \xff", "a \xfe", "a [-\xff-]{+\xfe+}"},
		{"a\nb\nc\n", "a\nc\nd\n", "a\n[-b\n-]c\n{+d\n+}"},
	} {
		if got := marked(t, c.before, Diff(c.before, c.after)); got != c.want {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}

func checkDiff(t interface{ Fatalf(string, ...any) }, before, after string) {
	for _, edits := range [][]Edit{Diff(before, after), DiffLines(before, after)} {
		if got := applied(t, before, edits); got != after {
			t.Fatalf("%v gives %q, want %q", edits, got, after)
		}
	}
}

func TestDiffThenApplyGivesTheNewText(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		before := anyText().Draw(t, "before")
		checkDiff(t, before, applied(t, before, drawEdits(t, before)))
	})
}

func FuzzDiff(f *testing.F) {
	f.Add("one two\nthree\n", "one 2\r\nthree")
	f.Add("\xff 語", "\xfe 語語")
	f.Fuzz(func(t *testing.T, before, after string) { checkDiff(t, before, after) })
}

func TestALargeDiffStillFindsSingleWords(t *testing.T) {
	before := prose(1, 300<<10, 50)
	for _, word := range []string{"w77", "end"} {
		edits := Diff(before, strings.ReplaceAll(before, word, "other"+word))
		if want := strings.Count(before, word); len(edits) > want || len(edits) < want*99/100 {
			t.Errorf("changing %s %d times gave %d edits", word, want, len(edits))
		}
	}
}

func TestADiffPastItsBoundsIsCoarseButRight(t *testing.T) {
	checkDiff(t, prose(1, 30<<10, 500), prose(2, 30<<10, 500))
	checkDiff(t, strings.Repeat("a\nb\n", 2000), strings.Repeat("c\nb\na\n", 1000)+"d")
	long := strings.Repeat("word ", maxEffort/byteCost/5)
	if edits := Diff(long+"a", long+"b"); len(edits) != 1 || edits[0].New != long+"b" {
		t.Errorf("a line too long to split gave %d edits", len(edits))
	}
}

func TestUnifiedSharesContextBetweenNearChanges(t *testing.T) {
	before := "a\nb\nc\nd\ne\nf\ng\nh\ni\nj\nk\nl"
	want := "--- a/x.md\n+++ b/x.md\n@@ -1,6 +1,5 @@\n-a\n b\n-c\n+C\n d\n e\n f\n" +
		"@@ -9,4 +8,4 @@\n i\n j\n k\n-l\n\\ No newline at end of file\n+l\n"
	if got := Unified("x.md", before, "b\nC\nd\ne\nf\ng\nh\ni\nj\nk\nl\n"); got != want {
		t.Errorf("got\n%s", got)
	}
	if got := Unified("x.md", before, before); got != "" {
		t.Errorf("equal texts gave %q", got)
	}
}

func TestANameWithASpaceEndsInATab(t *testing.T) {
	if got := Unified("my plan.md", "a\n", "b\n"); !strings.HasPrefix(got, "--- a/my plan.md\t\n+++ b/my plan.md\t\n") {
		t.Errorf("got %q", got)
	}
}

func TestGitAppliesUnified(t *testing.T) {
	dir := t.TempDir()
	names := []string{"plain.md", "with space.md", "plän.md", "quote\".md", "line\nend.md", "tab\t.md"}
	want := map[string]string{}
	var patch strings.Builder
	rapid.Check(t, func(t *rapid.T) {
		before := strings.Repeat(anyText().Draw(t, "before"), 4)
		name := fmt.Sprint(len(want), names[len(want)%len(names)])
		want[name] = applied(t, before, drawEdits(t, before))
		patch.WriteString(Unified(name, before, want[name]))
		if err := os.WriteFile(filepath.Join(dir, name), []byte(before), 0o600); err != nil {
			t.Fatal(err)
		}
	})
	git := exec.Command("git", "apply", "--whitespace=nowarn")
	git.Dir, git.Stdin = dir, strings.NewReader(patch.String())
	git.Env = []string{"GIT_CONFIG_NOSYSTEM=1", "GIT_CEILING_DIRECTORIES=" + filepath.Dir(dir)}
	if out, err := git.CombinedOutput(); err != nil {
		t.Fatalf("git apply: %v\n%s", err, out)
	}
	for name, after := range want {
		if got, err := os.ReadFile(filepath.Join(dir, name)); err != nil || string(got) != after {
			t.Errorf("%q is %q, want %q (%v)", name, got, after, err)
		}
	}
}
