package lint

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// The screen checks after every edit, so the search for a real path is bounded.
const (
	maxEntries  = 10_000
	maxSearches = 25
)

// repository answers questions about paths. It reads folders only to suggest one.
type repository struct {
	root     string
	entries  []entry // the shallowest first; nil until needed
	searches int
}

type entry struct {
	path, name string
	folder     bool
}

// has gives the benefit of the doubt to a path that it may not look at.
func (r *repository) has(name string) bool {
	_, err := os.Lstat(filepath.Join(r.root, name))
	return err == nil || errors.Is(err, fs.ErrPermission)
}

// nearest is the real path most like a missing one, or "": the same name
// elsewhere, or a slip of the finger in the same folder. alone means that no
// other is as near.
func (r *repository) nearest(missing string, folder bool) (best string, alone bool) {
	if r.searches++; r.searches > maxSearches {
		return "", false
	}
	if _, rest, nested := strings.Cut(missing, "/"); nested && r.has(rest) && path.Base(rest) != "__init__.py" {
		return rest, true
	}
	name := strings.ToLower(path.Base(missing))
	slips := min(2, len(strings.TrimSuffix(name, path.Ext(name)))/3)
	var namesakes, misspelt []string
	for _, e := range r.list(path.Dir(missing), maxEntries) {
		if e.folder == folder && distance(name, strings.ToLower(e.name)) <= slips {
			misspelt = append(misspelt, e.path)
		}
	}
	for _, e := range r.walk() {
		if e.folder == folder && strings.EqualFold(e.name, name) {
			namesakes = append(namesakes, e.path)
		}
	}
	least := maxPath
	if len(namesakes) > 1 { // a common name says little, so the folders must be alike too
		least = len(path.Dir(missing)) / 2
	}
	for _, candidate := range slices.Concat(misspelt, namesakes) {
		if d := distance(missing, candidate); d < least || d == least && best == "" {
			best, least, alone = candidate, d, true
		} else if d == least && candidate != best {
			alone = false
		}
	}
	return best, alone
}

func (r *repository) walk() []entry {
	if r.entries == nil {
		r.entries = r.list(".", maxEntries)
		for i := 0; i < len(r.entries) && len(r.entries) < maxEntries; i++ {
			if e := r.entries[i]; e.folder && !isForeign(e.name) {
				r.entries = append(r.entries, r.list(e.path, maxEntries-len(r.entries))...)
			}
		}
	}
	return r.entries
}

// isForeign reports whether a folder holds what tools made or fetched.
func isForeign(name string) bool {
	return name[0] == '.' && name != ".github" ||
		slices.Contains([]string{"node_modules", "vendor", "venv", "__pycache__", "build", "dist", "target"}, name)
}

// list is the first entries of a folder. One that cannot be read has none.
func (r *repository) list(folder string, most int) []entry {
	// The final dot fails at once on a named pipe, where opening would wait.
	dir, err := os.Open(filepath.Join(r.root, folder) + "/.")
	if err != nil {
		return nil
	}
	defer dir.Close()
	found, _ := dir.ReadDir(most)
	entries := make([]entry, len(found))
	for i, e := range found {
		entries[i] = entry{path.Join(folder, e.Name()), e.Name(), e.IsDir()}
	}
	slices.SortFunc(entries, func(a, b entry) int { return strings.Compare(a.name, b.name) })
	return entries
}

// distance is the fewest bytes to add, drop or change to make b of a.
func distance(a, b string) int {
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		diagonal := row[0]
		row[0]++
		for j := range len(b) {
			if a[i] != b[j] {
				diagonal++
			}
			diagonal, row[j+1] = row[j+1], min(diagonal, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(b)]
}
