package process

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestSplit(t *testing.T) {
	for command, want := range map[string][]string{
		" a\tb\n c ":            {"a", "b", "c"},
		`a "" 'b "c"' d"e f"`:   {"a", "", `b "c"`, "de f"},
		`a\ b \'c "d\"e" 'f\'`:  {"a b", "'c", `d"e`, `f\`},
		`C:\tools\a.exe "D:\x"`: {`C:\tools\a.exe`, `D:\x`},
		`$HOME * '|' a>b 2`:     {"$HOME", "*", "|", "a>b", "2"},
	} {
		if got, err := Split(command); err != nil || !slices.Equal(got, want) {
			t.Errorf("%s: got %q, %v", command, got, err)
		}
	}
	for command, want := range map[string]string{
		" ": "empty", `a "b`: `closing "`, "a | b": "without a shell", "a && b": "without a shell", "a 2>/dev/null": "without a shell",
	} {
		if _, err := Split(command); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", command, err)
		}
	}
}

func TestSplitUndoesJoin(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		words := rapid.SliceOfN(rapid.StringOf(rapid.RuneFrom([]rune("a2é '\"\\\n|$>"))), 1, 5).Draw(t, "words")
		if got, err := Split(Join(words)); err != nil || !slices.Equal(got, words) {
			t.Fatalf("%s: got %q, %v", Join(words), got, err)
		}
	})
}
