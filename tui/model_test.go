package tui

import (
	"fmt"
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
	"redline/core/session/input"
	"redline/core/studio"
	"redline/core/sys/config"
	"redline/core/sys/testkit"
	"redline/tui/ui/draw"
	"redline/tui/ui/keys"
	"redline/tui/ui/theme"
)

// open gives the screen's model on a draft and a verdict in a scratch folder.
func open(t testing.TB, name, draft, verdict string) *model {
	dir := t.TempDir()
	paths := []string{filepath.Join(dir, name), filepath.Join(dir, "verdict.md")}
	testkit.Write(t, paths[0], draft)
	testkit.Write(t, paths[1], verdict)
	in, err := input.Load(nil, paths[0], paths[1])
	testkit.Must(t, err)
	session, err := studio.OpenDraft(in, studio.Options{StateDir: filepath.Join(dir, "state"), Config: config.Default()})
	testkit.Must(t, err)
	t.Cleanup(func() { _ = session.Close() })
	bindings, err := keys.New(nil)
	testkit.Must(t, err)
	m := newModel(draw.NewKit(theme.New("dark", colorprofile.TrueColor), bindings), session, Options{})
	m.send(tea.WindowSizeMsg{Width: 120, Height: 40})
	return m
}

// send is what the program does with a message, less the commands.
func (m *model) send(msg tea.Msg) string {
	m.Update(msg)
	return m.View().Content
}

func key(name string) tea.Msg {
	if code, named := map[string]rune{"enter": tea.KeyEnter, "esc": tea.KeyEscape, "tab": tea.KeyTab}[name]; named {
		return tea.KeyPressMsg{Code: code}
	}
	return tea.KeyPressMsg{Code: []rune(name)[0], Text: name}
}

func sample(t testing.TB, name string) string {
	content, err := os.ReadFile(filepath.Join("..", "testdata", "demo", name))
	testkit.Must(t, err)
	return string(content)
}

func TestAnyKeysAtAnySizeGiveASoundFrame(t *testing.T) {
	const hostile = "\x1b]0;title\a \u202e 漢字"
	draft := strings.ReplaceAll(sample(t, "draft.md"), "retry", "retry"+hostile)
	verdict := strings.ReplaceAll(sample(t, "verdict.md"), "e ", "e "+hostile)
	presses := strings.Fields("a r m M d i * u U F V y w A S X j k g G b / n N o : t s v c C L T ] [ ? q p enter enter enter enter esc esc esc tab 7")
	t.Chdir(t.TempDir())
	for seed := range uint64(6) {
		random := rand.New(rand.NewPCG(seed, 0))
		m := open(t, "plan\u202e.md", draft, verdict)
		for step := 0; step < 300 && m.draft.Session.Decided == nil; step++ {
			msg := key(presses[random.IntN(len(presses))])
			switch x, y := random.IntN(140), random.IntN(40); random.IntN(14) {
			case 0:
				msg = tea.WindowSizeMsg{Width: x + 1, Height: y + 1}
			case 1:
				msg = tea.MouseClickMsg{X: x, Y: y, Button: tea.MouseLeft}
			case 2:
				msg = tea.MouseWheelMsg{X: x, Y: y, Button: tea.MouseWheelDown}
			case 3:
				msg = tea.PasteMsg{Content: hostile}
			}
			rows := strings.Split(m.send(msg), "\n")
			if len(rows) != m.height {
				t.Fatalf("seed %d, step %d: %d rows on a screen of %d", seed, step, len(rows), m.height)
			}
			for _, row := range rows {
				if strings.Contains(row, "\x1b]") || strings.ContainsFunc(ansi.Strip(row), text.Hidden) || ansi.StringWidth(row) > m.width {
					t.Fatalf("seed %d, step %d, width %d: unsound row %q", seed, step, m.width, row)
				}
			}
		}
	}
}

// large is a design of about 200 KB, with a verdict of some number of suggestions.
func large(b *testing.B, findings int) *model {
	var draft, verdict strings.Builder
	draft.WriteString(sample(b, "draft.md"))
	for n := 0; draft.Len() < 200<<10; n++ {
		fmt.Fprintf(&draft, "\n## Part %d\n\nThe worker `step_%d` reads a batch, checks **each** row, and hands the rest on.\n", n, n)
	}
	verdict.WriteString("## Tier 3: SUGGESTIONS\n")
	for n := range findings {
		fmt.Fprintf(&verdict, "- **Limit %d:** Consider a time limit for `step_%d`.\n", n, n)
	}
	return open(b, "draft.md", draft.String(), verdict.String()+"\n## Verdict\n[x] **APPROVED**\n")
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
		} {
			b.Run(fmt.Sprintf("%s/%d findings", c.name, findings), func(b *testing.B) {
				m := large(b, findings)
				m.send(key("[")) // from the open questions to a suggestion
				for n := 0; b.Loop(); n++ {
					m.send(c.msgs[n%2])
				}
			})
		}
	}
}

func TestALateAnswerAboutTheBackgroundSettlesTheTheme(t *testing.T) {
	t.Setenv("COLORFGBG", "")
	m := open(t, "draft.md", sample(t, "draft.md"), sample(t, "verdict.md"))
	dark := m.send(nil)
	*m.kit.Theme = *theme.New("auto", colorprofile.TrueColor)
	if m.send(nil) == dark || m.Init() == nil {
		t.Error("auto should start in its own tones, and ask")
	}
	if m.send(tea.BackgroundColorMsg{Color: color.Black}) != dark {
		t.Error("a black background should give the dark theme")
	}
}
