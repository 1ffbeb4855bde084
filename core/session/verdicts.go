package session

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"redline/core/doc/markdown"
	"redline/core/doc/text"
	"redline/core/draft"
	"redline/core/draft/lint"
	"redline/core/finding"
	"redline/core/review"
	"redline/core/session/folder"
	"redline/core/session/input"
	"redline/core/sys/crash"
	"redline/core/verdict"
)

// Verdicts is a review's verdicts as they were last read, and what they say of its files.
type Verdicts struct {
	List     []Verdict
	Gathered draft.Gathered // of the files on disk

	files      *Files
	gatheredOn []string // the hashes of those
	skipChecks bool
}

// Verdict is one verdict, under its name in the review.
type Verdict struct {
	verdict.Verdict
	Hash string
	Path string // "" if there is no file to read again
}

func (v *Verdicts) add(read verdict.Verdict) {
	kept := Verdict{Verdict: read, Hash: text.Hash(read.Text)}
	if text.IsFile(read.Name) && !strings.HasPrefix(read.Name, "/dev/") {
		kept.Path, kept.Name = read.Name, v.files.nameOf(read.Name)
	}
	v.List = append(v.List, kept)
}

// choose takes the verdicts that are given. With none, it takes those of the
// round that is open, or else those beside the draft.
func (v *Verdicts) choose(given []verdict.Verdict, r *review.Review, kept func(hash string) (string, error)) (notices []string, err error) {
	if len(given) == 0 && r.Decided == nil && len(r.Inputs.Verdicts) > 0 {
		return nil, v.recall(r, kept)
	}
	if len(given) == 0 && !v.files.piped {
		if given, err = input.Beside(v.files.First().Name); err != nil {
			return nil, err
		}
		for _, found := range given {
			notices = append(notices, "Found "+filepath.Base(found.Name)+" beside the draft.")
		}
	}
	if len(given) == 0 && !v.files.changedSince(r) {
		return nil, v.recall(r, kept) // they still speak of this very text
	}
	for _, read := range given {
		v.add(read)
	}
	return notices, nil
}

func (v *Verdicts) recall(r *review.Review, kept func(hash string) (string, error)) error {
	for _, old := range r.Inputs.Verdicts {
		if path := v.files.pathOf(old.Name); text.IsFile(path) && !filepath.IsAbs(old.Name) && v.mayRead(r, old) {
			read, err := input.Verdict(path)
			if err != nil {
				return err
			}
			v.add(read)
			continue
		}
		src, err := kept(old.Hash)
		if err != nil {
			return err
		}
		read, err := verdict.Read(old.Name, src)
		if err != nil {
			return err
		}
		v.List = append(v.List, Verdict{Verdict: read, Hash: old.Hash})
	}
	return nil
}

// mayRead reports whether a verdict is read from its file again. Another copy of
// the review could name any file of the project, which would then go into the
// record and out with the next export. So that file must be one that it holds
// already, or the verdict beside the draft.
func (v *Verdicts) mayRead(r *review.Review, old review.Input) bool {
	isNamed := func(input review.Input) bool { return input.Name == old.Name }
	first := slices.IndexFunc(r.Events(), func(e *review.Event) bool { return e.Inputs != nil && slices.ContainsFunc(e.Inputs.Verdicts, isNamed) })
	if !r.Events()[first].Shared {
		return true
	}
	file, err := text.ReadFile(v.files.pathOf(old.Name))
	isBeside := func(path string) bool { return v.files.nameOf(path) == old.Name }
	return err == nil && text.Hash(file.Text) == old.Hash || slices.ContainsFunc(folder.Beside(v.files.First().Name), isBeside)
}

// reread gives the verdicts as they are now, and the paths of those that have
// changed. One that cannot be read, as while it is being written, stays as it was.
func (v *Verdicts) reread() (now Verdicts, changed []string) {
	now = *v
	now.List = slices.Clone(v.List)
	for n, old := range v.List {
		if old.Path == "" {
			continue
		}
		file, err := text.ReadFile(old.Path)
		if err != nil || file.Text == old.Text {
			continue
		}
		if read, err := input.Verdict(old.Path); err == nil {
			read.Name = old.Name
			now.List[n], changed = Verdict{Verdict: read, Hash: text.Hash(read.Text), Path: old.Path}, append(changed, old.Path)
		}
	}
	return now, changed
}

