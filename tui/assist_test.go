//go:build unix

package tui

import (
	"math/rand/v2"
	"path/filepath"
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"redline/core/doc/text"
	"redline/core/sys/config"
	"redline/core/sys/testkit"
)

// One answer serves as a fix, as advice and as a critique.
const hostileAnswer = `{"verdict": "revise", "score": 3, "rationale": "No\u001b]0;x\u0007 漢字", "message": "Done\u001b]0;x\u0007\n\n# \u202e漢字",
 "findings": [{"title": "Bad\u001b]0;x", "quote": "10 seconds"}],
 "edits": [{"find": "10 seconds", "replace": "5\u001b]0;x s"}, {"find": "briefly down", "replace": ""}, {"find": "\u001b]0;x", "replace": "y"}]}`

func TestAnyKeysAroundAnAgentGiveASoundFrame(t *testing.T) {
	presses := strings.Fields("f f f Q R x x p W a a r m M i * u U y w v j L T ] ] [ n o enter enter enter enter enter enter esc esc tab")
	answer := filepath.Join(t.TempDir(), "answer")
	testkit.Write(t, answer, hostileAnswer)
	turns := 0
	for seed := range uint64(6) {
		random := rand.New(rand.NewPCG(seed, 0))
		m := open(t, "draft.md", sample(t, "draft.md"), sample(t, "verdict.md"))
		session := m.draft.Session
		session.Config.Agents = map[string]config.Entry{"good\u202e": {Command: "cat '" + answer + "'"}, "bad": {Command: "false"}}
		session.Config.Agent.Default, session.Config.Agent.Critics = "good\u202e", []string{"good\u202e", "bad"}
		var watch tea.Cmd
		for step := range 400 {
			msg := key(presses[random.IntN(len(presses))])
			switch x, y := random.IntN(140), random.IntN(40); random.IntN(12) {
			case 0:
				msg = tea.WindowSizeMsg{Width: x + 1, Height: y + 1}
			case 1:
				msg = tea.MouseClickMsg{X: x, Y: y, Button: tea.MouseLeft}
			case 2, 3, 4:
				if watch != nil {
					<-session.Call.Done
					msg, watch = watch(), nil
				}
			}
			before := session.Call
			if _, cmd := m.Update(msg); session.Call != nil && session.Call != before {
				watch = cmd
			}
			rows := strings.Split(m.View().Content, "\n")
			if len(rows) != m.height {
				t.Fatalf("seed %d, step %d: %d rows on a screen of %d", seed, step, len(rows), m.height)
			}
			for _, row := range rows {
				if strings.Contains(row, "\x1b]") || strings.ContainsFunc(ansi.Strip(row), text.Hidden) || ansi.StringWidth(row) > m.width {
					t.Fatalf("seed %d, step %d, width %d: unsound row %q", seed, step, m.width, row)
				}
			}
		}
		testkit.Must(t, m.Close())
		turns += len(session.Turns)
	}
	if turns < 20 {
		t.Errorf("only %d calls were made", turns)
	}
}
