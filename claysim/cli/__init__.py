"""`claysim-cli`: the window's use cases, for referees who script. A command is one function, and one line in `app`."""

import sys


def main() -> None:
    if getattr(sys, "frozen", False):
        import multiprocessing

        multiprocessing.freeze_support()
    match sys.argv[1:]:
        # Building the commands takes several times as long as a roll, so a roll with no options does without.
        case ["roll", *words] if words and not any(word.startswith("-") for word in words):
            from claysim.cli import console, roll

            with console.reporting_errors():
                roll.roll(words)
            return
    # Imported late, so that a spawned worker does not pay for the command line.
    from claysim.cli.app import run

    run()
