package export

import (
	"cmp"
	"slices"
)

// part is one file of a review with the findings that are shown in it.
type part struct {
	File
	revised  revision
	findings []Finding
}

func (f File) name() string { return cmp.Or(f.Name, f.Draft.Name) }

// parts gives each finding to the file that it names, or else to the first
// that it changes. The rest are on the whole review.
func (r Review) parts(revise func(File) revision) (parts []part, general []Finding) {
	home := map[string]int{}
	for i, f := range r.Files {
		parts = append(parts, part{File: f, revised: revise(f)})
		for _, pin := range f.Sheet.Pins {
			home[pin.Finding] = cmp.Or(home[pin.Finding], i+1)
		}
		for _, c := range f.Sheet.Changes {
			home[c.Finding] = cmp.Or(home[c.Finding], i+1)
		}
	}
	for _, f := range r.Findings {
		i := slices.IndexFunc(r.Files, func(file File) bool { return file.name() == f.Place.File })
		if i < 0 {
			i = home[f.ID] - 1
		}
		if len(parts) == 1 {
			i = 0
		}
		if i < 0 {
			general = append(general, f)
		} else {
			parts[i].findings = append(parts[i].findings, f)
		}
	}
	return parts, general
}
