package theme

// palette is a theme's colours. An empty one is the terminal's own.
type palette struct {
	dim, line                 string
	accent, second, code      string
	good, warn, bad           string
	quoted, number            string // literals in code
	inserted, deleted, focus  string // tints behind text of any colour
	selected, bar, onSurface  string // backgrounds, and the text on them
	match, current, onMatches string
}

var dark = palette{
	dim: "#8b93a7", line: "#4b5263",
	accent: "#7aa2f7", second: "#bb9af7", code: "#7dcfff",
	good: "#7ee2a0", warn: "#e5b567", bad: "#ff8b92",
	quoted: "#d7ba8d", number: "#ff9e64",
	inserted: "#16382a", deleted: "#47202a", focus: "#252a3a",
	selected: "#33467c", bar: "#2a2f41", onSurface: "#e6e9f2",
	match: "#c9b46b", current: "#ff9e3b", onMatches: "#000000",
}

var light = palette{
	dim: "#6a737d", line: "#b8c0ca",
	accent: "#0b5cc7", second: "#7c3fc9", code: "#0a6f80",
	good: "#116b2e", warn: "#946200", bad: "#c01c28",
	quoted: "#86551a", number: "#b5480a",
	inserted: "#d5f5dd", deleted: "#ffe0e0", focus: "#eef3fb",
	selected: "#cfe1fb", bar: "#e4e8ee", onSurface: "#1f2328",
	match: "#fff0a0", current: "#ffb454", onMatches: "#000000",
}

// either is for an unknown background: middle tones that read on black and on
// white, and no tints.
var either = palette{
	dim: "#7f8694", line: "#737a87",
	accent: "#4585e6", second: "#a06ee1", code: "#1f94a8",
	good: "#2a9d50", warn: "#b57f10", bad: "#e5534b",
	quoted: "#ab7d3f", number: "#d1692e",
	selected: "#3560b0", bar: "#272c3a", onSurface: "#ffffff",
	match: "#e8d57c", current: "#ff9e3b", onMatches: "#000000",
}

// sixteen leaves the shades to the terminal's own scheme.
var sixteen = palette{
	dim: "8", line: "8",
	accent: "12", second: "5", code: "6",
	good: "2", warn: "3", bad: "1",
	quoted: "3", number: "5",
	selected: "4", bar: "0", onSurface: "15",
	match: "3", current: "11", onMatches: "0",
}
