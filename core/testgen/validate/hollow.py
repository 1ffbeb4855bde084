"""A pytest plugin that puts hollow stand-ins in place of a design's modules.

It reads modules.json beside it, and writes there a line of outcomes.jsonl for
each phase of each test.
"""
import builtins
import json
import sys
import types
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from typing import Any

HERE = Path(__file__).parent
MODULES = json.loads((HERE / "modules.json").read_text(encoding="utf-8"))


class Used(BaseException):
    """Not an Exception, so that no test can pass by expecting it."""


def refuse(*args: object) -> Any:
    raise Used("the test looked at a hollow result")


class Hollow:
    """What every stand-in returns. To look at it in any way fails the test."""

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return Hollow()

    def __call__(self, *args: object, **kwargs: object) -> Any:
        return Hollow()


for look in "bool eq ne lt le gt ge len iter contains getitem str".split():
    setattr(Hollow, f"__{look}__", refuse)
setattr(Hollow, "__hash__", object.__hash__)


def function(is_async: bool) -> Any:
    async def later(*args: object, **kwargs: object) -> Hollow:
        return Hollow()

    return later if is_async else lambda *args, **kwargs: Hollow()


class HollowClass(type):
    def __getattr__(cls, name: str) -> Any:
        return getattr(Hollow(), name)


def hollow_class(name: str, bases: "list[str]", methods: "dict[str, bool]") -> type:
    if any(n.endswith(("Error", "Exception", "Warning")) for n in [name, *bases]):
        known = [getattr(builtins, b) for b in bases if hasattr(builtins, b)]
        return type(name, tuple(known[:1]) or (Exception,), {})
    members = {m: function(later) for m, later in methods.items() if m[:2] != "__"}
    members["__init__"] = lambda *args, **kwargs: None
    return HollowClass(name, (Hollow,), members)


class Finder:
    """Serves the design's modules, and any package above them that is missing."""

    def find_spec(self, name: str, path: Any, target: Any = None) -> Any:
        if name not in MODULES and not any(m.startswith(name + ".") for m in MODULES):
            return None
        real = PathFinder.find_spec(name, path)
        if real and name not in MODULES:
            return real
        loader: Any = self
        spec = ModuleSpec(name, loader)
        spec.submodule_search_locations = real and real.submodule_search_locations or []
        return spec

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: types.ModuleType) -> None:
        if module.__name__ not in MODULES:
            return
        members, listed = vars(module), MODULES[module.__name__]
        for name, is_async in listed["functions"].items():
            members[name] = function(is_async)
        for name, shape in listed["classes"].items():
            members[name] = hollow_class(name, shape["bases"] or [], shape["methods"])

        def unlisted(name: str) -> Any:
            if name.startswith("__") or f"{module.__name__}.{name}" in MODULES:
                raise AttributeError(name)
            is_class = name[0].isupper() and not name.isupper()
            return members.setdefault(name, hollow_class(name, [], {}) if is_class else Hollow())

        members["__getattr__"] = unlisted


def record(**outcome: object) -> None:
    with open(HERE / "outcomes.jsonl", "a", encoding="utf-8") as outcomes:
        print(json.dumps(outcome), file=outcomes)


def pytest_runtest_makereport(item: Any, call: Any) -> None:
    if call.when == "call" or call.excinfo:
        test = item.nodeid.partition("::")[2].partition("[")[0]
        record(path=str(item.fspath), test=test, passed=call.excinfo is None)


def pytest_exception_interact(node: Any, call: Any, report: Any) -> None:
    if report.when == "collect":
        record(path=str(node.fspath), error=report.longreprtext)


finder: Any = Finder()
sys.meta_path.insert(0, finder)
