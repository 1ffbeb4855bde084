package pytest

import (
	"cmp"
	"strings"

	"redline/core/doc/text"
	"redline/core/testgen/inspect"
)

// mock is a Mock, or an attribute or result of one.
type mock struct {
	members map[string]*value // as the test configured or used them
}

// patchKey is an attribute that a test replaced: by its dotted name, or on one object.
type patchKey struct {
	owner *value
	name  string
}

func keyOf(owner *value, name string) patchKey {
	if owner.ref != "" {
		return patchKey{name: owner.ref + "." + name}
	}
	return patchKey{owner, name}
}

// patches holds the stand-ins that a test has put in place.
type patches map[patchKey]*value

// find is the stand-in for an attribute of an object or of its class, or nil.
func (p patches) find(owner *value, name string) *value {
	return cmp.Or(p[keyOf(owner, name)], p[patchKey{name: owner.madeBy + "." + name}])
}

// objects reads and sets variables and attributes, those of mocks and patches too.
type objects struct {
	tracker
	patches patches
	writes  []write
}

func (o *objects) attribute(owner *value, name string) *value {
	if patched := o.patches.find(owner, name); patched != nil {
		return patched
	}
	switch {
	case owner.mock != nil:
		return o.mockAttribute(owner, name)
	case owner.self != nil:
		return o.ownAttribute(owner, name)
	case owner.ref != "":
		o.operate(owner)
		return o.imported(owner.ref + "." + name)
	}
	return o.operate(owner)
}

func (o *objects) setAttribute(owner *value, name string, v *value) {
	switch {
	case owner.mock != nil:
		owner.mock.members[name] = v
		if v.cell != nil && v.mock == nil {
			v.cell.expose(o.facts.runs)
		}
		owner.cell.join(o.derive(v).cell)
	case owner.self != nil:
		v.cell.expose(o.facts.runs)
		o.set(owner.self.attributes, name, v)
	case v.mock != nil && o.facts.isReal(owner):
		o.patch(keyOf(owner, name), v)
	default:
		o.change(owner, v)
		o.operate(owner)
	}
}

func (o *objects) newMock(args arguments) *value {
	v := &value{cell: &cell{}, mock: &mock{members: map[string]*value{}}}
	for name, member := range args.named {
		if !text.OneOf(name, "spec spec_set autospec new new_callable name create") {
			o.setAttribute(v, name, member)
		}
	}
	return v
}

func (o *objects) mockAttribute(owner *value, name string) *value {
	if member := owner.mock.members[name]; member != nil {
		if member.literal != "" && name != "return_value" && o.facts.isReal(owner) {
			return realValue() // the code under test may have set it since
		}
		return member
	}
	if text.OneOf(name, "called call_count call_args call_args_list mock_calls method_calls await_count await_args await_args_list") {
		return &value{real: o.facts.isReal(owner), natural: strings.HasSuffix(name, "_count")}
	}
	member := &value{cell: owner.cell, mock: &mock{members: map[string]*value{}}}
	if strings.HasPrefix(name, "assert") || isMisspeltAssertion(name) {
		member.truth, member.hollow = inspect.Always, true
	}
	owner.mock.members[name] = member
	return member
}

func (o *objects) mockMethod(owner *value, name string, args arguments) *value {
	switch {
	case owner.mock.members[name] != nil && owner.mock.members[name].mock == nil:
	case strings.HasPrefix(name, "assert_"):
		o.check(args.at, &value{real: o.facts.isReal(owner) || o.facts.anyReal(args.all) && o.facts.runs > 0})
		return constant("None")
	case isMisspeltAssertion(name):
		return o.mockAttribute(owner, name)
	case text.OneOf(name, "start __enter__"):
		return owner
	case name == "stop":
		clear(o.patches)
	}
	return nil
}

func isMisspeltAssertion(name string) bool {
	return text.OneOf(name, "called_once called_with called_once_with not_called has_calls any_call")
}

// patch puts a stand-in where the code under test may find it.
func (o *objects) patch(key patchKey, standIn *value) *value {
	if standIn.literal != "" { // the code under test may set the variable again
		standIn = o.derive(standIn)
	}
	o.derive(standIn).cell.expose(o.facts.runs)
	if len(o.patches) < maxPatches {
		o.patches[key] = standIn
	}
	return standIn
}

// patchCall reads patch("a.b", new) and patch.object(a, "b", new), and the setattr forms of both.
func (o *objects) patchCall(args arguments) *value {
	plain, key := args.plain, patchKey{}
	switch {
	case len(plain) > 0 && strings.HasPrefix(plain[0].literal, "'"):
		key, plain = patchKey{name: plain[0].literal[1:]}, plain[1:]
	case len(plain) > 1:
		key, plain = keyOf(plain[0], strings.TrimPrefix(plain[1].literal, "'")), plain[2:]
	default:
		plain = nil
	}
	standIn := args.named["new"]
	if len(plain) > 0 {
		standIn = plain[0]
	} else if standIn == nil {
		standIn = o.newMock(args)
	}
	return o.patch(key, standIn)
}

// instance is the self of a test method.
type instance struct {
	class      *class
	attributes *scope
}

// has reports whether the test file defines an attribute.
func (i *instance) has(name string) bool {
	return i.attributes.vars[name] != nil || i.class.find(name) != nil
}

// inherited is the ref of a method that a class gets from another file.
func (m *module) inherited(c *class, name string) string {
	for _, base := range m.importedBases(c) {
		if m.testsHelper(base + "." + name) {
			return base + "." + name
		}
	}
	return "self." + name
}

func (o *objects) ownAttribute(self *value, name string) *value {
	v, def := self.self.attributes.vars[name], self.self.class.find(name)
	isOpen := self.self.class.isBase
	switch {
	case v != nil && !isOpen && !o.volatile["."+name]:
		if o.facts.isReal(self) && v.mock == nil && v.function == nil {
			return o.derive(v, self)
		}
		return v
	case v != nil, !isFunction(def), isOpen && (o.definitions[name] > 1 || isPlaceholder(def)):
		return realValue() // a subclass or a callback may have put anything there
	case isDecorated(def, "staticmethod") && len(def.All("decorator_list")) == 1:
		return &value{function: &function{def: def, scope: o.globals}}
	case len(def.All("decorator_list")) > 1, def.Child("decorator_list") != nil && !isDecorated(def, "classmethod"):
		return realValue()
	}
	return &value{function: &function{def: def, scope: o.globals, bound: []*value{self}}}
}

// write is an assignment, remembered so that a branch can be merged.
type write struct {
	scope *scope
	name  string
	old   *value
}

func (o *objects) set(s *scope, name string, v *value) {
	o.writes = append(o.writes, write{s, name, s.vars[name]})
	s.vars[name] = v
}
