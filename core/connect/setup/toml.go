package setup

import (
	"errors"
	"fmt"
	"path/filepath"
	"reflect"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"redline/core/connect/launch"
	"redline/core/doc/text"
)

// serverTable is the MCP server in Codex's config.toml. The table is appended
// and cut as text, and the result is parsed to be sure that nothing else changed.
type serverTable struct {
	file  string
	value serverValue
}

func (serverTable) name() string   { return "MCP server" }
func (s serverTable) path() string { return s.file }

// ourTable matches the table as add writes it, with the blank line before it.
var ourTable = text.Pattern(`(?m)(?:^\r?\n)?^\[mcp_servers\.redline\]\r?\ncommand = (?:"(?:[^"\\\n]|\\.)*"|'[^'\n]*')\r?\nargs = \[.*\]\r?\nenv_vars = \[.*\]\r?\n`)

// parseTOML gives redline's server apart from all the other settings.
func parseTOML(src string) (ours any, rest map[string]any, err error) {
	rest = map[string]any{}
	if err := toml.Unmarshal([]byte(src), &rest); err != nil {
		return nil, nil, fmt.Errorf("it is not valid TOML (%s); correct it first", strings.TrimPrefix(err.Error(), "toml: "))
	}
	servers, isTable := rest["mcp_servers"].(map[string]any)
	ours = servers["redline"]
	delete(servers, "redline")
	if isTable && len(servers) == 0 {
		delete(rest, "mcp_servers")
	}
	return ours, rest, nil
}

func (s serverTable) add(src string) (string, error) {
	ours, _, err := parseTOML(src)
	if err != nil {
		return "", err
	}
	if ours != nil {
		table, _ := ours.(map[string]any)
		program, _ := table["command"].(string)
		if !filepath.IsAbs(program) || canRun(program) {
			return src, nil
		}
		without, err := s.remove(src) // redline has moved
		if err != nil {
			return src, err
		}
		src = without
	}
	// Codex gives a server only the variables that are listed.
	table, err := toml.Marshal(struct {
		Command   string   `toml:"command"`
		Args      []string `toml:"args"`
		Variables []string `toml:"env_vars"`
	}{s.value.Command, s.value.Args, launch.Variables()})
	if err != nil {
		return "", err
	}
	added := "[mcp_servers.redline]\n" + string(table)
	if src != "" {
		added = "\n" + added
	}
	updated := src + text.WithLineEnd(added, text.LineEnd(src))
	if _, _, err := parseTOML(updated); err != nil {
		return "", errors.New("its mcp_servers cannot take another table; write each server as [mcp_servers.NAME] first")
	}
	return updated, nil
}

func (serverTable) remove(src string) (string, error) {
	ours, before, err := parseTOML(src)
	if err != nil || ours == nil {
		return src, err
	}
	updated := ourTable().ReplaceAllLiteralString(src, "")
	left, after, err := parseTOML(updated)
	if err != nil || left != nil || !reflect.DeepEqual(before, after) {
		return src, errTheirs
	}
	return updated, nil
}
