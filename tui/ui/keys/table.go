package keys

// The actions. Their values are the names that the config file uses.
const (
	Next          Action = "next"
	Previous      Action = "previous"
	Cited         Action = "cited"
	Accept        Action = "accept"
	Reject        Action = "reject"
	Reword        Action = "modify"
	RequestChange Action = "request_change"
	MarkFixed     Action = "mark_fixed"
	Reinstate     Action = "reinstate"
	AcceptAll     Action = "accept_all"
	Undo          Action = "undo"
	Redo          Action = "redo"
	Filter        Action = "filter"
	Copy          Action = "copy"
	Expand        Action = "expand"
	Verdict       Action = "verdict"

	Write       Action = "write"
	Approve     Action = "approve"
	SendBack    Action = "send_back"
	RejectDraft Action = "reject_draft"
	Export      Action = "export"

	Down          Action = "down"
	Up            Action = "up"
	PageDown      Action = "page_down"
	PageUp        Action = "page_up"
	Top           Action = "top"
	Bottom        Action = "bottom"
	Search        Action = "search"
	NextMatch     Action = "next_match"
	PreviousMatch Action = "previous_match"
	Outline       Action = "outline"
	GoTo          Action = "go_to_line"
	Markup        Action = "markup"
	Source        Action = "source"

	Select    Action = "select"
	Comment   Action = "comment"
	Directive Action = "directive"
	Edit      Action = "edit"
	Lock      Action = "lock"
	Trust     Action = "trust"

	Fix      Action = "fix"
	Advise   Action = "advise"
	Critique Action = "critique"
	WhatIf   Action = "what_if"
	Widen    Action = "widen"

	NextPanel     Action = "next_panel"
	PreviousPanel Action = "previous_panel"
	Cancel        Action = "cancel"
	Help          Action = "help"
	Suspend       Action = "suspend"
	Quit          Action = "quit"
)

func defaults() []Group {
	return []Group{
		{"Findings", []Binding{
			{Next, []string{"]", "right"}, "next", "Go to the next finding"},
			{Previous, []string{"[", "left"}, "previous", "Go to the previous finding"},
			{Cited, []string{"."}, "its place", "See the line it cites, and back"},
			{Accept, []string{"a"}, "accept", "Accept the change, or agree"},
			{Reject, []string{"r"}, "reject", "Reject the finding"},
			{Reword, []string{"m"}, "modify", "Modify its wording, or answer"},
			{RequestChange, []string{"M"}, "ask for a change", "Ask for a change, with a note"},
			{MarkFixed, []string{"d"}, "fixed", "Done: mark it as fixed"},
			{Reinstate, []string{"i"}, "reinstate", "Make it undecided again"},
			{AcceptAll, []string{"*"}, "accept all", "Accept all remaining changes"},
			{Undo, []string{"u"}, "undo", "Undo"},
			{Redo, []string{"U", "ctrl+r"}, "redo", "Redo"},
			{Expand, []string{"enter"}, "read all", "Read all of it"},
			{Copy, []string{"y"}, "copy", "Copy it to the clipboard"},
			{Filter, []string{"F"}, "filter", "Filter the list"},
			{Verdict, []string{"V"}, "verdict", "Read the whole verdict"},
		}},
		{"Finishing", []Binding{
			{Write, []string{"w"}, "write", "See the diff, then write"},
			{Approve, []string{"A"}, "approve", "Approve the draft"},
			{SendBack, []string{"S"}, "send back", "Send it back for revision"},
			{RejectDraft, []string{"X"}, "reject", "Reject it, and write nothing"},
			{Export, []string{"E"}, "export", "Export the redline"},
		}},
		{"Reading", []Binding{
			{Down, []string{"j", "down"}, "down", "Scroll down"},
			{Up, []string{"k", "up"}, "up", "Scroll up"},
			{PageDown, []string{"space", "pgdown", "ctrl+d", "ctrl+f"}, "page down", "Page down"},
			{PageUp, []string{"b", "pgup", "ctrl+u", "ctrl+b"}, "page up", "Page up"},
			{Top, []string{"g", "home"}, "top", "Go to the top"},
			{Bottom, []string{"G", "end"}, "end", "Go to the end"},
			{Search, []string{"/"}, "search", "Search"},
			{NextMatch, []string{"n"}, "next match", "Next match"},
			{PreviousMatch, []string{"N"}, "previous match", "Previous match"},
			{Outline, []string{"o"}, "outline", "Jump by the outline"},
			{GoTo, []string{":"}, "line", "Go to a line"},
			{Markup, []string{"t"}, "markup", "Marked up, final, or original"},
			{Source, []string{"s"}, "source", "Rendered or source"},
		}},
		{"Your own part", []Binding{
			{Select, []string{"v"}, "select", "Pick a line; again to extend"},
			{Comment, []string{"c"}, "comment", "Comment on lines, or on all"},
			{Directive, []string{"C"}, "directive", "Instruct the steps after this"},
			{Edit, []string{"e"}, "edit", "Edit in $EDITOR"},
			{Lock, []string{"L"}, "lock", "Lock against agents, or release"},
			{Trust, []string{"T"}, "trust", "Mark as untrusted, or clear"},
		}},
		{"Agent", []Binding{
			{Fix, []string{"f"}, "fix with agent", "Have an agent propose a fix"},
			{Advise, []string{"Q"}, "ask", "Ask a question; nothing changes"},
			{Critique, []string{"R"}, "critique", "Have agents review the draft"},
			{WhatIf, []string{"p"}, "what if", "See what accepting would do"},
			{Widen, []string{"W"}, "widen", "Allow an edit outside its scope"},
		}},
		{"Screen", []Binding{
			{NextPanel, []string{"tab"}, "panel", "Next panel"},
			{PreviousPanel, []string{"shift+tab"}, "panel", "Previous panel"},
			{Cancel, []string{"esc"}, "cancel", "Cancel"},
			{Help, []string{"?"}, "help", "This help"},
			{Suspend, []string{"ctrl+z"}, "suspend", "Suspend"},
			{Quit, []string{"q", "ctrl+c"}, "quit", "Quit; your decisions are kept"},
		}},
	}
}
