package main

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"redline/core/doc/markdown"
	"redline/core/doc/text"
	"redline/core/draft/lint"
	"redline/core/finding/diagnostic"
	"redline/core/session/input"
	"redline/core/sys/config"
)

func newLint(a *app) *cobra.Command {
	var repo string
	cmd := &cobra.Command{
		Use:   "lint DRAFT...",
		Short: "Check a design for open questions, wrong paths and gaps in its test plan",
		Long: `Check drafts for open questions and code fences that never close. A design with
a table of changed files or of test scenarios is also checked for wrong paths,
unlisted files, requirements that no scenario covers, and duplicate ids.

A healthy draft gives no output. The exit code is 1 if there are errors, and 0
if there are only warnings.`,
		Example: `  redline lint design.md
  redline lint --repo ../shop --format github docs/*.md`,
		Args: needs(1, -1),
		RunE: func(cmd *cobra.Command, paths []string) error {
			return runLint(a, cmd, paths, repo)
		},
	}
	cmd.Flags().StringVar(&repo, "repo", "", "check paths against `DIR` (default: the repository that holds the draft)")
	_ = cmd.MarkFlagDirname("repo") // fails only for a flag that does not exist
	a.diagnosticFlag(cmd)
	return cmd
}

// runLint reports on every file that it can read before it fails for those that it cannot.
func runLint(a *app, cmd *cobra.Command, paths []string, repo string) error {
	if repo != "" && !text.IsFolder(repo) {
		return fmt.Errorf("%s is not a folder; give --repo the top of the repository", repo)
	}
	var files []diagnostic.File
	var unread error
	for _, path := range paths {
		file, err := lintFile(a, path, repo)
		if err == nil && len(paths) == 1 && strings.TrimSpace(file.Text) == "" {
			err = fmt.Errorf("%s is empty; name a draft that has text", file.Name)
		}
		if err != nil {
			unread = errors.Join(unread, err)
			continue
		}
		files = append(files, file)
	}
	if len(files) == 0 {
		return unread
	}
	report := diagnostic.New(files...)
	report.IsValid = report.IsValid && unread == nil
	return cmp.Or(unread, a.printDiagnostics(cmd, report, report))
}

func lintFile(a *app, path, repo string) (diagnostic.File, error) {
	file, err := input.Read(a.in, path)
	if err != nil {
		return diagnostic.File{}, err
	}
	doc, err := markdown.ParseFile(file)
	if err != nil {
		return diagnostic.File{}, err
	}
	if repo == "" && path != input.Stdin {
		repo = config.Repository(filepath.Dir(path))
	}
	return diagnostic.File{File: file, Findings: lint.Check(doc, lint.Options{Repo: repo})}, nil
}
