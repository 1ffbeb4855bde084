package diagnostic

import (
	"net/url"
	"path/filepath"
	"slices"
	"strings"
)

type object = map[string]any

// SARIF is the report as a SARIF 2.1.0 log, ready to marshal as JSON.
// version is that of redline, or "" if it is not known.
func (r Report) SARIF(version string) any {
	var ids []string
	rules, results := []object{}, []object{}
	for _, e := range r.entries {
		if !slices.Contains(ids, e.Rule) {
			ids = append(ids, e.Rule)
			rules = append(rules, rule(e.Rule))
		}
		results = append(results, object{
			"ruleId":    e.Rule,
			"ruleIndex": slices.Index(ids, e.Rule),
			"level":     e.level,
			"message":   message(e.sentence()),
			"locations": []object{{"physicalLocation": object{
				"artifactLocation": object{"uri": e.uri()},
				// GitHub's code scanning shows no result that lacks a line.
				"region": object{
					"startLine": max(e.Line, 1), "endLine": max(e.endLine, 1),
					"startColumn": e.columns[0], "endColumn": e.columns[1],
				},
			}}},
			// GitHub follows an alert by the first of these alone. An id, too, stays when lines move.
			"partialFingerprints": object{"primaryLocationLineHash": e.id + ":1", "redlineFinding/v1": e.id},
		})
	}
	driver := object{"name": "redline", "rules": rules}
	if version != "" {
		driver["version"] = version
	}
	return object{
		"$schema": "https://json.schemastore.org/sarif-2.1.0.json",
		"version": "2.1.0",
		"runs":    []object{{"tool": object{"driver": driver}, "columnKind": "utf16CodeUnits", "results": results}},
	}
}

// message doubles braces, since a single one opens a placeholder.
func message(s string) object {
	return object{"text": strings.ReplaceAll(strings.ReplaceAll(s, "{", "{{"), "}", "}}")}
}

func rule(id string) object {
	name := strings.ReplaceAll(id, "-", " ")
	return object{
		"id":               id,
		"shortDescription": message(name),
		"fullDescription":  message("A fault that redline's check for \"" + name + "\" found."),
		"help":             message("Each result says what is wrong and what to do. The manual of redline lists the rule under " + id + "."),
	}
}

func (e Entry) uri() string {
	uri := url.URL{Path: e.slashPath()}
	if filepath.IsAbs(e.Path) {
		uri.Scheme, uri.Path = "file", "/"+strings.TrimPrefix(uri.Path, "/")
	}
	return uri.String()
}
