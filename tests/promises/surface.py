"""Describes what programs may rely on, and finds what a later release has broken of it.

To record a release: `python -m tests.promises.surface 2`. Once released, a record never changes.
"""

import ast
import dataclasses
import enum
import importlib
import inspect
import json
import sys
import tempfile
import typing
from collections.abc import Mapping
from pathlib import Path

import msgspec

from tests.promises import commands

HERE = Path(__file__).parent
MODULES = ("claysim.api", "claysim.dice")
FOREIGN = ("builtins", "abc", "enum", "typing", "msgspec")
SPECIAL = ("__str__", "__call__", "__iter__", "__len__", "__getitem__", "__contains__", "__enter__", "__exit__")


def records():
    return sorted(HERE.glob("release-*.json"))


def recorded(path, section):
    return json.loads(path.read_bytes())[section]


def python_surface():
    """Returns the facts about each public name and member, by its dotted path."""
    surface = {}
    for module in map(importlib.import_module, MODULES):
        surface |= describe(module.__name__, {name: getattr(module, name) for name in module.__all__})
    return surface


def describe(prefix, names):
    surface = {}
    for name, thing in names.items():
        path = f"{prefix}.{name}"
        if typing.get_origin(thing) is not None:
            surface[path] = {"is": "type alias"}
        elif inspect.isclass(thing):
            surface[path] = _class(thing, names)
            surface |= {f"{path}.{member}": facts for member, facts in _members(thing)}
        else:
            surface[path] = _function(thing, "function") if callable(thing) else {"value": _literal(thing)}
    return surface


def breaches(then, now):
    """Returns a sentence for each recorded fact that no longer holds. Additions are not breaches."""
    found = []
    for path, facts in then.items():
        if path not in now:
            found.append(f"{path} is gone")
            continue
        for fact, old in facts.items():
            new = now[path].get(fact)
            if new is None or not _HOLDS.get(fact, _same)(old, new):
                found.append(f"{path}: {fact} was {old!r}, and is {new!r}")
    return found


def _class(kind, public):
    bases = [name for name, other in public.items() if other in kind.__mro__[1:]]
    bases += [base.__name__ for base in kind.__mro__[1:-1] if base.__module__ == "builtins"]
    facts = {"is": "class", "bases": bases} if bases else {"is": "class"}
    if issubclass(kind, enum.Enum | BaseException):
        return facts
    fields = _fields(kind)
    facts["call"] = _signature(kind, fields)
    if fields:
        facts["fields"] = list(fields)
    if issubclass(kind, tuple):
        facts["length"] = len(fields)  # one more field would break unpacking
    if issubclass(kind, msgspec.Struct):
        facts["frozen"] = kind.__struct_config__.frozen
    elif dataclasses.is_dataclass(kind):
        facts["frozen"] = kind.__dataclass_params__.frozen
    if parameters := getattr(kind, "__parameters__", ()):
        facts["type parameters"] = len(parameters)
    facts["abstract"] = sorted(getattr(kind, "__abstractmethods__", ()))
    if not fields:
        facts["must declare"] = sorted(name for name in _annotated(kind) if not hasattr(kind, name))
    return facts


def _fields(kind):
    """Returns the names of a record's fields in order, each with the factory of its default if it has one."""
    if issubclass(kind, msgspec.Struct):
        fields = msgspec.structs.fields(kind)
    elif dataclasses.is_dataclass(kind):
        fields = dataclasses.fields(kind)
    else:
        return dict.fromkeys(getattr(kind, "_fields", ()))
    return {each.name: each.default_factory if callable(each.default_factory) else None for each in fields}


def _own_classes(kind):
    return [base for base in kind.__mro__ if base.__module__.partition(".")[0] not in FOREIGN]


def _annotated(kind):
    return {name for base in _own_classes(kind) for name in inspect.get_annotations(base) if name[0] != "_"}


