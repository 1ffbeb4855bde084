package agent

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"redline/core/doc/text"
	"redline/core/finding"
)

const draft = "# Exports\n\nFiles are kept for ever.\nFiles are large.\n\n## Errors\n\n```json\n{\"message\": \"no such export\"}\n```\n\nAsk @ops.\n"

const goodReply = `{"message": "Done.", "edits": [{"find": "are kept for ever", "replace": "are kept for a week"}]}`

const draftName = "draft.md"

func only(src string) []text.File { return []text.File{{Name: draftName, Text: src}} }

func at(span text.Span) finding.Location { return finding.Location{File: draftName, Span: span} }

var fixed = strings.Replace(draft, "ever", "a week", 1)

func toJSON(value any) string {
	encoded, _ := json.Marshal(value)
	return string(encoded)
}

func applied(t *testing.T, src string, edits []text.Edit) string {
	t.Helper()
	got, err := text.Apply(src, edits)
	if err != nil {
		t.Fatal(err)
	}
	return got
}

func contains(t *testing.T, got any, wanted ...string) {
	t.Helper()
	for _, want := range wanted {
		if !strings.Contains(fmt.Sprint(got), want) {
			t.Errorf("missing %s in %v", want, got)
		}
	}
}

func TestEveryFormOfAnAnswerGivesTheSameSmallEdit(t *testing.T) {
	for answer, message := range map[string]string{
		goodReply: "Done.",
		"Sure {thing}:\n```json\n" + goodReply + "\n```\nAnything else? {\"a\": 1}": "Done.",
		`First {"edits": []}, or {"broken": } but no: ` + goodReply:                 "Done.",
		toJSON(map[string]string{"message": "New.", "text": fixed}):                 "New.",
		strings.TrimSpace(fixed):                     "",
		"Here it is:\n\n" + fixed:                    "Here it is:",
		"Here:\n```markdown\n" + fixed + "```\nBye.": "Here:\nBye.",
	} {
		for _, eol := range []string{"\n", "\r\n"} {
			src := text.WithLineEnd(draft, eol)
			var reply Reply
			if !reply.read(Request{Mode: Fix, Files: only(src)}, answer) || reply.Message != message || reply.FromMemory ||
				len(reply.Edits[draftName]) != 1 || reply.Edits[draftName][0].Of(src) != "ever" || reply.Edits[draftName][0].New != "a week" {
				t.Errorf("%q: got %+v", answer, reply)
			}
		}
	}
}

func TestEditsThatCannotBePlacedAreRefusedAlone(t *testing.T) {
	for edit, reason := range map[string]string{
		`{"find": "Files are", "replace": "x"}`:  "more than once",
		`{"find": "not there", "replace": "x"}`:  "missing",
		`{"find": "for ever.", "replace": "x"}`:  "overlaps",
		`{"find": "large", "replace": "large"}`:  "changes nothing",
		`{"find": "large", "replace": "\u0000"}`: "NUL",
		`{"find": "large"}`:                      "needs both",
		`{"find": "large", "replace": 3}`:        "needs both",
		`{"find": "", "replace": "x"}`:           "needs both",
		`"large"`:                                "needs both",
	} {
		var reply Reply
		reply.read(Request{Mode: Fix, Files: only(draft)}, strings.Replace(goodReply, "]", ","+edit+"]", 1))
		if len(reply.Refused) != 1 || !strings.Contains(reply.Refused[0].Reason, reason) || applied(t, draft, reply.Edits[draftName]) != fixed {
			t.Errorf("%s: got %+v", edit, reply)
		}
	}
	var reply Reply
	reply.read(Request{Mode: Fix, Files: only(draft)}, `{"edits": [`+strings.Repeat("1,", 2*maxEdits)+"1]}")
	contains(t, reply.Refused[maxEdits:], "past the limit")
}

func TestNonsenseIsNoProposal(t *testing.T) {
	for _, answer := range []string{
		"I cannot help with that.", goodReply[:len(goodReply)-2], "```\n# Exports", `It says {"message": "no such export"}.`,
		Request{Mode: Fix, Files: only(draft)}.Prompt(),
	} {
		if reply := new(Reply); reply.read(Request{Mode: Fix, Files: only(draft)}, answer) || reply.Edits != nil {
			t.Errorf("%q: got %+v", answer, reply)
		}
	}
}

func TestAdviceNeverEdits(t *testing.T) {
	const example = `Return something like {"message": "gone"} when the export has expired, and log it.`
	for answer, want := range map[string]string{
		goodReply: "Done.", fixed: strings.TrimSpace(fixed), example: example, `{"text": "Yes."}`: "Yes.", `{"message": "Yes.", "from_memory": true}`: "Yes.",
	} {
		var reply Reply
		if !reply.read(Request{Mode: Advise, Files: only(draft)}, answer) || reply.Edits != nil || reply.Message != want ||
			reply.FromMemory != strings.Contains(answer, "from_memory") {
			t.Errorf("%q: got %+v", answer, reply)
		}
	}
}

