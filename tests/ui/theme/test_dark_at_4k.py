"""Scenario 13. Whether its text can be read is in test_contrast.py."""

import os
import subprocess
import sys

import pytest
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QGuiApplication, QPainter, QStyleHints

from claysim.rulesets import RULESETS
from claysim.store.settings import Theme
from claysim_ui.kit.buttons import Button
from claysim_ui.theme.tokens import DARK, LIGHT
from tests.ui.inspecting import showing

AT_200 = os.environ.get("QT_SCALE_FACTOR") == "2"


def test_the_theme_follows_the_system_until_one_is_chosen(user, monkeypatch):
    def ground_once_the_system_is(scheme):
        monkeypatch.setattr(QStyleHints, "colorScheme", lambda hints: scheme)
        QGuiApplication.styleHints().colorSchemeChanged.emit(scheme)
        user.wait()
        picture = user.window.grab().toImage()
        return picture.pixelColor(picture.width() - 2, picture.height() - 2).name()

    assert ground_once_the_system_is(Qt.ColorScheme.Light) == LIGHT.page
    assert ground_once_the_system_is(Qt.ColorScheme.Dark) == DARK.page
    user.context.change_settings(theme=Theme.DARK)
    assert ground_once_the_system_is(Qt.ColorScheme.Light) == DARK.page


@pytest.mark.skipif(AT_200, reason="this is the run that it starts")
def test_at_200_per_cent(request):
    """Qt takes its scale as it starts, so this needs a process of its own."""
    command = [sys.executable, "-m", "pytest", __file__, "-k", "stretched", "-p", "no:cacheprovider"]
    environment = os.environ | {"QT_SCALE_FACTOR": "2", "QT_QPA_PLATFORM": "offscreen"}
    run = subprocess.run(command, env=environment, cwd=request.config.rootpath, capture_output=True, timeout=300)
    assert b"1 passed" in run.stdout, run.stdout.decode(errors="replace")


def no_kept_picture_is_stretched(user, monkeypatch):
    stretches, draw = [], QPainter.drawPixmap

    def measured(painter, *arguments):
        pixmap = next(each for each in arguments if hasattr(each, "devicePixelRatio"))
        across = arguments[0].width() if isinstance(arguments[0], QRectF) else pixmap.deviceIndependentSize().width()
        if across > 8:  # or rounding would count for too much
            stretches.append(across * painter.deviceTransform().m11() / pixmap.width())
        draw(painter, *arguments)

    monkeypatch.setattr(QPainter, "drawPixmap", measured)
    assert user.window.devicePixelRatioF() == 2
    user.context.change_settings(coach=False)
    for key in RULESETS:
        user.sample(key)
        user.press("Space", "Space")
        stretches.clear()
        user.window.grab()
        assert max(stretches) == pytest.approx(1, abs=0.05), key
        for button in showing(user.window):
            if isinstance(button, Button) and not button.icon().isNull():
                assert button.icon().availableSizes()[0] == button.iconSize() * 2


if AT_200:
    test_no_kept_picture_is_stretched = no_kept_picture_is_stretched
