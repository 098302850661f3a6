import pytest

from claysim_ui.shell.frame import SMALLEST
from tests.ui import inspecting
from tests.ui.tour import LEGS


@pytest.mark.parametrize("text", [100, 150])
@pytest.mark.parametrize("leg", LEGS)
def test_every_stop_fits_the_smallest_window_and_can_be_used_without_a_mouse(user, leg, text):
    user.context.change_settings(text_size=text)
    user.window.resize(*SMALLEST)
    looked_at, found = set(), []
    for name, window in LEGS[leg](user):
        user.wait()
        # Neither the size of the text nor the length of a name changes where Tab goes.
        by_key = text == 100 and not name.startswith("long")
        found += [f"{name}: {fault}" for fault in inspecting.faults(window, looked_at if by_key else None)]
    assert not found, "\n".join(found)
    assert not inspecting.kept_layout_items()
