"""What the action bar offers on the tournament page."""

from functools import partial
from typing import Protocol

from claysim.library.tournaments import Bout, TournamentView
from claysim.text import counted
from claysim_ui.widgets.action_bar.bar import Question
from claysim_ui.widgets.action_bar.offers import Offer


class Intents(Protocol):
    """What the offers ask of the page. Those without a number are for the bout that is picked."""

    def post(self) -> None: ...
    def ask_for_word(self) -> None: ...
    def settle(self, number: int | None, last_round: int | None = None) -> None: ...
    def enter_bout(self) -> None: ...
    def watch_bout(self) -> None: ...
    def copy_bout(self) -> None: ...
    def take_back(self) -> None: ...


def question(view: TournamentView, bout: Bout, page: Intents) -> Question:
    if view.awaits_word:
        first = Offer("First post", page.post, "The entrants, the rules and the seal", "F")
        word = Offer("Give the word", page.ask_for_word, "The one that a reader named", "G")
        return Question("Post the seal, and wait for a reader to name a word", [first, word])
    missing = "Its ruleset is missing" if view.ruleset is None else ""
    offers = _for_a_result(bout, page) if bout.decided else _for_a_fixture(view, bout, page, missing)
    prompt = f"{view.bout_name(bout)}: {view.told(bout)}"
    if (round := view.current_round) is None:
        return Question(prompt, [Offer("Post", page.post, "Copy or save the results", "Enter"), *offers])
    left = counted(sum(not each.decided for each in view.bouts), "bout")
    weekly = Offer(f"Settle round {round}", partial(page.settle, None, round), "And post it", "R", missing)
    everything = Offer("Settle all", partial(page.settle, None), f"{left} to go", "A", missing)
    return Question(prompt, [*offers, weekly, everything], 0 if offers else None)


def _for_a_fixture(view: TournamentView, bout: Bout, page: Intents, missing: str) -> list[Offer]:
    blocked = missing or ("Not known yet" if not bout.ready else "")
    offers = [
        Offer("Watch", page.watch_bout, "Bots play it out", "W", blocked),
        Offer("Settle", partial(page.settle, bout.number), "At once", "S", blocked),
    ]
    if view.head.seal is None:
        offers.insert(0, Offer("Resume" if bout.under_way else "Play", page.enter_bout, "Roll by roll", "P", blocked))
    return offers + ([Offer("Take back", page.take_back, "Start it afresh", "T")] if bout.fights else [])


def _for_a_result(bout: Bout, page: Intents) -> list[Offer]:
    if not bout.fought:
        return []
    return [
        Offer("Open", page.enter_bout, "Read its log", "O"),
        Offer("Replay", page.watch_bout, "Watch it again", "W"),
        Offer("Copy", page.copy_bout, "This bout, as a post", "C"),
        Offer("Take back", page.take_back, "And what followed", "T"),
    ]