// outdated says which verdicts are older than a file's last change, unless that was redline's own.
func (v *Verdicts) outdated(r *review.Review) (notices []string) {
	const sameMoment = time.Second // as when both are checked out or copied together
	for _, each := range v.List {
		known := slices.ContainsFunc(r.Inputs.Verdicts, func(old review.Input) bool { return old.Hash == each.Hash })
		written, err := os.Stat(each.Path)
		for _, file := range v.files.list {
			d := r.Document(file.Name)
			if known && d != nil && d.Saved == file.Hash {
				continue
			}
			changed, missing := os.Stat(file.onDisk.Name)
			if known && d != nil || err == nil && missing == nil && changed.ModTime().Sub(written.ModTime()) > sameMoment {
				notices = append(notices, fmt.Sprintf("%s is older than the last change to %s.", each.Name, file.Name))
				break
			}
		}
	}
	return notices
}

// inputs reads the verdicts against the files on disk, and gives what they come to.
func (v *Verdicts) inputs() (inputs review.Inputs, texts []review.Source, err error) {
	var docs []*markdown.Doc
	v.gatheredOn = nil
	for n := range v.files.list {
		file := &v.files.list[n]
		if file.Language != "" {
			return inputs, nil, nil
		}
		if file.Markdown == nil {
			if file.Markdown, err = markdown.ParseFile(text.File{Name: file.Name, Text: file.Text}); err != nil {
				return inputs, nil, err
			}
		}
		docs, v.gatheredOn = append(docs, file.Markdown), append(v.gatheredOn, file.Name+" "+file.Hash)
	}
	g, err := v.gather(docs)
	for n, warning := range g.Warnings {
		g.Warnings[n] = v.asTyped(warning)
	}
	v.Gathered = g
	inputs = review.Inputs{Status: g.Status, Stated: g.Stated, Reviewer: g.Reviewer, Confidence: g.Confidence}
	for _, each := range v.List {
		inputs.Verdicts = append(inputs.Verdicts, review.Input{Name: each.Name, Hash: each.Hash})
		texts = append(texts, review.Source{Hash: each.Hash, Text: each.Text})
	}
	return inputs, texts, err
}

// asTyped has a warning name its verdict by the path that the person gave, not by its name in the review.
func (v *Verdicts) asTyped(warning string) string {
	for _, each := range v.List {
		if rest, found := strings.CutPrefix(warning, each.Name+": "); found && each.Path != "" {
			return each.Path + ": " + rest
		}
	}
	return warning
}

// read gives what the verdicts and our checks say of a review's working texts.
func (v *Verdicts) read(r *review.Review) (reading review.Reading, err error) {
	g := v.Gathered
	if !slices.EqualFunc(r.Documents, v.gatheredOn, func(d *review.Document, on string) bool { return d.Name+" "+d.Version == on }) {
		g, err = v.gather(r.Markdown())
	}
	reading.Findings = g.Findings
	for _, each := range v.List {
		for _, reply := range each.Replies {
			reading.Replies = append(reading.Replies, review.Reply{Finding: reply.Finding, Verdict: each.Name, Text: reply.Text})
		}
	}
	return reading, err
}

func (v *Verdicts) gather(docs []*markdown.Doc) (draft.Gathered, error) {
	verdicts := make([]verdict.Verdict, len(v.List))
	for n, each := range v.List {
		verdicts[n] = each.Verdict
	}
	if v.skipChecks {
		return draft.Gather(docs, verdicts...)
	}
	return Gather(docs, v.files.Repository(), verdicts...)
}

// Gather lists all that there is to decide about some files: what the verdicts
// say, and what our own checks find. Paths are checked if a repository is given.
func Gather(docs []*markdown.Doc, repo string, verdicts ...verdict.Verdict) (draft.Gathered, error) {
	checking := crash.Meanwhile(func() []finding.Finding { return Check(docs, repo) })
	g, err := draft.Gather(docs, verdicts...)
	checks := checking()
	if err != nil {
		return g, err
	}
	all := slices.Concat(checks, g.Findings) // a check keeps its id if a verdict uses the same
	finding.Identify(all)
	g.Findings = slices.Concat(all[len(checks):], all[:len(checks)])
	var names []string
	for _, doc := range docs {
		names = append(names, doc.Name)
	}
	finding.Sort(g.Findings, names...)
	return g, nil
}

// Check runs our own checks on some files.
func Check(docs []*markdown.Doc, repo string) (checks []finding.Finding) {
	for _, doc := range docs {
		checks = append(checks, lint.Check(doc, lint.Options{Repo: repo, SkipQuestions: true})...)
	}
	return checks
}
