"""Every recorded release's names, commands and JSON keys still hold, and the comparison notices when they do not."""

from abc import ABC, abstractmethod
from typing import Annotated

import msgspec
import pytest
import typer.main

from tests.promises import commands, surface

each_release = pytest.mark.parametrize("record", surface.records(), ids=lambda path: path.stem)


def test_the_first_release_is_recorded():
    assert surface.HERE / "release-1.json" in surface.records()


@each_release
def test_python_names_and_members_are_kept(record):
    assert surface.breaches(surface.recorded(record, "python"), surface.python_surface()) == []


@each_release
def test_commands_flags_and_defaults_are_kept(record):
    assert surface.breaches(surface.recorded(record, "commands"), commands.command_surface()) == []


def test_json_keys_are_kept(tmp_path):
    now = commands.json_surface(tmp_path)
    assert [each for path in surface.records() for each in surface.breaches(surface.recorded(path, "json"), now)] == []


def breaks(old, new):
    return bool(surface.breaches(surface.describe("m", {"it": old}), surface.describe("m", {"it": new})))


async def awaited(a, b=1, *, c=2): ...


@pytest.mark.parametrize(
    ("later", "broken"),
    [
        (lambda a, b=1, *, c=2: 0, False),
        (lambda a, b=1, d=3, *, e=4, c=2: 0, False),
        (lambda a=0, b=1, c=2: 0, False),
        (lambda a, *, c=2: 0, True),
        (lambda x, b=1, *, c=2: 0, True),
        (lambda b=1, a=0, *, c=2: 0, True),
        (lambda a, d=3, b=1, *, c=2: 0, True),
        (lambda a, b=9, *, c=2: 0, True),
        (lambda a, b, *, c=2: 0, True),
        (lambda a, b=1, *, c=2, d: 0, True),
        (lambda a, *, b=1, c=2: 0, True),
        (lambda a, /, b=1, *, c=2: 0, True),
        (awaited, True),
    ],
)
def test_a_changed_signature_is_noticed(later, broken):
    assert breaks(lambda a, b=1, *, c=2: 0, later) is broken


def test_a_changed_class_is_noticed():
    class Old(ABC):
        noun = "Round"

        @abstractmethod
        def start(self): ...

        def title(self):
            return ""

    def later(**members):
        return type("Later", (Old,), {"__module__": __name__, **members})

    assert not breaks(Old, later(extra=1))
    assert breaks(later(extra=1), Old)
    assert breaks(Old, later(noun="Turn"))
    assert breaks(Old, later(title=property(lambda self: "")))
    assert breaks(Old, later(title=abstractmethod(lambda self: "")))
    assert breaks(Old, later(extra=abstractmethod(lambda self: "")))
    assert breaks(Old, later(__annotations__={"extra": str}))


def test_changed_fields_are_noticed():
    def struct(*fields):
        return msgspec.defstruct("Record", fields)

    old = struct("a", "b")
    assert not breaks(old, struct("a", "b", ("c", int, 0)))
    assert all(breaks(old, struct(*fields)) for fields in ("a", "ba", "abc"))


def test_a_changed_command_is_noticed():
    def described(*spellings, default=1):
        app = typer.Typer(add_completion=False)

        @app.command()
        def roll(seed: Annotated[int, typer.Option(*spellings)] = default): ...

        return commands.describe("roll", typer.main.get_command(app))

    old = described("--seed", "-s")
    assert not surface.breaches(old, described("--luck", "--seed", "-s"))
    assert surface.breaches(old, described("--seed"))
    assert surface.breaches(old, described("--seed", "-s", default=2))


def test_a_lost_json_key_is_noticed():
    def described(*keys):
        return {"fight": {"keys": commands.keys_of({"fighters": [dict.fromkeys(keys)]})}}

    assert not surface.breaches(described("hp"), described("hp", "side"))
    assert surface.breaches(described("hp"), described("health"))
