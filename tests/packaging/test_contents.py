import re
from importlib.metadata import version

import pytest
from bundler import contents, licences, product
from launcher.console import SetupFailed

from claysim.rulesets import RULESETS
from claysim_ui.shell.page_registry import PAGES


def test_all_that_is_imported_by_name_goes_in():
    pages = {f"claysim_ui.{listing.source.partition(':')[0]}" for listing in PAGES.values()}
    rulesets = {type(ruleset).__module__ for ruleset in RULESETS.values()}
    assert pages | rulesets | {"claysim_ui.games.clay", "claysim_resources"} <= set(contents.modules())


def test_resources_keep_their_folders():
    folders = {folder for _, folder in contents.resources()}
    assert {"claysim_resources/fonts", "claysim_resources/icons", "claysim_resources/rules"} <= folders
    assert not any("__pycache__" in folder for folder in folders)


def test_the_qt_modules_that_go_in_are_those_that_the_window_imports():
    code = "".join(path.read_text(encoding="utf-8") for path in (product.CHECKOUT / "ui").rglob("*.py"))
    assert set(re.findall(r"PySide6(?:\.| import )Qt(\w+)", code)) == contents.QT_IMPORTED


def test_only_the_command_line_imports_what_the_window_is_built_without():
    paths = (path for top in ("claysim", "ui") for path in (product.CHECKOUT / top).rglob("*.py"))
    code = "".join(path.read_text(encoding="utf-8") for path in paths if path.parent.name != "cli")
    imported = set(re.findall(r"^ *(?:from|import) (\w+)", code, re.MULTILINE))
    assert "msgspec" in imported
    assert imported.isdisjoint(contents.COMMAND_LINE_ONLY)


def test_tools_that_happen_to_be_installed_stay_out():
    unwanted = set(contents.unwanted_modules())
    assert {"pytest", "hypothesis", "tkinter"} <= unwanted
    assert unwanted.isdisjoint({"PySide6", "numpy", "markdown_it", "typing_extensions", "claysim_ui"})


@pytest.mark.parametrize(
    "name",
    [
        r"PySide6\Qt6Core.dll",
        r"PySide6\QtPrintSupport.pyd",
        r"PySide6\plugins\platforms\qwindows.dll",
        r"PySide6\plugins\imageformats\qjpeg.dll",
        "PySide6/Qt/lib/QtDBus.framework/Versions/A/QtDBus",
        "PySide6/Qt/plugins/platforms/libqcocoa.dylib",
        "PySide6/Qt/plugins/platforms/libqxcb.so",
        "PySide6/Qt/lib/libicuuc.so.73",
        "QtSvg",
        "VCRUNTIME140.dll",
        "claysim_resources/icons/skull.svg",
    ],
)
def test_kept(name):
    assert contents.is_used(name)


@pytest.mark.parametrize(
    "name",
    [
        r"PySide6\opengl32sw.dll",
        r"PySide6\Qt6Network.dll",
        r"PySide6\translations\qt_de.qm",
        r"PySide6\plugins\tls\qschannelbackend.dll",
        "PySide6/Qt/lib/QtQuick.framework/Resources/Info.plist",
        "PySide6/Qt/plugins/imageformats/libqpdf.so",
        "libQt6Qml.so.6",
        "QtNetwork",
        "ucrtbase.dll",
    ],
)
def test_left_out(name):
    assert not contents.is_used(name)


def test_a_plugin_that_lost_its_library_stops_the_build():
    plugin = [("PySide6/Qt/plugins/platforms/libqxcb.so", "source", "BINARY")]
    contents.check_qt_links(plugin, lambda _: ["libQt6Gui.so.6", "libc.so.6"])
    with pytest.raises(SetupFailed, match=r"libqxcb\.so needs libQt6OpenGL\.so\.6"):
        contents.check_qt_links(plugin, lambda _: ["libQt6OpenGL.so.6"])


def test_linux_lends_only_what_python_needs_and_what_desktops_lack():
    links = {"_ctypes.so": ["libffi.so.8", "libz.so.1"], "PySide6/QtGui.abi3.so": ["libfontconfig.so.1"]}
    kept = ["libffi.so.8", "libxcb-cursor.so.0", "libpython3.11.so.1.0", "PySide6/Qt/lib/libQt6Gui.so.6"]
    libraries = [(name, name, "BINARY") for name in (*kept, "libz.so.1", "libfontconfig.so.1", "libgtk-3.so.0")]
    found = contents.portable([*((name, name, "EXTENSION") for name in links), *libraries], links.get)
    assert [name for name, *_ in found] == [*links, *kept]


def test_every_package_comes_with_its_licence(monkeypatch):
    monkeypatch.setattr(licences, "_python_licence", lambda: "Not every Python that runs the tests has one to hand.")
    text = licences.text()
    for words in ("GNU LESSER GENERAL PUBLIC LICENSE", "Open Font License", "NumPy Developers", "Markus Siemens"):
        assert words.casefold() in text.casefold()
    titles = text.partition("=")[0].casefold().replace("_", "-")
    assert {name for name in contents.pinned() if name not in titles} <= {"pyside6-essentials", "colorama"}


def test_the_notices_of_the_code_in_qt_are_included_and_are_for_the_pinned_qt(monkeypatch):
    monkeypatch.setattr(licences, "_python_licence", lambda: "")
    text, series = licences.text(), version("pyside6-essentials").rpartition(".")[0]
    for words in (f"Qt {series} holds the code of others", "The FreeType Project LICENSE", "Behdad Esfahbod"):
        assert words in text
