package tui

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"time"

	tea "charm.land/bubbletea/v2"

	"redline/core/session/sessiontest"
	"redline/core/sys/config"
	"redline/core/sys/testkit"
	"redline/tui/panel/agent"
)

// design is a draft that goes on from an opening to some size, with a verdict of some number of suggestions.
func design(b *testing.B, opening string, size, findings int) *sessiontest.Place {
	var draft, verdict strings.Builder
	draft.WriteString(opening)
	for n := 0; draft.Len() < size; n++ {
		fmt.Fprintf(&draft, "\n## Part %d\n\nThe worker `step_%d` reads a batch, checks **each** row, and hands the rest on.\n", n, n)
	}
	verdict.WriteString("## Tier 3: SUGGESTIONS\n")
	for n := range findings {
		fmt.Fprintf(&verdict, "- **Limit %d:** Consider a time limit for `step_%d`.\n", n, n)
	}
	return sessiontest.New(b, "Ada", draft.String()).Put("verdict.md", verdict.String()+"\n## Verdict\n[x] **APPROVED**\n")
}

// BenchmarkAnswer times Update and View together, for each message.
func BenchmarkAnswer(b *testing.B) {
	for _, findings := range []int{10, 2000} {
		for _, c := range []struct {
			name string
			msgs [2]tea.Msg
		}{
			{"scroll", [2]tea.Msg{key("j"), key("k")}},
			{"next", [2]tea.Msg{key("]"), key("]")}},
			{"accept and undo", [2]tea.Msg{key("a"), key("u")}},
			{"resize", [2]tea.Msg{tea.WindowSizeMsg{Width: 80, Height: 24}, tea.WindowSizeMsg{Width: 160, Height: 45}}},
			{"verdict", [2]tea.Msg{key("V"), key("esc")}},
		} {
			b.Run(fmt.Sprintf("%s/%d findings", c.name, findings), func(b *testing.B) {
				m := open(design(b, sample(b, "draft.md"), 200<<10, findings))
				m.send(key("[")) // from the open questions to a suggestion
				for n := 0; b.Loop(); n++ {
					m.send(c.msgs[n%2])
				}
			})
		}
	}
}

// BenchmarkTyping times a key in a box on a 20 KB draft, which holds a sentence or 20 KB itself.
func BenchmarkTyping(b *testing.B) {
	const sentence = "The worker reads a batch and checks each row. "
	for _, box := range [][2]string{{"comment", "c"}, {"in place", "I"}, {"search", "/"}} {
		for name, held := range map[string]string{"a sentence": sentence, "20 KB of lines": strings.Repeat(sentence+"\n", 440), "20 KB in one line": strings.Repeat(sentence, 440)} {
			if box[0] == "search" && held != sentence {
				continue
			}
			b.Run(box[0]+"/"+name, func(b *testing.B) {
				m := open(design(b, "", 20<<10, 10))
				m.send(key(box[1]))
				m.send(tea.PasteMsg{Content: held})
				for n := 0; b.Loop(); n++ {
					m.send(key([]string{"x", "backspace"}[n%2]))
				}
			})
		}
	}
}

// BenchmarkArrivingFixes reports the longest that a key could wait while 200 fixes arrive at once.
func BenchmarkArrivingFixes(b *testing.B) {
	var longest time.Duration
	for b.Loop() {
		p := design(b, "", 20<<10, 200)
		p.Options.Config.Agents = map[string]config.Entry{"fake": {Command: "cat '" + p.Path("answer") + "'"}}
		p.Options.Config.Agent.Default = "fake"
		m := open(p)
		var edits []map[string]string
		for n, item := range p.Review().Findings.All() {
			edits = append(edits, map[string]string{"finding": item.ID, "find": fmt.Sprintf("`step_%d` reads", n), "replace": fmt.Sprintf("`step_%d` skims", n)})
		}
		answer, err := json.Marshal(map[string]any{"edits": edits})
		testkit.Must(b, err)
		p.Put("answer", string(answer))
		m.send(key("D"))
		m.send(key("enter"))
		call := m.draft.caller.Call
		<-call.Done
		var slowest time.Duration
		for len(call.Answered) < len(edits) {
			start := time.Now()
			m.send(agent.Arrived{})
			slowest = max(slowest, time.Since(start))
		}
		longest += slowest
	}
	b.ReportMetric(float64(longest.Microseconds())/1000/float64(b.N), "ms-longest")
}
