package scaffold

import (
	"cmp"
	"slices"
	"strings"

	"redline/core/testgen/design"
)

// placed is a design's declarations, with a module for those where it is all
// but certain. The design itself is left as it is.
func placed(d *design.Design) (functions []design.Function, types []design.Type) {
	functions, types = slices.Clone(d.Functions), slices.Clone(d.Types)
	users := map[string]string{} // a module can be asked for any type that its signatures use
	use := func(annotations, module string) {
		for _, name := range usedName().FindAllString(annotations, -1) {
			users[name] = cmp.Or(users[name], module)
		}
	}
	for i, f := range functions {
		if f.Module == "" {
			functions[i].Module = likelyModule(f.Name, d.Files)
		}
		use(f.Signature, functions[i].Module)
	}
	for i, t := range slices.Backward(types) { // a type comes before those that use it
		if types[i].Module = cmp.Or(t.Module, users[t.Name]); types[i].Module == "" {
			types[i].Module = likelyModule(t.Name, d.Files)
		}
		types[i].Fields, types[i].Methods = t.Fields[:min(len(t.Fields), maxScan)], slices.Clone(t.Methods[:min(len(t.Methods), maxScan)])
		for j := range types[i].Methods {
			types[i].Methods[j].Module = types[i].Module
		}
		for _, field := range t.Fields {
			use(field.Type, types[i].Module)
		}
	}
	return functions, types
}

// likelyModule is the only module whose name is part of the given one, or
// whose description has every word of it, or the only one of which both are true.
func likelyModule(name string, files []design.File) string {
	if len(files) > maxScan {
		return ""
	}
	own := stems(name)
	var named, described []string
	for _, f := range files {
		module := f.Module()
		if module == "" || strings.HasSuffix(f.Path, "__init__.py") {
			continue
		}
		base := stems(module[strings.LastIndexByte(module, '.')+1:])
		if subset(base, own) {
			named = append(named, module)
		}
		if subset(own, append(stems(shorten(f.Description, maxScan)), base...)) {
			described = append(described, module)
		}
	}
	both := slices.DeleteFunc(slices.Clone(named), func(module string) bool { return !slices.Contains(described, module) })
	for _, found := range [][]string{both, slices.Compact(slices.Concat(named, described))} {
		if len(found) == 1 {
			return found[0]
		}
	}
	return ""
}

func subset(few, many []string) bool {
	return len(few) > 0 && !slices.ContainsFunc(few, func(s string) bool { return !slices.Contains(many, s) })
}
