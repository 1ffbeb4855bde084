package main

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"redline/core/verdict/classify"
)

const sampleReview = "## Issues\n\n### 1. The latch has no timeout\n\nIt waits for ever.\n\n## Strengths\n\n- It is short.\n- It is cheap.\n"

func TestFittingReportsFiguresAndWritesWeights(t *testing.T) {
	folder := t.TempDir()
	key := `"part": "work", "status": "revise", "findings": [{"line": 3, "end": 5, "severity": "blocking"}], "optional": [[10, 10]]}` + "\n"
	for name, content := range map[string]string{
		"wild/key.jsonl":              `{"id": "a", "repo": "a", ` + key + `{"id": "b", "repo": "b", ` + key + `{"id": "unopened", "part": "check"}`,
		"wild/a/verdict.md":           sampleReview,
		"wild/b/verdict.md":           sampleReview,
		"pairs.jsonl":                 `{"id": "p", "blocking": 1, "high": 0, "suggestions": ["Name it"]}`,
		"pairs/p/verdict.md":          "## Blocking issues\n- **Leak:** The code is logged.\n## Suggestions\n- Name it.\n## Questions\n- Why?\n",
		"testdata/one.txtar":          "-- one.md --\n" + sampleReview + "-- want --\nrevise\nissue high latch\n",
		"testdata/labelled/one.txtar": "-- two.md --\n@@ status revise\n" + strings.NewReplacer("### 1", "@@ finding high\n### 1", "## Str", "@@\n## Str").Replace(sampleReview),
		"classify/keep":               "",
	} {
		path := filepath.Join(folder, name)
		if os.MkdirAll(filepath.Dir(path), 0o755) != nil || os.WriteFile(path, []byte(content), 0o644) != nil {
			t.Fatal("cannot write", path)
		}
	}
	var out strings.Builder
	const want = "real reviews: never wrongly approved 2/2 (nor acted on 2/2), approvals 0/0, status 2/2, blockers found 2/2, found 2/2, no noise 2/2, whole review 2/2\n"
	if err := run(options{corpus: folder, folder: folder, validate: true, verbose: true}, &out); err != nil || !strings.HasPrefix(out.String(), want) {
		t.Fatal(err, out.String())
	}
	if err := run(options{corpus: folder, folder: folder}, &out); err != nil {
		t.Fatal(err)
	}
	weights, err := os.ReadFile(filepath.Join(folder, "classify", "weights.bin"))
	if err != nil || len(weights) == 0 {
		t.Fatal("no weights:", err)
	}
	if slices.Max(weights[:4*classify.Slots]) > 0 {
		t.Error("a word of so few repositories is a feature")
	}
	if run(options{corpus: filepath.Join(folder, "missing"), folder: folder}, &out) == nil {
		t.Error("a missing corpus is no error")
	}
}
