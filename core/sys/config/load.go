package config

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"redline/core/doc/text"
	"redline/core/sys/process"
)

const repositoryName = ".redline.toml"

// Load reads the settings that hold for a draft in dir.
func Load(dir string) (Config, error) {
	c := Default()
	c.UserFile = userFile()
	if err := load(c.UserFile, c.readUser); err != nil {
		return Config{}, err
	}
	_, nearest := climb(dir)
	if err := load(nearest, c.readRepository); err != nil {
		return Config{}, err
	}
	return c, nil
}

// Repository is the top of the git repository that holds dir; outside one, the
// nearest folder with a .redline.toml; and otherwise "".
func Repository(dir string) string {
	top, nearest := climb(dir)
	if top == "" && nearest != "" {
		return filepath.Dir(nearest)
	}
	return top
}

// climb goes up from dir to the top of its repository, noting the nearest settings.
func climb(dir string) (top, nearest string) {
	dir, _ = filepath.Abs(dir) // without a working folder there is nothing to find
	for {
		if path := filepath.Join(dir, repositoryName); nearest == "" && exists(path) {
			nearest = path
		}
		if exists(filepath.Join(dir, ".git")) {
			return dir, nearest
		}
		parent := filepath.Dir(dir)
		if parent == dir {
			return "", nearest
		}
		dir = parent
	}
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// userFile is never relative, which would let a repository supply it.
func userFile() string {
	base := os.Getenv("XDG_CONFIG_HOME")
	if !filepath.IsAbs(base) {
		home, _ := os.UserHomeDir()
		if !filepath.IsAbs(home) {
			return ""
		}
		base = filepath.Join(home, ".config")
	}
	return filepath.Join(base, "redline", "config.toml")
}

func load(path string, read func(source) error) error {
	if !exists(path) {
		return nil
	}
	// A link to a pipe or a terminal would hang the read.
	if !text.IsFile(path) {
		return fmt.Errorf("%s is not a plain file; remove it, or put the settings in one", path)
	}
	file, err := text.ReadFile(path)
	if err != nil {
		return err
	}
	return read(source{path: path, data: []byte(text.WithLineEnd(file.Text, "\n"))})
}

func (c *Config) readUser(s source) error {
	if err := s.decode(c, ""); err != nil {
		return err
	}
	if isStyleFile(c.Theme) && c.Theme == filepath.Base(c.Theme) {
		c.Theme = "./" + c.Theme // anchor would leave a bare name for PATH
	}
	c.Theme = s.anchor(c.Theme)
	c.Python, c.Chromium = s.anchor(c.Python), s.anchor(c.Chromium)
	for name, entry := range c.Agents {
		if err := s.anchorCommand(&entry.Command, "agents."+name+".command"); err != nil {
			return err
		}
		c.Agents[name] = entry
	}
	if c.Launcher != "" {
		if err := s.anchorCommand(&c.Launcher, "launcher"); err != nil {
			return err
		}
	}
	return s.explain(cmp.Or(c.check(), c.Agent.check(), must(len(c.Agent.Critics) <= MaxCritics, "agent.critics", "three agents at most")))
}

func (c *Config) readRepository(s source) error {
	own := c.Agent.Limits
	file := repositoryFile{Shared: c.Shared, Agent: own}
	file.Agent.BudgetUSD = nil // or the decoder would write through to the user's own
	userFile := cmp.Or(c.UserFile, "$XDG_CONFIG_HOME/redline/config.toml")
	if err := s.decode(&file, userFile); err != nil {
		return err
	}
	file.Agent.BudgetUSD = cmp.Or(file.Agent.BudgetUSD, own.BudgetUSD)
	if file.Theme != c.Theme && isStyleFile(file.Theme) { // a style's prefixes are written to the terminal as they are
		return s.explain(&fault{"theme", "can name a style file only in " + userFile})
	}
	c.Shared, c.Agent.Limits = file.Shared, file.Agent
	return s.explain(cmp.Or(c.check(), c.Agent.check(), c.Agent.within(own, userFile)))
}

// anchor fixes a path to the settings file's folder. Left relative, it would
// name a file of whatever repository redline is run in. A bare name is for PATH.
func (s source) anchor(path string) string {
	if rest, ok := strings.CutPrefix(path, "~/"); ok {
		if home, err := os.UserHomeDir(); err == nil {
			return filepath.Join(home, rest)
		}
	}
	if path == "" || filepath.IsAbs(path) || path == filepath.Base(path) {
		return path
	}
	return filepath.Join(filepath.Dir(s.path), path)
}

// anchorCommand anchors a command's program, and those of its arguments that are plainly paths.
func (s source) anchorCommand(command *string, key string) error {
	words, err := process.Split(*command)
	if err != nil {
		return s.explain(&fault{key, "is not usable: " + err.Error()})
	}
	for i := range words {
		if i == 0 || strings.HasPrefix(words[i], "~/") || strings.HasPrefix(words[i], "./") {
			words[i] = s.anchor(words[i])
		}
	}
	*command = process.Join(words)
	return nil
}
