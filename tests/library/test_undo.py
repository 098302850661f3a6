import random

from claysim.library import Library
from claysim.library.undo import Edit, Swap, UndoLabels, UndoStack


class Values(dict):
    """A value for each topic, changed through an undo stack."""

    def __init__(self):
        super().__init__(a=0, b=0)
        self.stack = UndoStack()

    def swap(self, topic, before, after):
        return Swap(lambda value: self.update({topic: value}), before, after)

    def set(self, topic, value, merge_key=None):
        (command := self.swap(topic, self[topic], value)).redo()
        return self.stack.push(topic, f"Set {topic} to {value}", command, merge_key)


def test_each_topic_undoes_and_redoes_its_own_edits_in_any_order():
    chance, values = random.Random(1), Values()
    states, at = {"a": [0], "b": [0]}, {"a": 0, "b": 0}
    for number in range(1, 500):
        topic, action = chance.choice("ab"), chance.choice(["set", "undo", "redo"])
        if action == "set":
            values.set(topic, number)
            at[topic] += 1
            states[topic][at[topic] :] = [number]
        else:
            getattr(values.stack, action)(topic)
            at[topic] = max(at[topic] - 1, 0) if action == "undo" else min(at[topic] + 1, len(states[topic]) - 1)
        assert values == {topic: states[topic][at[topic]] for topic in "ab"}


def test_changes_with_one_merge_key_are_one_edit_and_none_if_they_cancel_out():
    values, typing = Values(), object()
    values.set("a", 1, typing)
    values.set("a", 16, typing)
    values.stack.undo("a")
    assert (values["a"], values.stack.labels("a")) == (0, UndoLabels(None, "Set a to 1"))
    values.set("a", 1, typing)
    values.set("a", 0, typing)
    assert values.stack.labels("a") == UndoLabels()


def test_a_group_is_one_edit_in_each_of_its_topics():
    values = Values()
    with values.stack.group("a", "Both"):
        values.set("b", 1)
        values.set("b", 2)
    assert values.stack.labels("a") == values.stack.labels("b") == UndoLabels("Both")
    values.stack.undo("a")
    assert (values["b"], values.stack.labels("b")) == (0, UndoLabels(None, "Both"))


def test_an_edit_is_taken_back_once_and_later_edits_stay():
    values = Values()
    first = values.set("a", 1)
    values.set("b", 2)
    values.stack.take_back(first)
    assert values == {"a": 0, "b": 2}
    values.set("a", 3)
    values.stack.take_back(first)
    assert values == {"a": 3, "b": 2}


def test_a_saved_edit_is_undone_only_when_this_run_has_none():
    values = Values()
    saved = Edit("Earlier", {"a"}, [values.swap("a", -1, 0)])
    values.set("a", 1)
    assert [values.stack.undo("a", saved).label for _ in range(2)] == ["Set a to 1", "Earlier"]
    assert (values["a"], values.stack.redo("a").label, values["a"]) == (-1, "Earlier", 0)


def test_the_library_says_which_topics_an_operation_changed(tmp_path):
    with Library(tmp_path) as library:
        library.roster("mud").add()
        library.dice.roll("2d6")
        assert library.take_changes() == {"rosters/mud", "dice"}
        library.roster("mud").entries()
        assert library.take_changes() == set()
