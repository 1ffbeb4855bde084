package diagram_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"

	"redline/core/doc/diagram"
	"redline/core/doc/markdown"
	"redline/core/doc/text"
)

var update = flag.Bool("update", false, "rewrite the drawings in testdata")

// draw also checks what holds for every drawing: it fits, and is safe to print.
func draw(t *testing.T, source string, width int) (picture string, isOutline bool) {
	t.Helper()
	d, err := diagram.Parse(source)
	if err != nil {
		t.Fatalf("%v\n%s", err, source)
	}
	drawing := d.Draw(width)
	var out strings.Builder
	for _, row := range drawing.Rows {
		if row.Width() > width || text.Visible(row.String()) != row.String() {
			t.Fatalf("the row %q is unsafe, or wider than %d\n%s", row, width, source)
		}
		out.WriteString(strings.TrimRight(row.String(), " ") + "\n")
	}
	return out.String(), drawing.Outline
}

func examples(t testing.TB) *txtar.Archive {
	archive, err := txtar.ParseFile("testdata/drawings.txtar")
	if err != nil {
		t.Fatal(err)
	}
	return archive
}

func TestExamples(t *testing.T) {
	archive, source := examples(t), ""
	for i, file := range archive.Files {
		var width int
		if _, err := fmt.Sscanf(file.Name, "in %d columns", &width); err != nil {
			source = string(file.Data)
			continue
		}
		got, _ := draw(t, source, width)
		if withCRLF, _ := draw(t, text.WithLineEnd(source, "\r\n"), width); withCRLF != got {
			t.Errorf("CRLF changes the drawing of\n%s", source)
		}
		if diff := cmp.Diff(text.WithLineEnd(string(file.Data), "\n"), got); diff != "" && !*update {
			t.Errorf("%s%s", source, diff)
		}
		archive.Files[i].Data = []byte(got)
	}
	if *update {
		if err := os.WriteFile("testdata/drawings.txtar", txtar.Format(archive), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

func TestSpellingsOfOneDiagram(t *testing.T) {
	for _, same := range [][]string{
		{"graph TD\nA -->|yes| B", "flowchart LR;A-- yes -->B;", "graph\nA --> |\"yes\"| B", "graph BT\ndirection LR\nA -- \"yes\" ---> B"},
		{"graph TD\nA -.->|a-b| B", "graph TD\nA -. a-b .-> B", "graph TD\nA-..->|a-b|B"},
		{"graph TD\nA ==>|x| B", "graph TD\nA == x ==> B"},
		{"graph TD\nA ---|x| B", "graph TD\nA -- x --- B"},
		{"graph TD\nA\nB\nC\nA-->C\nB-->C\nC-->D", "graph TD\nA & B --> C --> D"},
		{"graph TD\nA\nB", "graph TD\nA ~~~ B"},
		{"graph TD\nmy-id[a<br>b]", `graph TD` + "\n" + `A["a\nb"]`, "graph TD\nA[[a <BR /> b]]", "graph TD\nA[/a<br>b\\]", "graph TD\nA>a<br>b]"},
		{"graph TD\nA[\"x[0] < #quot;y#quot;; #1\"]", "graph TD\nA[\"x#91;0] &lt; &quot;y&#34;; #35;1\"]"},
		{"graph TD\nA-->B\nsubgraph S\nB\nend\nsubgraph T\nB-->C\nend", "graph TD\nA\nsubgraph one [S]\nB\nend\nsubgraph \"T\"\nC\nend\nA-->B-->C"},
		{"stateDiagram\nstate \"Long name\" as a\na --> b", "stateDiagram-v2\ndirection LR\na : Long name\na-->b:"},
		{"sequenceDiagram\nA->>+B: x\nB-->>-A: y", "sequenceDiagram\nactor a as A\na ->> B : x\nactivate B\nB-->>a:y\ndeactivate B"},
	} {
		want, _ := draw(t, same[0], 60)
		for _, source := range same[1:] {
			if got, _ := draw(t, source, 60); got != want {
				t.Errorf("%s\nis drawn as\n%s\nand not as\n%s", source, got, want)
			}
		}
	}
}

func TestLabelsKeepTheirCharacters(t *testing.T) {
	for typed, want := range map[string]string{
		"List<int> *a* `b`":   "List<int> *a* `b`",
		"a &notes; #fff; &b":  "a &notes; #fff; &b",
		"red \x1b[31m":        `red \x1b[31m`,
		"#27;":                `\x1b`,
		"設計 ⚙\ufe0f 👩\u200d💻": "設計 ⚙ 👩💻",
		"\u0301":              "◌\u0301",
	} {
		if got, _ := draw(t, "graph TD\nA[\""+typed+"\"]", 60); !strings.Contains(got, "│ "+want+" │") {
			t.Errorf("%q is drawn as\n%s", typed, got)
		}
	}
}

func chain(header, link string, nodes int) string {
	var out strings.Builder
	out.WriteString(header + "\n")
	for i := range nodes - 1 {
		fmt.Fprintf(&out, link+"\n", i, i+1)
	}
	return out.String()
}

func TestWhatIsNotUnderstoodIsRefused(t *testing.T) {
	for header, bodies := range map[string][]string{
		"": {"", "pie\n\"a\": 1", "---\ntitle: x\n---\ngraph TD\nA", "graph XY\nA", strings.Repeat("%% long\n", 5000) + "graph TD\nA"},
		"graph TD": {
			"", "A -> B", "A -->", "A B", "A[open --> B[b]", "A@{ shape: cyl }", "A e1@--> B", "A <--- B", "A ~~~|x| B", "A --> end",
			"A[one]\nA[two]", "end", "subgraph S\nA", "subgraph\nA\nend", "subgraph S\nT\nend\nsubgraph T\nS\nend", "accTitle: x",
			strings.Repeat("A & ", 40) + "A --> " + strings.Repeat("B & ", 40) + "B", chain("", "n%d --> n%d", 1000),
		},
		"stateDiagram-v2": {
			"a -> b", "state a {\nb", "}", "state a {\nb\n--\nc\n}", "state a {\nstate a {\n}\n}", "note left of a\nwords", "a:::red --> b",
			chain("", "n%d --> n%d", 1000),
		},
		"sequenceDiagram": {
			"", "A->>B", "alt x\nA->>B: y", "A->>B: y\nend", "loop\nA->>B: y\nelse\nend", "box Blue\nparticipant A\nend", "create participant C",
			"activate Z", "Note left of A,B: x", "autonumber 10\nA->>B: y", chain("", "n%d->>n%d: x", 1000),
		},
	} {
		for _, body := range bodies {
			if _, err := diagram.Parse(header + "\n" + body); err == nil {
				t.Errorf("%s %s was accepted", header, text.Excerpt(body))
			}
		}
	}
}

func TestTanglesBecomeOutlines(t *testing.T) {
	for _, source := range []string{
		chain("graph TD", "n%d --> n%d", 200),
		chain("graph TD", "n%d --> n%[2]d\nn0 --> n%[2]d", 60),
		"graph TD\na & b & c & d & e --> f & g & h & i & j",
		"graph TD\nsubgraph S\nA\nend\nS --> A",
	} {
		got, isOutline := draw(t, source, 100)
		if !isOutline || strings.Count(got, "▶") < strings.Count(source, "-->") {
			t.Errorf("%s\nis shown as\n%s", source, got)
		}
	}
}

func TestOnlyClosedMermaidFencesHoldDiagrams(t *testing.T) {
	for source, want := range map[string]bool{
		"```mermaid\ngraph TD\nA\n```":  true,
		"~~~ Mermaid\ngraph TD\nA\n~~~": true,
		"```mermaid\ngraph TD\nA\n":     false,
		"```text\ngraph TD\nA\n```":     false,
		"```mermaid\npie\n```":          false,
	} {
		doc, err := markdown.Parse(source)
		if err != nil || (diagram.InBlock(source, doc.Blocks[0]) != nil) != want {
			t.Errorf("%q: want a diagram: %v (%v)", source, want, err)
		}
	}
}

// Each message must run between its own two lifelines, under its own label.
func TestSequencesReadBackAsTheirMessages(t *testing.T) {
	for seed := range uint64(300) {
		r := rand.New(rand.NewPCG(seed, 1))
		count := 2 + r.IntN(5)
		source := "sequenceDiagram\n"
		for i := range count {
			source += fmt.Sprintf("participant p%d as %s\n", i, strings.Repeat("name ", 1+r.IntN(4)))
		}
		var want, got []string
		source += "loop\n"
		for i := range 1 + r.IntN(8) {
			from, to := r.IntN(count), r.IntN(count)
			source += fmt.Sprintf("p%d->>p%d: %s #%d\n", from, to, strings.Repeat("word ", r.IntN(12)), i)
			want = append(want, fmt.Sprint("#", i), fmt.Sprint(from, to))
		}
		picture, isOutline := draw(t, source+"end", 50+r.IntN(60))
		lifelineAt := map[int]int{}
		for line := range strings.Lines(picture) {
			row := []rune(line)
			for x, c := range row {
				start := x
				switch c {
				case '┬':
					lifelineAt[x] = len(lifelineAt)
				case '#':
					got = append(got, string(row[x:x+2]))
				case '▶':
					for start--; row[start] == '─'; {
						start--
					}
					got = append(got, fmt.Sprint(lifelineAt[start], lifelineAt[x+1]))
				case '◀':
					for start++; row[start] == '─'; {
						start++
					}
					if row[start] == '╯' {
						start = x - 1
					}
					got = append(got, fmt.Sprint(lifelineAt[start], lifelineAt[x-1]))
				}
			}
		}
		if diff := cmp.Diff(want, got); diff != "" || isOutline {
			t.Fatalf("%s\n%s%s", source, picture, diff)
		}
	}
}

// FuzzDraw checks that whatever is understood can be drawn, and that the width
// loses no label. The letters that it looks for are in none of our own words.
func FuzzDraw(f *testing.F) {
	for _, file := range examples(f).Files {
		if strings.HasSuffix(file.Name, ".mmd") {
			f.Add(string(file.Data), uint8(60))
		}
	}
	f.Fuzz(func(t *testing.T, source string, extra uint8) {
		if _, err := diagram.Parse(source); err != nil {
			return
		}
		picture, _ := draw(t, source, 12+int(extra))
		narrow, _ := draw(t, source, 12)
		if strings.Contains(narrow, "(") {
			return // an outline adds the ids of participants that share a name
		}
		for _, letter := range "QXZ" {
			if strings.ContainsRune(narrow, letter) && !strings.ContainsRune(picture, letter) {
				t.Errorf("%c is lost from\n%s", letter, picture)
			}
		}
	})
}

func BenchmarkDraw(b *testing.B) {
	sources := map[string]string{
		"1000 nodes": chain("graph TD", "n%d --> n%d", 1000),
		"300 nodes":  chain("graph TD", "n%d --> n%d", 300),
		"tangle":     chain("graph TD", "n%d --> n%[2]d\nn0 --> n%[2]d", 38),
		"crossed":    "graph TD\na & b & c & d & e & f & g --> h & i & j & k & l & m & n --> o & p & q & r & s & t & u",
		"sequence":   chain("sequenceDiagram", "a->>b: message %d of %d", 600),
		"usual":      string(examples(b).Files[0].Data),
	}
	for name, source := range sources {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if d, err := diagram.Parse(source); err == nil {
					d.Draw(200)
				}
			}
		})
	}
}
