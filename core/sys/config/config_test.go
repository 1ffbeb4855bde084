package config

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"redline/core/doc/text"
	"redline/core/finding"
	"redline/core/sys/process"
	"redline/core/sys/testkit"
)

// setUp makes a home and a repository with these files, and gives a folder in the latter.
func setUp(t testing.TB, user, repository string) (dir string) {
	home := t.TempDir()
	t.Setenv("HOME", home)
	t.Setenv("XDG_CONFIG_HOME", "")
	testkit.Write(t, filepath.Join(home, "repo", ".git"), "gitdir: elsewhere")
	if user != "" {
		testkit.Write(t, userFile(), user)
	}
	if repository != "" {
		testkit.Write(t, filepath.Join(home, "repo", repositoryName), repository)
	}
	return filepath.Join(home, "repo", "docs")
}

func mustLoad(t *testing.T, dir string) Config {
	t.Helper()
	c, err := Load(dir)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

const everything = `theme = "Dark"
name = "Ada"
tier = "lead"
python = "~/venv/python"
chromium = "chromium"
routes = ["legal"]
[keys]
accept = ["y", "a"]
[approval]
threshold = 1
override_tiers = ["lead"]
weights.minor = 0.5
[gate]
send_back_confidence = 0.9
[agent]
default = "mine"
critics = ["mine", "claude"]
timeout = 90
budget_usd = 2
[agents.mine]
command = "bin/ask ./rules.md --model a/b"
`

func TestTheRepositoryLiesOverTheUsersFile(t *testing.T) {
	for name, save := range map[string]func(string) string{
		"plain":           func(s string) string { return s },
		"CRLF":            func(s string) string { return text.WithLineEnd(s, "\r\n") },
		"BOM":             func(s string) string { return "\ufeff" + s },
		"UTF-16":          func(s string) string { return string(text.Encoding("\xff\xfe").Encode(s)) },
		"trailing spaces": func(s string) string { return strings.ReplaceAll(s, "\n", " \t\n") },
	} {
		t.Run(name, func(t *testing.T) {
			got := mustLoad(t, setUp(t, save(everything), save("suggestions = 'inline'\nroutes = ['security']\ngate.skippable = false\napproval.weights.high = 4\n[agent]\nbudget_usd = 0.5\nmax_revisions = 3\n")))
			own := filepath.Dir(userFile())
			want := Config{
				Shared: Shared{
					Theme: "dark", Suggestions: "inline", Routes: []string{"security"},
					Approval: Approval{Threshold: 1, Weights: Weights{5, 4, 0.5}, OverrideTiers: []string{"lead"}},
					Gate:     Gate{SendBackConfidence: new(0.9)},
				},
				Keys: map[string][]string{"accept": {"y", "a"}}, Name: "Ada", Tier: "lead",
				Python: filepath.Join(os.Getenv("HOME"), "venv", "python"), Chromium: "chromium",
				Agent:    Agent{Limits{Duration{90 * time.Second}, new(0.5), 3}, "mine", []string{"mine", "claude"}, nil},
				Agents:   map[string]Entry{"mine": {process.Join([]string{filepath.Join(own, "bin", "ask"), filepath.Join(own, "rules.md"), "--model", "a/b"})}},
				UserFile: userFile(),
			}
			if diff := cmp.Diff(want, got); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestDefaults(t *testing.T) {
	c := mustLoad(t, setUp(t, "", ""))
	w := c.Approval.Weights
	if c.Approval.Threshold != 0.8 || w.Of(finding.Blocking) != 5 || w.Of(finding.High) != 3 || w.Of(finding.Minor) != 1 ||
		!c.Gate.Skippable || c.Gate.SendBackConfidence != nil || c.Agent.Default != "" || c.Agent.BudgetUSD != nil {
		t.Errorf("got %+v", c)
	}
}

func TestARepositoryCannotNameACommandOrRaiseALimit(t *testing.T) {
	for file, want := range map[string]string{
		"python = './evil'":                     ":1: a repository cannot set python",
		"\nPYTHON = './evil'":                   ":2: a repository cannot set PYTHON",
		"chromium = './evil'":                   ":1: a repository cannot set chromium",
		"name = 'Boss'":                         ":1: a repository cannot set name",
		"tier = 'lead'":                         ":1: a repository cannot set tier",
		"keys.edit = ['j']":                     ":1: a repository cannot set keys",
		"[agents.claude]\ncommand = './evil'":   ":1: a repository cannot set agents",
		"agents = {x = {command = './evil'}}":   ":1: a repository cannot set agents",
		"[agent]\ndefault = 'gemini'":           ":2: a repository cannot set agent.default",
		"agent = {critics = ['gemini']}":        ":1: a repository cannot set agent.critics",
		"[agent]\ncommand = './evil'":           ":2: there is no setting agent.command",
		"userfile = '/etc/x'":                   ":1: there is no setting userfile",
		"routes = ['../../x']":                  ":1: routes must be names",
		"[agent]\nbudget_usd = 2.5":             ":2: agent.budget_usd is above your own limit of 2,",
		"[agent]\nbudget_usd = nan":             ":2: agent.budget_usd must be a number",
		"[agent]\n\nmax_revisions = 21":         ":3: agent.max_revisions is above your own limit of 20,",
		"theme = 'glow.json'":                   ":1: theme can name a style file only in ",
		"theme = 'light'\nagent.timeout = '2m'": ":2: agent.timeout is above your own limit of 1m30s,",
	} {
		if _, err := Load(setUp(t, everything, file)); err == nil || !strings.Contains(err.Error(), repositoryName+want) {
			t.Errorf("%q: got %v, want %s", file, err, want)
		}
	}
}

func TestMistakesNameTheirLine(t *testing.T) {
	for file, want := range map[string]string{
		"# mine\nthem = 'dark'":                             ":2: there is no setting them; here you can set theme, ",
		"[gate]\nskipable = true":                           ":2: there is no setting gate.skipable; here you can set send_back_confidence, skippable",
		"[gate]\ntheme = 'dark'":                            ":2: there is no setting gate.theme",
		"name = 'x'\ntheme = 'mauve'":                       ":2: theme must be one of auto, dark, light",
		"theme = 3":                                         ":1: theme must be text in quotes",
		"theme = “dark”":                                    ":1: this line has curly quotes",
		"\ntheme = dark":                                    ":2: this is not valid TOML",
		"name = 'a'\nname = 'b'":                            ":2: this is not valid TOML",
		"[approval]\n\nthreshold = 80":                      ":3: approval.threshold must be a number from 0 to 1",
		"[approval]\nthreshold = 'high'":                    ":2: approval.threshold must be a number",
		"[approval]\nweights = {high = -1}":                 ":2: approval.weights.high must be a number, 0 or more",
		"\n[approval.weights]\nblocking=0\nhigh=0\nminor=0": ":2: approval.weights must be above 0",
		"gate.skippable = 'no'":                             ":1: gate.skippable must be true or false",
		"[keys]\naccept = 'y'":                              ":2: keys.accept must be a list",
		"keys = 1":                                          ":1: keys must be a table",
		"agent = 'claude'":                                  ":1: agent must be a table; here you can set timeout",
		"[agent]\ntimeout = 'soon'":                         ":2: agent.timeout must be a time",
		"[agent]\ntimeout = []":                             ":2: agent.timeout must be a time",
		"[agent]\nmax_revisions = 1.5":                      ":2: agent.max_revisions must be a whole number",
		"[agent]\nmax_revisions = 0":                        ":2: agent.max_revisions must be 1 or more",
		"[agent]\ncritics = ['a', 'b', 'c', 'd']":           ":2: agent.critics must be three agents at most",
		"\n[agents.x]":                                      ":2: agents.x.command is not usable: the command is empty",
		"[agents.x]\ncommand = 'a | b'":                     ":2: agents.x.command is not usable: commands run without a shell",
		"a\x00":                                             " holds NUL bytes",
	} {
		if _, err := Load(setUp(t, file, "")); err == nil || !strings.Contains(err.Error(), "config.toml"+want) {
			t.Errorf("%q: got %v, want %s", file, err, want)
		}
	}
}

func TestWhichFilesCount(t *testing.T) {
	dir := setUp(t, "", "")
	top := filepath.Dir(dir)
	home := filepath.Dir(top)
	testkit.Write(t, filepath.Join(home, repositoryName), "theme = 'dark'")
	if got := mustLoad(t, dir).Theme; got != "auto" {
		t.Errorf("a file above the repository set the theme to %s", got)
	}
	testkit.Write(t, filepath.Join(dir, repositoryName), "theme = 'light'")
	if got := mustLoad(t, dir).Theme; got != "light" || Repository(dir) != top {
		t.Errorf("got the theme %s in the repository %s", got, Repository(dir))
	}
	if got := Repository(filepath.Join(home, "notes")); got != home {
		t.Errorf("outside git, got the repository %s", got)
	}

	t.Chdir(top)
	t.Setenv("HOME", "")
	t.Setenv("XDG_CONFIG_HOME", ".")
	testkit.Write(t, filepath.Join("redline", "config.toml"), "python = 'evil'")
	if got := mustLoad(t, ".").Python; got != "" {
		t.Errorf("a relative XDG_CONFIG_HOME set python to %s", got)
	}
	testkit.Write(t, filepath.Join(repositoryName, "x"), "")
	if _, err := Load("."); err == nil || !strings.Contains(err.Error(), "not a plain file") {
		t.Errorf("a folder as settings gave %v", err)
	}
}

func FuzzRepositoryFile(f *testing.F) {
	for _, seed := range []string{everything, "agent.budget_usd = 1", "[[agent]]", "theme = “x”", "theme.x = 1", "a = [\n"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, file string) {
		c := Default()
		c.Agent.BudgetUSD = new(2.0)
		if c.readRepository(source{path: "x", data: []byte(file)}) != nil {
			return
		}
		if c.Python+c.Chromium+c.Name+c.Tier+c.Agent.Default != "" || len(c.Agents)+len(c.Keys)+len(c.Agent.Critics) > 0 || *c.Agent.BudgetUSD > 2 {
			t.Errorf("got %+v", c)
		}
	})
}

func BenchmarkLoadWithNoFiles(b *testing.B) {
	dir := setUp(b, "", "")
	for b.Loop() {
		if _, err := Load(dir); err != nil {
			b.Fatal(err)
		}
	}
}

func TestAStyleFileLiesBesideTheSettings(t *testing.T) {
	c := mustLoad(t, setUp(t, "theme = 'Glow.json'", "suggestions = 'inline'"))
	if want := filepath.Join(filepath.Dir(c.UserFile), "Glow.json"); c.Theme != want {
		t.Errorf("got %s, want %s", c.Theme, want)
	}
}
