package classify

import (
	"cmp"

	"redline/core/finding"
	"redline/core/verdict/segment"
	"redline/core/verdict/wording"
)

// Context is what the units above one say of it.
type Context struct {
	Role     wording.Meaning  // of the nearest section that has one
	Severity finding.Severity // of the nearest section that has one
	Above    wording.Meaning  // of the names of all the sections
	marked   bool             // something above has the marks of a single finding
}

// roles are in the order in which they win when a name has several.
var roles = [...]wording.Meaning{
	wording.Answers, wording.Earlier, wording.Recap, wording.Issues, wording.Praise, wording.Questions,
	wording.Advice, wording.Actions, wording.Summary, wording.Decision, wording.Checks,
}

// RoleOf is the one thing that a section of some name holds, or 0.
func RoleOf(name wording.Words) wording.Meaning {
	means := name.Means()
	if means&wording.Resolved != 0 && means&(wording.Open|wording.Negation) == 0 {
		means |= wording.Earlier
	}
	if !name.First(wording.Clause).Only(wording.Answers | wording.Questions | wording.Remedy) {
		means &^= wording.Answers // "Questions that need answers" holds none
	}
	for _, role := range roles {
		if means&role != 0 {
			return role
		}
	}
	if len(name) <= 6 && segment.SeverityOf(name) != "" {
		return wording.Issues
	}
	return 0
}

// Contexts is the context of each of a tree's units.
func Contexts(tree *segment.Tree) []Context {
	contexts := make([]Context, len(tree.Units))
	for _, u := range tree.Units {
		if len(u.Children) == 0 {
			continue
		}
		c, name := contexts[u.Index], u.Name
		switch {
		case u.Shape == segment.Header:
		case u.Tag != 0 && !u.IsGroup, u.ID != "" && len(name) > 5:
			c.marked, c.Severity = true, cmp.Or(segment.SeverityOf(u.Words.Head(3)), c.Severity)
		case !u.IsField || u.IsGroup:
			role := RoleOf(name)
			c.Role, c.Above = cmp.Or(role, c.Role), c.Above|role|name.Means()&^wording.Role
			if role&^(wording.Checks|wording.Praise) != 0 && !u.SaysNone {
				c.Severity = cmp.Or(segment.SeverityOf(name), c.Severity)
			}
		}
		if RoleOf(name) == wording.Issues && name.Rulings().Only(wording.Condition) && !u.Children[0].Words.Rulings().Has(wording.Optional) {
			c.Severity = finding.Blocking // conditions come first
		}
		for _, child := range u.Children {
			contexts[child.Index] = c
		}
	}
	return contexts
}
