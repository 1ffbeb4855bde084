package main

import (
	"encoding/binary"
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
	key := `"part": "work", "findings": [{"line": 3, "end": 5, "severity": "blocking"}], "optional": [[10, 10]]}` + "\n"
	for name, content := range map[string]string{
		"wild/key.jsonl":              `{"id": "a", "repo": "a", ` + key + `{"id": "b", "repo": "b", ` + key + `{"id": "unopened", "part": "check"}`,
		"wild/a/verdict.md":           sampleReview,
		"wild/b/verdict.md":           sampleReview,
		"pairs.jsonl":                 `{"id": "p", "blocking": 1, "high": 0, "suggestions": ["Name it"]}`,
		"pairs/p/verdict.md":          "## Blocking issues\n- **Leak:** The code is logged.\n## Suggestions\n- Name it.\n## Questions\n- Why?\n",
		"testdata/one.txtar":          "-- one.md --\n" + sampleReview + "-- want --\nrevise\nissue high latch\n",
		"testdata/labelled/one.txtar": "-- two.md --\n" + strings.NewReplacer("### 1", "@@ finding high\n### 1", "## Str", "@@\n## Str").Replace(sampleReview),
		"classify/keep":               "",
	} {
		path := filepath.Join(folder, name)
		if os.MkdirAll(filepath.Dir(path), 0o755) != nil || os.WriteFile(path, []byte(content), 0o644) != nil {
			t.Fatal("cannot write", path)
		}
	}
	var out strings.Builder
	want := "real reviews: found 2/2, blockers found 2/2, no noise 2/2, all findings right 2/2, approvals doubted 0/0\nlabelled samples: found 1/1, blockers found 0/0, no noise 1/1, all findings right 1/1, approvals doubted 0/0\n"
	if err := run(options{corpus: folder, folder: folder, validate: true, verbose: true}, &out); err != nil || out.String() != want {
		t.Fatal(err, out.String())
	}
	if err := run(options{corpus: folder, folder: folder}, &out); err != nil {
		t.Fatal(err)
	}
	weights, err := os.ReadFile(filepath.Join(folder, "classify", "weights.bin"))
	if err != nil || len(weights) == 0 {
		t.Fatal("no weights:", err)
	}
	for row := range slices.Chunk(weights, 4+classify.Members*classify.Width) {
		if classify.Feature(binary.LittleEndian.Uint32(row)).IsWord() {
			t.Error("a word of so few repositories is a feature")
		}
	}
	if run(options{corpus: filepath.Join(folder, "missing"), folder: folder}, &out) == nil {
		t.Error("a missing corpus is no error")
	}
}
