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
			rules = append(rules, object{"id": e.Rule, "shortDescription": object{"text": strings.ReplaceAll(e.Rule, "-", " ")}})
		}
		results = append(results, object{
			"ruleId":    e.Rule,
			"ruleIndex": slices.Index(ids, e.Rule),
			"level":     e.level,
			"message":   object{"text": e.sentence()},
			"locations": []object{{"physicalLocation": object{
				"artifactLocation": object{"uri": e.uri()},
				// GitHub's code scanning shows no result that lacks a line.
				"region": object{"startLine": max(e.Line, 1), "endLine": max(e.endLine, 1)},
			}}},
			"partialFingerprints": object{"redlineFinding/v1": e.id},
		})
	}
	driver := object{"name": "redline", "rules": rules}
	if version != "" {
		driver["version"] = version
	}
	return object{
		"$schema": "https://json.schemastore.org/sarif-2.1.0.json",
		"version": "2.1.0",
		"runs":    []object{{"tool": object{"driver": driver}, "results": results}},
	}
}

func (e Entry) uri() string {
	uri := url.URL{Path: e.slashPath()}
	if filepath.IsAbs(e.Path) {
		uri.Scheme, uri.Path = "file", "/"+strings.TrimPrefix(uri.Path, "/")
	}
	return uri.String()
}
