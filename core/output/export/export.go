// Package export turns a review into files for other tools: CriticMarkup, a
// patch, a self-contained HTML redline, and that page as a PDF.
package export

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"redline/core/doc/text"
	"redline/core/doc/track"
	"redline/core/finding"
)

// Review is all that an export shows.
type Review struct {
	Files    []File
	Findings []Finding
	Status   finding.Status // the reviewer's; "" with no verdict
	Decision Decision
	Decider  string // who decided, and when
	Reason   string
}

// File is one of the files under review.
type File struct {
	Name  string    // as the findings' places name it; "" means the draft's own name
	Draft text.File // the file that a patch applies to
	Sheet track.Sheet
	// Original, if set, is the text that this round began with. The page shows
	// what has been written since, too; a patch or CriticMarkup has no use for it.
	Original string
}

// Finding is a finding with what the person made of it.
type Finding struct {
	finding.Finding
	State   track.State
	Outcome string   // in plain words, where State says too little: "change requested"
	Notes   []string // the person's own
}

// Decision is the person's decision on the whole draft.
type Decision string

// The decisions.
const (
	Undecided Decision = ""
	Approved  Decision = "Approved"
	SentBack  Decision = "Sent back"
	Rejected  Decision = "Rejected"
)

// Format is a kind of export.
type Format string

// The formats.
const (
	Critic Format = "critic"
	Patch  Format = "patch"
	HTML   Format = "html"
	PDF    Format = "pdf"
)

// FormatOf is the format that a file's ending asks for, which Render may refuse.
func FormatOf(path string) Format {
	ending := strings.ToLower(filepath.Ext(path))
	switch ending {
	case "", ".md", ".markdown", ".txt":
		return Critic
	case ".patch", ".diff":
		return Patch
	case ".html", ".htm":
		return HTML
	case ".pdf":
		return PDF
	}
	return Format(ending[1:])
}

// Render gives the bytes of an export. Only a PDF runs anything: the browser
// that the chromium setting names, or else one that is found.
func (r Review) Render(ctx context.Context, format Format, chromium string) ([]byte, error) {
	switch format {
	case Critic:
		if len(r.Files) == 1 {
			return r.Files[0].Draft.Encoding.Encode(r.critic()), nil
		}
		return []byte(r.critic()), nil
	case Patch:
		return []byte(r.patch()), nil
	case HTML:
		return r.page()
	case PDF:
		page, err := r.page()
		if err != nil {
			return nil, err
		}
		return printPage(ctx, page, chromium)
	}
	return nil, fmt.Errorf("cannot export as %q; choose from critic, patch, html, pdf", format)
}

// patch compares encoded bytes, since git sees a byte-order mark as part of the first line.
func (r Review) patch() string {
	var out strings.Builder
	for _, f := range r.Files {
		before, after := f.Draft.Encoding.Encode(f.Draft.Text), f.Draft.Encoding.Encode(revise(f.Sheet).text)
		out.WriteString(text.Unified(patchPath(f.Draft.Name), string(before), string(after)))
	}
	return out.String()
}

// patchPath is the draft's path from the working folder. git refuses one that
// leads outside it, so then the patch is for the draft's own folder.
func patchPath(name string) string {
	cwd, _ := os.Getwd()
	if relative, err := filepath.Rel(cwd, name); err == nil {
		name = relative
	}
	if !filepath.IsLocal(name) {
		name = filepath.Base(name)
	}
	return filepath.ToSlash(filepath.Clean(name))
}
