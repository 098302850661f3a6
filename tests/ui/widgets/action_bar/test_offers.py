from hypothesis import given
from hypothesis import strategies as st

from claysim_ui.widgets.action_bar.offers import Offer, with_keys


def keys(*offers):
    return [offer.key for offer in with_keys([Offer(label, print, key=key) for label, key in offers])]


def test_a_wanted_key_comes_before_an_initial():
    assert keys(("Acid Arrow", ""), ("Attack", "A"), ("Goose Juice", ""), ("Gold Juice", "")) == ["1", "A", "G", "J"]


def test_numbered_foes_go_by_their_numbers():
    assert keys(("Attack Orc 2", ""), ("Attack Orc 3", "")) == ["2", "3"]


@given(st.lists(st.tuples(st.text(max_size=12), st.sampled_from(["", "", "A", "1"])), max_size=30))
def test_no_key_is_given_twice(offers):
    given_out = [key for key in keys(*offers) if key]
    assert len(given_out) == len(set(given_out))
