package setup

import (
	_ "embed"
	"errors"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tailscale/hujson"

	"redline/core/sys/process"
)

// part is one thing that setup puts in a file. Both changes are from text to
// text, and leave a file that needs neither as it is. A missing file is "".
type part interface {
	name() string
	path() string
	add(src string) (string, error)
	remove(src string) (string, error)
}

// errTheirs means that the person has made a part their own, so it is left as it is.
var errTheirs = errors.New("it has been changed by hand")

func canRun(program string) bool {
	_, err := exec.LookPath(program)
	return err == nil
}

// hookEntry is the plan hook, in a list under hooks.EVENT.
type hookEntry struct {
	file, event, commandKey string
	agent, program          string
	value                   any
	version                 int // of the file's format, if it states one
}

func (hookEntry) name() string   { return "hook" }
func (h hookEntry) path() string { return h.file }

// registered is a hook of ours in a file, however it got there.
type registered struct {
	list    *hujson.Value // the list to take it out of
	index   int
	command *hujson.Value
	words   []string
}

func (h hookEntry) find(root *hujson.Value) (registered, bool) {
	entries := member(member(root, "hooks"), h.event)
	for n, entry := range elements(entries) {
		places := []registered{{list: entries, index: n, command: member(entry, h.commandKey)}}
		group := member(entry, "hooks")
		for i, inner := range elements(group) {
			place := registered{list: group, index: i, command: member(inner, h.commandKey)}
			if len(elements(group)) == 1 {
				place.list, place.index = entries, n // the group is there only for it
			}
			places = append(places, place)
		}
		for _, place := range places {
			place.words, _ = process.Split(strings.TrimSuffix(stringOf(place.command), orSucceed)) // a script is not ours
			if h.isOurs(place.words) {
				return place, true
			}
		}
	}
	return registered{}, false
}

// isOurs also knows a command that the person has put behind env or the like.
func (h hookEntry) isOurs(words []string) bool {
	for i := 0; i+2 < len(words); i++ {
		isRedline := words[i] == h.program || strings.HasPrefix(filepath.Base(words[i]), "redline")
		if isRedline && words[i+1] == "hook" && words[i+2] == h.agent {
			return true
		}
	}
	return false
}

func (h hookEntry) add(src string) (string, error) {
	src, root, err := parseOrStart(src)
	if err != nil {
		return "", err
	}
	if h.version != 0 && member(root, "version") == nil {
		return h.add(appendTo(src, root, "version", h.version))
	}
	old, found := h.find(root)
	if !found {
		return put(src, root, []string{"hooks", h.event}, []any{h.value})
	}
	if old.words[1] != "hook" || !filepath.IsAbs(old.words[0]) || canRun(old.words[0]) {
		return src, nil
	}
	// redline has moved. Only its path changes, since the rest may be the person's.
	_, rest, _ := strings.Cut(stringOf(old.command), " hook "+h.agent)
	return replace(src, old.command, process.Join([]string{h.program, "hook", h.agent})+rest), nil
}

func (h hookEntry) remove(src string) (string, error) {
	for !isBlank(src) {
		root, err := parse(src)
		if err != nil {
			return "", err
		}
		old, found := h.find(root)
		if !found {
			break
		}
		src = cut(src, old.list, old.index)
	}
	return src, nil
}

// serverEntry is the MCP server, as mcpServers.redline.
type serverEntry struct {
	file  string
	value serverValue
}

func (serverEntry) name() string   { return "MCP server" }
func (s serverEntry) path() string { return s.file }

func (s serverEntry) add(src string) (string, error) {
	src, root, err := parseOrStart(src)
	if err != nil {
		return "", err
	}
	old := member(member(root, "mcpServers"), "redline")
	if old == nil {
		return put(src, root, []string{"mcpServers", "redline"}, s.value)
	}
	if !isOurServer(old) {
		return src, errTheirs
	}
	command := member(old, "command")
	if !filepath.IsAbs(stringOf(command)) || canRun(stringOf(command)) {
		return src, nil
	}
	return replace(src, command, s.value.Command), nil
}

func isOurServer(entry *hujson.Value) bool {
	return slices.ContainsFunc(elements(member(entry, "args")), func(arg *hujson.Value) bool { return stringOf(arg) == "mcp" })
}

func (serverEntry) remove(src string) (string, error) {
	if isBlank(src) {
		return src, nil
	}
	root, err := parse(src)
	if err != nil {
		return "", err
	}
	servers := member(root, "mcpServers")
	old := member(servers, "redline")
	if old == nil {
		return src, nil
	}
	if !isOurServer(old) {
		return src, errTheirs
	}
	return cut(src, servers, indexOf(servers, "redline")), nil
}

//go:embed skill.md
var skill string

// skillFile tells the agent how to open a file, or its last reply, for review.
type skillFile string

func (skillFile) name() string   { return "skill" }
func (s skillFile) path() string { return string(s) }

func (skillFile) add(src string) (string, error) {
	if src != "" && src != skill {
		return src, errTheirs
	}
	return skill, nil
}

func (skillFile) remove(src string) (string, error) {
	if src != "" && src != skill {
		return src, errTheirs
	}
	return "", nil
}
