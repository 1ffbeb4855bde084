package markdown

import (
	"fmt"
	"strconv"
	"strings"

	"redline/core/doc/text"
)

// Changelog is how two texts differ, by the titles of their sections.
type Changelog struct{ Added, Removed, Moved, Changed []string }

// Lines gives a line such as "Changed: Design, Limits" for each sort of difference.
func (c Changelog) Lines() []string {
	var lines []string
	for i, titles := range [][]string{c.Added, c.Removed, c.Moved, c.Changed} {
		if len(titles) > 0 {
			lines = append(lines, fmt.Sprintf("%s: %s", []string{"Added", "Removed", "Moved", "Changed"}[i], strings.Join(titles, ", ")))
		}
	}
	return lines
}

// part is a section's own text, without its subsections.
type part struct{ key, title, text string }

// parts tells sections of one title apart by their order.
func (d *Doc) parts() (inOrder []part, byKey map[string]part) {
	byKey = map[string]part{}
	seen := map[string]int{}
	title, from := "the opening", 0
	add := func(end int) {
		seen[title]++
		p := part{key: title + "\x00" + strconv.Itoa(seen[title]), title: title, text: strings.TrimSpace(d.Text[from:end])}
		if p.text != "" {
			inOrder, byKey[p.key] = append(inOrder, p), p
		}
	}
	for _, section := range d.Sections {
		add(section.Start)
		title, from = section.Title, section.Start
	}
	add(len(d.Text))
	return inOrder, byKey
}

// Compare says which sections were added, removed, moved and changed.
func Compare(before, after *Doc) Changelog {
	var c Changelog
	oldParts, old := before.parts()
	newParts, now := after.parts()
	var oldOrder, newOrder strings.Builder
	for _, p := range oldParts {
		if _, kept := now[p.key]; kept {
			oldOrder.WriteString(p.key + "\n")
		} else {
			c.Removed = append(c.Removed, p.title)
		}
	}
	for _, p := range newParts {
		was, kept := old[p.key]
		if !kept {
			c.Added = append(c.Added, p.title)
			continue
		}
		newOrder.WriteString(p.key + "\n")
		if was.text != p.text {
			c.Changed = append(c.Changed, p.title)
		}
	}
	for _, e := range text.DiffLines(oldOrder.String(), newOrder.String()) {
		for key := range strings.Lines(e.New) {
			c.Moved = append(c.Moved, now[strings.TrimSuffix(key, "\n")].title)
		}
	}
	return c
}
