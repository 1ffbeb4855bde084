package main

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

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
			report, err := a.lint(paths, repo)
			if err != nil {
				return err
			}
			return a.printDiagnostics(cmd, report, report)
		},
	}
	cmd.Flags().StringVar(&repo, "repo", "", "check paths against `DIR` (default: the repository that holds the draft)")
	_ = cmd.MarkFlagDirname("repo") // fails only for a flag that does not exist
	a.diagnosticFlag(cmd)
	return cmd
}

func (a *app) lint(paths []string, repo string) (diagnostic.Report, error) {
	if info, err := os.Stat(repo); repo != "" && (err != nil || !info.IsDir()) {
		return diagnostic.Report{}, fmt.Errorf("%s is not a folder; give --repo the top of the repository", repo)
	}
	files := make([]diagnostic.File, len(paths))
	for i, path := range paths {
		var err error
		if files[i], err = a.lintFile(path, repo); err != nil {
			return diagnostic.Report{}, err
		}
	}
	return diagnostic.New(files...), nil
}

func (a *app) lintFile(path, repo string) (diagnostic.File, error) {
	in, err := input.Load(a.in, []string{path})
	if err != nil {
		return diagnostic.File{}, err
	}
	if repo == "" && path != input.Stdin {
		repo = config.Repository(filepath.Dir(path))
	}
	return diagnostic.File{File: in.Files[0], Findings: lint.Check(in.Docs[0], lint.Options{Repo: repo})}, nil
}