def _members(kind):
    fields = _fields(kind)
    names = _annotated(kind) | {name for base in _own_classes(kind) for name in vars(base)}
    if issubclass(kind, enum.Enum):
        names |= set(kind.__members__)
    for name in sorted(names - set(fields)):
        if name.startswith("_") and (name not in SPECIAL or issubclass(kind, enum.Enum)):
            continue
        member = inspect.getattr_static(kind, name, None)
        if name in getattr(kind, "__members__", ()):
            yield name, {"is": "member", "value": _literal(kind[name].value)}
        elif isinstance(member, classmethod | staticmethod):
            yield name, _function(getattr(kind, name), "class method")
        elif inspect.isfunction(member):
            yield name, _function(member.__get__(object()), "method")
        elif not hasattr(kind, name) or hasattr(member, "__get__"):
            yield name, {"is": "attribute"} | ({"settable": True} if getattr(member, "fset", None) else {})
        else:
            yield name, {"is": "attribute", "value": _literal(member)}


def _function(function, word):
    code = getattr(inspect.unwrap(function), "__code__", None)
    awaited = code is not None and code.co_flags & (inspect.CO_COROUTINE | inspect.CO_ITERABLE_COROUTINE)
    return {"is": f"async {word}" if awaited else word, "call": _signature(function, {})}


class _Text(str):
    __repr__ = str.__str__


def _signature(function, factories):
    def plain(parameter):
        default = parameter.default
        if default is not parameter.empty:
            factory = factories.get(parameter.name)
            default = _Text(_literal(factory() if factory else default))
        return parameter.replace(default=default, annotation=parameter.empty)

    return str(inspect.Signature([plain(each) for each in inspect.signature(function).parameters.values()]))


def _literal(value):
    """Returns a simple value as Python text, and any other as three dots."""
    if isinstance(value, enum.Enum):
        return _literal(value.value)
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{_literal(key)}: {_literal(each)}" for key, each in value.items()) + "}"
    if isinstance(value, tuple | list):
        items = [_Text(_literal(each)) for each in value]
        return repr(items if isinstance(value, list) else tuple(items))
    return repr(value) if value is None or isinstance(value, str | bytes | int | float) else "..."


def _parameters(signature):
    """Returns the positional names, the names that work as keywords, the defaults by name, and the stars."""
    found = ast.parse(f"def f{signature}: pass").body[0].args
    placed = [each.arg for each in found.posonlyargs + found.args]
    named = [each.arg for each in found.args + found.kwonlyargs]
    given = [None] * (len(placed) - len(found.defaults)) + found.defaults + found.kw_defaults
    names = placed + [each.arg for each in found.kwonlyargs]
    defaults = {name: default and ast.unparse(default) for name, default in zip(names, given, strict=True)}
    return placed, set(named), defaults, {star for star in ("vararg", "kwarg") if getattr(found, star)}


def _takes_every_old_call(old, new):
    placed, named, defaults, stars = _parameters(old)
    now_placed, now_named, now_defaults, now_stars = _parameters(new)
    return (
        (now_placed if "vararg" in stars else now_placed[: len(placed)]) == placed
        and named <= now_named
        and stars <= now_stars
        and all(default is None or now_defaults[name] == default for name, default in defaults.items())
        and all(default is not None for name, default in now_defaults.items() if name not in defaults)
    )


def _same(old, new):
    return old == new


def _no_fewer(old, new):
    return set(old) <= set(new)


def _no_more(old, new):
    return set(new) <= set(old)


_HOLDS = {
    "call": _takes_every_old_call,
    "fields": lambda old, new: [name for name in new if name in old] == old,
    "bases": _no_fewer,
    "keys": _no_fewer,
    "abstract": _no_more,
    "must declare": _no_more,
    "required": _no_more,
}


def record(release):
    with tempfile.TemporaryDirectory() as folder:
        sections = {
            "python": python_surface(),
            "commands": commands.command_surface(),
            "json": commands.json_surface(Path(folder)),
        }
    blocks = []
    for section, surface in sections.items():
        lines = ",\n".join(f" {json.dumps(path)}: {json.dumps(facts)}" for path, facts in surface.items())
        blocks.append(f'"{section}": {{\n{lines}\n}}')
    with (HERE / f"release-{release}.json").open("x", encoding="utf-8", newline="\n") as file:
        file.write("{\n" + ",\n".join(blocks) + "\n}\n")


if __name__ == "__main__":
    record(int(sys.argv[1]))
