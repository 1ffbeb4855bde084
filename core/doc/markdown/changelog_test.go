package markdown_test

import (
	"slices"
	"testing"

	"redline/core/doc/markdown"
)

func TestCompareNamesSections(t *testing.T) {
	const before = "# A\na\n## Notes\nx\n# B\nb\n## Notes\ny\n# C\nc\n"
	for after, want := range map[string][]string{
		before:        nil,
		before + "\n": nil,
		"# A\na\n## Notes\nx\n# B\nb\n## Notes\nz\n# C\nc\n":          {"Changed: Notes"},
		"# C\nc\n# A\na\n## Notes\nx\n# B\nb\n## Notes\ny\n":          {"Moved: C"},
		"Hello.\n# A\na!\n## Notes\nx\n# B\nb\n## Notes\ny\n# D\nd\n": {"Added: the opening, D", "Removed: C", "Changed: A"},
	} {
		old, _ := markdown.Parse(before)
		now, _ := markdown.Parse(after)
		if got := markdown.Compare(old, now).Lines(); !slices.Equal(got, want) {
			t.Errorf("%q: got %q, want %q", after, got, want)
		}
	}
}
