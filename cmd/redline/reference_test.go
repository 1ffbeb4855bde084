package main

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"redline/tui/ui/keys"
)

// The references are made here, not by the program, so that it starts without them.
var rewriteDocs = flag.Bool("rewrite-docs", false, "rewrite the references, the man page and the picture")

func TestReference(t *testing.T) {
	for name, want := range map[string]string{"commands.md": commandReference(t), "redline.1": manPage(), "keys.md": keyReference(t)} {
		path := filepath.Join("..", "..", "docs", name)
		if *rewriteDocs {
			if err := os.WriteFile(path, []byte(want), 0o644); err != nil {
				t.Fatal(err)
			}
		}
		if got, err := os.ReadFile(path); err != nil || strings.ReplaceAll(string(got), "\r\n", "\n") != want {
			t.Errorf("docs/%s no longer matches the commands; run make docs", name)
		}
	}
}

func TestEveryCommandExplainsItself(t *testing.T) {
	for _, cmd := range newRoot(&app{}).Commands() {
		if !cmd.Hidden && (cmd.Short == "" || cmd.Long == "" || cmd.Example == "") {
			t.Errorf("%s needs a Short, a Long and an Example", cmd.CommandPath())
		}
	}
}

// documented is the root and the commands that its help lists.
func documented() []*cobra.Command {
	root := newRoot(&app{})
	root.Version = buildVersion()
	root.InitDefaultVersionFlag()
	root.InitDefaultCompletionCmd()
	commands := []*cobra.Command{root}
	for _, cmd := range root.Commands() {
		if cmd.IsAvailableCommand() {
			commands = append(commands, cmd)
		}
	}
	return commands
}

func commandReference(t *testing.T) string {
	var pages strings.Builder
	helpFlag := regexp.MustCompile(`(?m)^ +-h, --help .*\n`)
	for _, cmd := range documented() {
		var help, messages strings.Builder
		args := strings.Fields(cmd.CommandPath() + " --help")[1:]
		if code := run(args, &app{out: &help, err: &messages}); code != 0 {
			t.Fatalf("redline %s: exit %d: %s", args, code, &messages)
		}
		name := cmd.CommandPath()
		own, _, _ := strings.Cut(help.String(), "Global Flags:")
		own, _, _ = strings.Cut(own, "Use \"redline [command] --help\"")
		fmt.Fprintf(&pages, "\n## %s\n\n```text\n%s\n```\n", name, strings.TrimSpace(helpFlag.ReplaceAllString(own, "")))
	}
	return "# Commands\n\nThis is each command's `--help`. All of them take `--state-dir`.\n" + pages.String()
}

func manPage() string {
	var page strings.Builder
	// Every line of text opens with \&, so that none can be taken for a request.
	escape := strings.NewReplacer(`\`, `\e`, "-", `\-`, "'", `\(aq`, "`", `\(ga`, "\n", "\n\\&")
	write := func(request, words string) { fmt.Fprintf(&page, "%s\n\\&%s\n", request, escape.Replace(words)) }
	verbatim := func(words string) {
		write(".PP\n.nf", words)
		page.WriteString(".fi\n")
	}
	for _, cmd := range documented() {
		if cmd.HasParent() {
			write(".SH", strings.ToUpper(cmd.CommandPath()))
			write(".B", cmd.UseLine())
		} else {
			fmt.Fprintf(&page, ".TH REDLINE 1\n.SH NAME\nredline \\- %s\n", escape.Replace(cmd.Short))
			write(".SH SYNOPSIS\n.B", cmd.UseLine())
			write(".br\n.B", "redline COMMAND [ARGS...] [flags]")
			page.WriteString(".SH DESCRIPTION\n")
		}
		for paragraph := range strings.SplitSeq(strings.TrimSpace(cmd.Long), "\n\n") {
			if strings.Contains(paragraph, "  ") { // laid out in columns
				verbatim(paragraph)
			} else {
				write(".PP", paragraph)
			}
		}
		cmd.LocalFlags().VisitAll(func(f *pflag.Flag) {
			value, usage := pflag.UnquoteUsage(f)
			write(".TP\n.B", strings.TrimSpace("--"+f.Name+" "+value))
			fmt.Fprintf(&page, "\\&%s\n", escape.Replace(usage))
		})
		if cmd.Example != "" {
			verbatim("Examples:\n" + cmd.Example)
		}
	}
	return page.String()
}

func keyReference(t *testing.T) string {
	bindings, err := keys.New(nil)
	if err != nil {
		t.Fatal(err)
	}
	page := "# Keys\n\nIn every box Enter confirms and Esc cancels. To change a key, give its name under `[keys]` in the\n[configuration](configuration.md).\n"
	for _, group := range bindings.Groups {
		page += "\n## " + group.Title + "\n\n| Keys | Action | Name |\n|---|---|---|\n"
		for _, binding := range group.Bindings {
			pressed := "`" + strings.Join(binding.Keys, "` `") + "`"
			if len(binding.Keys) == 0 {
				pressed = "none; find it with `?`"
			}
			page += fmt.Sprintf("| %s | %s | `%s` |\n", pressed, binding.Help, binding.Action)
		}
	}
	return page
}
