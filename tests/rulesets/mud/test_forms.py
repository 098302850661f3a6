import pytest

from claysim.rulesets import RULESETS

read_forms = RULESETS["mud"].read_pasted

FORM = "Name: Mud1\nAge: 31\nGender: male\nClothes color: blue\nPlace of birth: Monsaic Lines\nSpecial ability: Rage"
CELLS = {"name": "Mud1", "age": "31", "gender": "male", "clothes": "blue", "birthplace": "Monsaic Lines"}


@pytest.mark.parametrize(
    "posted",
    [
        FORM,
        FORM.replace("\n", "\r\n\r\n"),
        FORM.replace("Name", "NAME").replace("color", "COLOUR").replace(": ", " :\u00a0"),
        "[b]" + FORM.replace(":", ":[/b]").replace("\n", "\n[b]"),
        "**" + FORM.replace(":", ":**").replace("\n", "\n**"),
        "> " + FORM.replace("\n", "\n> "),
        *(FORM.replace(": ", mark) for mark in (" - ", "-", " = ", " – ", " -> ", "; ", "\t", "... ", " ", ":\n")),
        *(FORM.replace("\n", mark) for mark in (", ", ",\u00a0", " ", " | ", " / ", "; ")),
        "me too! " + FORM.replace("\n", ", ").replace(": ", " - "),
        FORM.replace("Name", "Nmae").replace("ability", "abillity").replace("Rage", "raeg"),
        f"Age: 52\nGender: female\nPosts: 3\n{FORM}",
        "Mud1, 31, male, blue, Monsaic Lines, rage",
        f"Count me in!\n{FORM}!!! (of course)\nPosts: 212\nGood luck, all",
    ],
)
def test_a_form_reads_however_it_is_posted(posted):
    assert read_forms(posted) == [CELLS | {"ability": "rage"}]


def test_several_forms_in_one_paste():
    forms = read_forms("Name: A\nSpecial ability: MAGA PUNCH\n\nname: B\nage: 4\nability: defence")
    assert forms == [{"name": "A", "ability": "mega punch"}, {"name": "B", "age": "4", "ability": "defend"}]


def test_a_blank_form_is_nobody():
    assert read_forms("Name:\nAge:\nSpecial ability: choose one from the list") == []


def test_two_abilities_are_not_guessed_between():
    assert read_forms("Name: A\nSpecial ability: heal or rage")[0]["ability"] == "heal or rage"


FIRST = "#1 ann\nName: A\nAbility: rage\n"
CHANGED = FIRST + "#2 ann\nName: a\nAbility: heal\n"


@pytest.mark.parametrize(
    ("thread", "ability"),
    [
        (CHANGED, "heal"),
        (FIRST + "#2 ann\nSpecial ability: defend", "defend"),
        (FIRST + "#2 ann\ncan I change mine to heal?", "heal"),
        (FIRST + "#2 bob\nyou should change to heal", "rage"),
        (FIRST + "#2 bob\n[quote=ann]Name: A\nAbility: heal[/quote]fixed it for you", "rage"),
        (CHANGED + "#3 bob\nQuote:\nOriginally Posted by ann\nName: A\nAbility: rage", "heal"),
        (CHANGED + "#3 bob\n> Name: A\n> Ability: rage", "heal"),
        (CHANGED + "#3 ann\nName: A\nAbility: rage", "rage"),
    ],
)
def test_the_poster_may_change_a_form_but_a_quotation_does_not(thread, ability):
    assert read_forms(thread) == [{"name": "A", "ability": ability}]


def test_another_poster_does_not_take_over_a_name():
    assert [form["ability"] for form in read_forms(FIRST + "#2 bob\nName: A\nAbility: heal")] == ["rage", "heal"]


@pytest.mark.parametrize("name", ["Mega Power-Man", "Bob, the hero", "Age-Old Tom", "Zoë [the Damp]"])
def test_a_name_may_look_like_a_label(name):
    assert read_forms(f"Name: {name}\nAbility: heal") == [{"name": name, "ability": "heal"}]


def test_half_a_form_is_kept_to_be_named():
    forms = read_forms(FIRST + "#2 bob\nName: B\n#3 cy\nAge: 3\nAbility: anything but rage")
    assert forms[1:] == [{"name": "B"}, {"age": "3", "ability": "anything but rage"}]
