package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const sampleReview = "## Issues\n\n### 1. The latch has no timeout\n\nIt waits for ever.\n\n## Strengths\n\n- It is short.\n- It is cheap.\n"

func TestFittingReportsFiguresAndWritesWeights(t *testing.T) {
	folder := t.TempDir()
	key := `"part": "work", "findings": [{"line": 3, "end": 5, "severity": "blocking"}], "optional": [[10, 10]]}` + "\n"
	for name, content := range map[string]string{
		"wild/key.jsonl":     `{"id": "a", "repo": "a", ` + key + `{"id": "b", "repo": "b", ` + key + `{"id": "unopened", "part": "check"}`,
		"wild/a/verdict.md":  sampleReview,
		"wild/b/verdict.md":  sampleReview,
		"pairs.jsonl":        `{"id": "p", "blocking": 1, "high": 0, "suggestions": ["Name it"]}`,
		"pairs/p/verdict.md": "## Blocking issues\n- **Leak:** The code is logged.\n## Suggestions\n- Name it.\n## Questions\n- Why?\n",
		"testdata/one.txtar": "-- one.md --\n" + sampleReview + "-- want --\nrevise\nissue high latch\n",
		"classify/keep":      "",
	} {
		path := filepath.Join(folder, name)
		if os.MkdirAll(filepath.Dir(path), 0o755) != nil || os.WriteFile(path, []byte(content), 0o644) != nil {
			t.Fatal("cannot write", path)
		}
	}
	var out strings.Builder
	if err := run(folder, folder, true, &out); err != nil || !strings.Contains(out.String(), "left out: found 2/2, blockers found 2/2, no noise 2/2") {
		t.Fatal(err, out.String())
	}
	weights, err := os.ReadFile(filepath.Join(folder, "classify", "weights.tsv"))
	if err != nil || !strings.Contains(string(weights), "role\tissues\t") || strings.Contains(string(weights), "latch") {
		t.Errorf("want weights for structure, and none for a word of so few repositories: %v\n%s", err, weights)
	}
	if run(filepath.Join(folder, "missing"), folder, false, &out) == nil {
		t.Error("a missing corpus is no error")
	}
}
