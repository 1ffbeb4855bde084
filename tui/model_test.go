package tui

import (
	"flag"
	"image/color"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"
	"github.com/charmbracelet/x/ansi"

	"redline/core/doc/text"
	"redline/core/session/sessiontest"
	"redline/core/sys/config"
	"redline/core/sys/testkit"
	"redline/tui/panel/agent"
	"redline/tui/ui/draw"
	"redline/tui/ui/keys"
	"redline/tui/ui/theme"
)

// open gives the screen's model on a place's files and its verdict.md.
func open(p *sessiontest.Place) *model {
	bindings, err := keys.New(nil)
	testkit.Must(p, err)
	m := newModel(draw.NewKit(theme.New("dark", colorprofile.TrueColor), bindings), p.Open("verdict.md").Session, Options{})
	p.Cleanup(func() { testkit.Must(p, m.Close()) })
	m.send(tea.WindowSizeMsg{Width: 120, Height: 40})
	return m
}

// send is what the program does with a message, less the commands.
func (m *model) send(msg tea.Msg) string {
	m.Update(msg)
	return m.View().Content
}

func key(name string) tea.Msg {
	named := map[string]rune{"enter": tea.KeyEnter, "esc": tea.KeyEscape, "tab": tea.KeyTab, "backspace": tea.KeyBackspace, "right": tea.KeyRight}
	if code, isNamed := named[name]; isNamed {
		return tea.KeyPressMsg{Code: code}
	}
	return tea.KeyPressMsg{Code: []rune(name)[0], Text: name}
}

func sample(t testing.TB, name string) string {
	content, err := os.ReadFile(filepath.Join("..", "testdata", "demo", name))
	testkit.Must(t, err)
	return string(content)
}

// One answer serves as a fix, as advice, as a critique and as a sorting.
const hostileAnswer = `{"verdict": "revise", "score": 3, "rationale": "No\u001b]0;x\u0007 漢字", "message": "Done\u001b]0;x\u0007\n\n# \u202e漢字",
 "findings": [{"title": "Bad\u001b]0;x", "quote": "10 seconds"}], "checks": [], "groups": [{"units": [2, 3], "severity": "minor"}],
 "edits": [{"find": "10 seconds", "replace": "5\u001b]0;x s"}, {"find": "briefly down", "replace": ""}, {"find": "\u001b]0;x", "replace": "y"}]}`

func TestAnyKeysAtAnySizeGiveASoundFrame(t *testing.T) {
	const hostile = "\x1b]0;title\a \u202e 漢字"
	draft := strings.ReplaceAll(sample(t, "draft.md"), "retry", "retry"+hostile)
	verdict := strings.ReplaceAll(sample(t, "verdict.md"), "e ", "e "+hostile)
	presses := strings.Fields(`a a r m M d i * u U F V V y w A S X j k g G b / n N o : t s v v right c C L T ] [ ? q p . ; ~ ! @ B I + x H P |
		D f Q R J W enter enter enter enter enter enter enter enter esc esc esc esc tab 7`)
	t.Chdir(t.TempDir())
	turns := 0
	for seed := range uint64(*screens) {
		random := rand.New(rand.NewPCG(seed, 0))
		p := sessiontest.New(t, "Ada", draft).Put("verdict.md", verdict).Put("more\u202e.md", "# More\n\n"+hostile).Put("answer", hostileAnswer)
		p.Drafts = append(p.Drafts, "more\u202e.md")
		p.Options.Config.Agents = map[string]config.Entry{"good\u202e": {Command: "cat '" + p.Path("answer") + "'"}, "bad": {Command: "false"}}
		p.Options.Config.Agent.Default, p.Options.Config.Agent.Critics = "good\u202e", []string{"good\u202e", "bad"}
		m := open(p)
		for step := 0; step < 400 && p.Review().Decided == nil; step++ {
			msg := key(presses[random.IntN(len(presses))])
			switch x, y := random.IntN(140), random.IntN(40); random.IntN(16) {
			case 0:
				msg = tea.WindowSizeMsg{Width: x + 1, Height: y + 1}
			case 1:
				msg = tea.MouseClickMsg{X: x, Y: y, Button: tea.MouseLeft}
			case 2:
				msg = tea.MouseMotionMsg{X: x, Y: y, Button: tea.MouseLeft}
			case 3:
				msg = tea.MouseWheelMsg{X: x, Y: y, Button: tea.MouseWheelDown}
			case 4:
				msg = tea.PasteMsg{Content: hostile}
			case 5, 6:
				m.waitForAgent()
			}
			rows := strings.Split(m.send(msg), "\n")
			if len(rows) != m.layout.height {
				t.Fatalf("seed %d, step %d: %d rows on a screen of %d", seed, step, len(rows), m.layout.height)
			}
			for _, row := range rows {
				if strings.Contains(row, "\x1b]") || strings.ContainsFunc(ansi.Strip(row), text.Hidden) || ansi.StringWidth(row) > m.layout.width {
					t.Fatalf("seed %d, step %d, width %d: unsound row %q", seed, step, m.layout.width, row)
				}
			}
		}
		turns += len(p.Review().Turns)
	}
	if turns < 5 {
		t.Errorf("only %d calls were made", turns)
	}
}

var screens = flag.Int("screens", 10, "how many screens to press random keys on")

func (m *model) waitForAgent() {
	if call := m.draft.caller.Call; call != nil {
		<-call.Done
		m.Update(agent.Ended{})
	}
}

func TestALateAnswerAboutTheBackgroundSettlesTheTheme(t *testing.T) {
	t.Setenv("COLORFGBG", "")
	m := open(sessiontest.New(t, "Ada", sample(t, "draft.md")).Put("verdict.md", sample(t, "verdict.md")))
	*m.kit.Theme = *theme.New("auto", colorprofile.TrueColor)
	guessed := m.send(nil)
	if m.send(tea.BackgroundColorMsg{Color: color.Black}) == guessed || m.kit.Guessing {
		t.Error("a black background should settle the colours")
	}
}
