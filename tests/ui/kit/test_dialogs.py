from claysim_ui.kit.dialogs import Message
from tests.ui import inspecting


def test_a_dialog_cannot_be_made_too_narrow_for_its_buttons(user):
    dialog = Message(
        user.window, "Sure?", "Choose.", yes="Yes, and I have thought hard about it", no="No, let me think again first"
    )
    dialog.open()
    user.wait()
    dialog.resize(1, dialog.height())
    user.wait()
    assert list(inspecting.clipped(dialog)) == []
    dialog.reject()