func TestRewrites(t *testing.T) {
	const tests = "import m\n\ndef test_a():\n    assert m.a() == 1\n"
	scope := text.Span{End: strings.Index(draft, "## Errors")}
	for _, c := range []struct {
		request      Request
		answer, want string
	}{
		{Request{Mode: Fix, Files: only(draft), Scope: at(scope)}, "# Exports\n\nFiles are kept for a week.\nFiles are large.", fixed},
		{Request{Mode: Fix, Files: only(draft), Scope: at(scope)}, fixed, fixed},
		{Request{Mode: Tests, Files: only("def test_a(): pass\n")}, "```python\n" + tests + "```", tests},
		{Request{Mode: Fix, Files: only("caf\xe9\n\nold")}, `{"text": "caf\ufffd\n\nnew\n"}`, "caf\xe9\n\nnew"},
		{Request{Mode: Fix, Files: only("")}, `{"edits": [{"find": "", "replace": "new"}]}`, "new"},
	} {
		var reply Reply
		reply.read(c.request, c.answer)
		if got := applied(t, c.request.Files[0].Text, reply.Edits[draftName]); got != c.want {
			t.Errorf("%q: got %q", c.answer, got)
		}
	}
}

func deltas(answer string, size int) string {
	var out strings.Builder
	for piece := range slices.Chunk([]rune(answer), size) {
		fmt.Fprintf(&out, `{"type":"stream_event","event":{"type":"content_block_delta","delta":{"type":"text_delta","text":%s}}}`+"\n", toJSON(string(piece)))
	}
	return out.String()
}

func streamOf(r Request, onFix func(Drafted)) (write func(piece string)) {
	d := &drafting{all: r.Findings, onFix: onFix, reported: map[string]Drafted{}}
	return d.follow(newFixSet(r, r.Findings, "a", nil))
}

// BenchmarkStreaming has an edit for each line of 100 bytes, in events of 20 characters.
func BenchmarkStreaming(b *testing.B) {
	for _, count := range []int{50, 200, 800} {
		var src strings.Builder
		var edits []wireEdit
		request := Request{Mode: Fix}
		for i := range count {
			fmt.Fprintf(&src, "Step %04d waits. %82s\n", i, "That is all.")
			edits = append(edits, wireEdit{Finding: fmt.Sprint("f", i), Find: fmt.Sprintf("%04d waits", i), Replace: fmt.Sprintf("%04d runs", i)})
			request.Findings = append(request.Findings, finding.Finding{ID: fmt.Sprint("f", i)})
		}
		request.Files = only(src.String())
		output := deltas(toJSON(map[string]any{"edits": edits}), 20)
		b.Run(fmt.Sprintf("%dedits", count), func(b *testing.B) {
			for b.Loop() {
				reported := 0
				write := streamOf(request, func(Drafted) { reported++ })
				for line := range strings.Lines(output) {
					write(line)
				}
				if reported != count {
					b.Fatalf("%d were reported", reported)
				}
			}
		})
	}
}

func TestStreamingGivesTheFinalEditsHoweverOutputIsCut(t *testing.T) {
	const answer = `My "edits" are: {"message": "\"edits\": [{", "edits": [{"find": "large", "replace": "\"}{\\"}, {"find": "ever", "replace": "né"}]}`
	var whole Reply
	whole.read(Request{Mode: Fix, Files: only(draft)}, answer)
	rapid.Check(t, func(t *rapid.T) {
		output := answer
		if size := rapid.IntRange(0, 9).Draw(t, "delta"); size > 0 {
			output = deltas(answer, size) + toJSON(map[string]string{"type": "result", "result": answer}) + "\n"
		}
		var seen [][]text.Edit
		write := streamOf(Request{Mode: Fix, Files: only(draft)}, func(d Drafted) { seen = append(seen, d.Fix.Edits[draftName]) })
		for piece := range slices.Chunk([]byte(output), rapid.IntRange(1, 300).Draw(t, "piece")) {
			write(string(piece))
		}
		// Edits that arrive in one piece are reported together.
		if len(seen) == 0 || len(seen) > 2 || len(seen) == 2 && len(seen[0]) != 1 || !slices.Equal(seen[len(seen)-1], whole.Edits[draftName]) {
			t.Fatalf("got %v, want %v at last", seen, whole.Edits)
		}
	})
}

func FuzzReply(f *testing.F) {
	for _, seed := range []string{goodReply, fixed, "```\n" + fixed + "```", deltas(goodReply, 40), `{"response": "{\"text\": \"x\"}"}`, `{"a":{"a":`, ""} {
		f.Add(draft, seed, uint8(20))
	}
	f.Fuzz(func(t *testing.T, src, output string, scope uint8) {
		request := Request{Mode: Fix, Files: only(src), Findings: []finding.Finding{{ID: "f1", Place: at(text.Span{End: int(scope)})}, {ID: "f2"}}}
		streamOf(request, func(d Drafted) { applied(t, src, d.Fix.Edits[draftName]) })(output)
		newFixSet(request, request.Findings, "a", nil).readBroken(output)
		findCritique(request, output, true)
		for _, mode := range []Mode{Fix, Tests, Advise} {
			var reply Reply
			reply.read(Request{Mode: mode, Files: only(src), Scope: at(text.Span{End: int(scope)})}, unwrap(output).answer)
			if got := applied(t, src, reply.Edits[draftName]); mode == Advise && got != src {
				t.Errorf("advice changed the text to %q", got)
			}
		}
	})
}

func BenchmarkHostileReply(b *testing.B) {
	for name, unit := range map[string]string{"open": `{"a":`, "broken": `{"a"}`, "many": `{"message":""}`, "edits": `"edits":[{}`, "fences": "```\n"} {
		for _, size := range []int{100 << 10, 1 << 20} {
			output := strings.Repeat(unit, size/len(unit))
			b.Run(fmt.Sprintf("%s/%dkB", name, size>>10), func(b *testing.B) {
				for b.Loop() {
					streamOf(Request{Mode: Fix, Files: only(draft)}, func(Drafted) {})(output)
					new(Reply).read(Request{Mode: Fix, Files: only(draft)}, unwrap(output).answer)
				}
			})
		}
	}
}
