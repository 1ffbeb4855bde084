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
	Note          Action = "note"
	ConfirmFixed  Action = "confirm_fixed"
	Verdict       Action = "verdict"
	Unsure        Action = "unsure"
	Severity      Action = "severity"
	Pin           Action = "pin"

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
	Files         Action = "files"

	Select    Action = "select"
	Comment   Action = "comment"
	Directive Action = "directive"
	Edit      Action = "edit"
	EditHere  Action = "edit_here"
	AddAfter  Action = "add_after"
	Delete    Action = "delete"
	PutHere   Action = "put_here"
	Lock      Action = "lock"
	Trust     Action = "trust"

	Fix         Action = "fix"
	FixAll      Action = "fix_all"
	Verify      Action = "verify"
	ChooseAgent Action = "choose_agent"
	Advise      Action = "advise"
	Critique    Action = "critique"
	WhatIf      Action = "what_if"
	Widen       Action = "widen"

	NextPanel     Action = "next_panel"
	PreviousPanel Action = "previous_panel"
	PanelSize     Action = "panel_size"
	Cancel        Action = "cancel"
	Help          Action = "help"
	Suspend       Action = "suspend"
	Quit          Action = "quit"
)

func defaults() []Group {
	return []Group{
		{"The everyday keys", []Binding{
			{Accept, []string{"a"}, "accept", "Accept the change, or agree"},
			{Reject, []string{"r"}, "reject", "Reject the agent's fix, or else the finding"},
			{Reword, []string{"m"}, "modify", "Modify the wording, answer, or edit in place"},
			{FixAll, []string{"D"}, "draft fixes", "Have the agent draft a fix for every open finding"},
			{Next, []string{"]", "right"}, "next", "Go to the next finding"},
			{Undo, []string{"u"}, "undo", "Undo"},
			{Approve, []string{"A"}, "approve", "See the diff, then approve the draft"},
			{SendBack, []string{"S"}, "send back", "Send the draft back for revision"},
			{Help, []string{"?"}, "help", "Search all actions and the manual"},
			{Quit, []string{"q", "ctrl+c"}, "quit", "Quit; your decisions are kept"},
		}},
		{"Findings", []Binding{
			{Previous, []string{"[", "left"}, "previous", "Go to the previous finding"},
			{Cited, []string{"."}, "its place", "Visit each place that the finding cites or changes"},
			{Expand, []string{"enter"}, "read all", "Read all of the finding"},
			{AcceptAll, []string{"*"}, "accept all", "Accept all remaining changes"},
			{MarkFixed, []string{"d"}, "fixed", "Mark the finding as fixed"},
			{ConfirmFixed, []string{"P"}, "confirm all fixed", "See the probably fixed findings, and confirm them all"},
			{RequestChange, []string{"M"}, "ask for a change", "Ask for a change, with a note"},
			{Note, []string{";"}, "note", "Add a note to the finding"},
			{Reinstate, []string{"i"}, "reinstate", "Make the finding undecided again"},
			{Redo, []string{"U", "ctrl+r"}, "redo", "Redo"},
			{Copy, []string{"y"}, "copy", "Copy the finding to the clipboard"},
			{Filter, []string{"F"}, "filter", "Filter the list by state, severity or confidence"},
		}},
		{"The verdict", []Binding{
			{Verdict, []string{"V"}, "verdict", "Read the whole verdict, and correct how it was read"},
			{Unsure, []string{"~"}, "unsure remarks", "See the remarks that may be findings"},
			{Severity, []string{"!"}, "severity", "Change the finding's severity"},
			{Pin, []string{"@"}, "pin here", "Pin the finding to the cursor's line"},
		}},
		{"Finishing", []Binding{
			{Write, []string{"w"}, "write", "See the diff, then write"},
			{RejectDraft, []string{"X"}, "reject", "Reject the draft, and write nothing"},
			{Export, []string{"E"}, "export", "Export the redline"},
		}},
		{"Reading", []Binding{
			{Down, []string{"j", "down"}, "down", "Scroll down"},
			{Up, []string{"k", "up"}, "up", "Scroll up"},
			{PageDown, []string{"space", "pgdown", "ctrl+d", "ctrl+f"}, "page down", "Page down"},
			{PageUp, []string{"b", "pgup", "ctrl+u", "ctrl+b"}, "page up", "Page up"},
			{Top, []string{"g", "home"}, "top", "Go to the top"},
			{Bottom, []string{"G", "end"}, "end", "Go to the end"},
			{Search, []string{"/"}, "search", "Search the text"},
			{NextMatch, []string{"n"}, "next match", "Next match"},
			{PreviousMatch, []string{"N"}, "previous match", "Previous match"},
			{Outline, []string{"o"}, "outline", "Jump by the outline"},
			{GoTo, []string{":"}, "line", "Go to a line"},
			{Files, []string{"B"}, "files", "Switch files, add one, or continue from a copy's review"},
			{Markup, []string{"t"}, "markup", "Show the text marked up, final, or original"},
			{Source, []string{"s"}, "source", "Show the text rendered, or its source"},
		}},
		{"Your own part", []Binding{
			{Select, []string{"v"}, "select", "Pick a line or word; again to extend"},
			{Comment, []string{"c"}, "comment", "Comment on the selection, or on all"},
			{EditHere, []string{"I"}, "edit here", "Edit the paragraph or selection in place"},
			{AddAfter, []string{"+"}, "add after", "Add a line or a row after this one"},
			{Delete, []string{"x"}, "delete", "Delete the selection"},
			{PutHere, []string{"H"}, "put it here", "Put the reviewer's own text at the cursor"},
			{Edit, []string{"e"}, "editor", "Edit in $EDITOR"},
			{Directive, []string{"C"}, "directive", "Give a directive to the steps after this review"},
			{Lock, []string{"L"}, "lock", "Lock text against agents, or release it"},
			{Trust, []string{"T"}, "trust", "Mark text as untrusted, or clear the mark"},
		}},
		{"Agent", []Binding{
			{Fix, []string{"f"}, "fix with agent", "Have the agent fix this finding, or try again with a note"},
			{Verify, []string{"J"}, "check the fixes", "Have an agent check each fix against its finding"},
			{Advise, []string{"Q"}, "ask", "Ask the agent a question; nothing changes"},
			{Critique, []string{"R"}, "critique", "Have agents review the draft"},
			{WhatIf, []string{"p"}, "what if", "See what accepting would do"},
			{Widen, []string{"W"}, "widen", "Allow a fix that reaches outside your selection"},
			{ChooseAgent, nil, "agent", "Choose another agent"},
		}},
		{"Screen", []Binding{
			{NextPanel, []string{"tab"}, "panel", "Next panel"},
			{PreviousPanel, []string{"shift+tab"}, "panel", "Previous panel"},
			{PanelSize, []string{"|"}, "panel size", "Widen or hide the panel"},
			{Cancel, []string{"esc"}, "cancel", "Cancel"},
			{Suspend, []string{"ctrl+z"}, "suspend", "Suspend"},
		}},
	}
}
