"""Runs and describes the command line, through its entry point alone."""

import contextlib
import io
import json
import shlex
import sys
from unittest import mock

import typer.main

from claysim.cli import main

LINEUPS = {
    "gamebook": "Florence --vs 'Orc 6 5'",
    "clay": "Gloop Mudlark",
    "dungeon": "Aldric --vs Orc",
    "mud": "Mud1 Mud2",
    "tornado": "Toto Dorothy",
    "warlord": "Normandy Brittany",
}
FILES = {
    "heroes.csv": "name,skill,health,luck,spells,items\nAda,7,14,9,Mend (heals 3),Rope\nBad,many,1,1,,\n",
    "monsters.csv": "name,hd,ac,attacks,damage\nOrc,1,6,1,1d6\n",
}


def run(library, line, code=0):
    """Runs a command line in this process, and returns its standard output and standard error."""
    out, err = (io.TextIOWrapper(io.BytesIO(), encoding="utf-8", write_through=True) for _ in range(2))
    words = ["claysim-cli", *(["--data", str(library)] if library else []), *shlex.split(line)]
    ended = 0
    with mock.patch.object(sys, "argv", words), contextlib.redirect_stdout(out), contextlib.redirect_stderr(err):
        try:
            main()
        except SystemExit as end:
            ended = end.code or 0
    out, err = (stream.buffer.getvalue().decode(errors="replace") for stream in (out, err))
    assert ended == code, f"{line} ended with {ended}: {err}"
    return out, err


def report(library, line, code=0):
    return json.loads(run(library, f"{line} --json", code)[0])


def command_surface():
    """Returns the facts about each command, argument and spelling of a flag."""
    # The app is caught as it is called, so it may live in any module.
    with mock.patch.object(typer.Typer, "__call__", autospec=True) as called:
        main()
    return describe("claysim-cli", typer.main.get_command(called.call_args.args[0]))


def describe(path, command, parent=None):
    context = command.context_class(command, parent=parent, **command.context_settings)
    surface, required, place = {path: {}}, [], 0
    for parameter in command.get_params(context):
        many = parameter.multiple or parameter.nargs == -1
        if parameter.param_type_name == "argument":
            place += 1
            spellings = {f"argument {place}": "values" if many else "value"}
        elif parameter.is_flag:
            spellings = dict.fromkeys(parameter.opts, "on") | dict.fromkeys(parameter.secondary_opts, "off")
        else:
            spellings = dict.fromkeys(parameter.opts, "values" if many else "value")
        default = getattr(parameter.default, "value", parameter.default)
        for spelling, means in spellings.items():
            surface[f"{path} {spelling}"] = {"is": means} | ({} if parameter.required else {"default": repr(default)})
        if parameter.required:
            required.append(next(iter(spellings)))
    surface[path]["required"] = required
    for name, each in getattr(command, "commands", {}).items():
        surface |= describe(f"{path} {name}", each, context)
    return surface


def keys_of(value, path=""):
    """Returns the path of every key in a JSON value, such as `fighters[].hp`."""
    if isinstance(value, list):
        return {key for each in value for key in keys_of(each, f"{path}[]")}
    if not isinstance(value, dict):
        return set()
    # Within a forecast, which figures are listed depends on how the dice fell.
    paths = [
        (f"{path}.{'*' if path.startswith('forecast.') else key}".lstrip("."), each) for key, each in value.items()
    ]
    return {key for inner, each in paths for key in {inner} | keys_of(each, inner)}


def json_surface(folder):
    """Runs each command that prints JSON on a new library in the folder, and returns the keys that it printed."""
    library, surface = folder / "library", {}

    def note(line, label=None, code=0, flag="--json"):
        printed = json.loads(run(library, f"{line} {flag}", code)[0])
        surface[f"{label or line} {flag}"] = {"keys": sorted(keys_of(printed))}
        return printed

    with contextlib.chdir(folder):
        for name, text in FILES.items():
            (folder / name).write_text(text, encoding="utf-8")
        note("roll 4d6kh3 --seed 2")
        note("roll 1d4 --odds")
        note("import heroes.csv", code=1)
        note("rate monsters.csv")
        note("odds Ada --vs 'Orc 6 5'")
        note("odds Mud1 Mud2 --option hit_points=40")
        note("odds Normandy Brittany")
        note("odds Toto --option days=1")
        note("odds Ada --vs 'Orc 6 5' --sweep Orc.skill=5..6")
        note("odds Ada --vs 'Orc 6 5' --sweep Orc.skill=5..6 --sweep Ada.skill=7..8 --runs 4")
        note("study clay powers --runs 1")
        # Fights come after odds, since they write wounds back to the sheets.
        for ruleset, lineup in LINEUPS.items():
            note(f"odds {lineup} --runs 4")
            fought = note(f"fight {lineup} --seed 1")
            note(f"show {fought['battle']}", f"show ({ruleset})")
            note(f"export --ruleset {ruleset}", flag="--format json")
        note("fight Mud1 Mud2 --dice '6 1'")
        note("battles")
        run(library, "backup")
        note("backups")
        run(library, "pack all.claysim")
        note("import all.claysim")
    return surface
