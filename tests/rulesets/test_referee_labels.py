import pytest

from claysim.rulesets.clay.referee import DamageForm, OrderForm
from claysim.rulesets.dungeon.referee import TargetForm


@pytest.mark.parametrize(
    ("form", "key", "label"),
    [
        (DamageForm, "damage", "Damage"),
        (OrderForm, "position", "Place in the order of play"),
        (TargetForm, "target", "Target"),
    ],
)
def test_a_referee_form_labels_its_field_in_the_games_words(form, key, label):
    assert form.slots()[key].field.label == label
