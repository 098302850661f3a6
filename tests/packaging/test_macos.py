"""The commands that a Mac would be given, and their order. None of them is run."""

import json
import plistlib
import struct
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from bundler import macos, product
from launcher.console import SetupFailed

from claysim import __version__

DEVELOPER = "Developer ID Application"


@pytest.fixture
def mac(monkeypatch):
    mac = SimpleNamespace(commands=[], settings=None, verdict="Accepted")

    def run(*command, quiet=False):
        mac.commands.append([str(word) for word in command])
        return json.dumps({"id": "7", "status": mac.verdict}) if "submit" in command else "It is not signed."

    def build_dmg(image, volume, settings):
        mac.commands.append(["dmgbuild", image])
        mac.settings = settings

    monkeypatch.setattr(macos, "run", run)
    monkeypatch.setitem(sys.modules, "dmgbuild", SimpleNamespace(build_dmg=build_dmg))
    for name in (macos.IDENTITY, macos.NOTARY):
        monkeypatch.delenv(name, raising=False)
    return mac


def done(mac):
    """Each command as what it does, and the kind of file that it does it to."""
    verbs = {"--sign", "--verify", "ditto", "submit", "staple", "dmgbuild", "log"}
    return [
        " ".join(
            [*verbs.intersection(words), *(word[-3:] for word in words if word.endswith((".app", ".zip", ".dmg")))]
        )
        for words in mac.commands
    ]


def test_without_credentials_the_app_is_signed_ad_hoc_and_then_left_alone(mac):
    macos.pack()
    assert done(mac) == ["--sign app", "--verify app", "dmgbuild dmg"]
    assert mac.commands[0] == ["codesign", "--force", "--sign", "-", str(macos.APP)]
    assert [Path(file) for file in mac.settings["files"]] == [macos.APP]
    assert mac.settings["symlinks"] == {"Applications": "/Applications"}


def test_a_developer_id_signs_both_with_a_timestamp_and_hardens_the_app(mac, monkeypatch):
    monkeypatch.setenv(macos.IDENTITY, DEVELOPER)
    macos.pack()
    assert done(mac) == ["--sign app", "--verify app", "dmgbuild dmg", "--sign dmg"]
    assert {DEVELOPER, "--timestamp", "runtime", str(macos.ENTITLEMENTS)} <= set(mac.commands[0])
    assert {DEVELOPER, "--timestamp"} <= set(mac.commands[-1])


def test_each_is_signed_then_notarised_then_stapled(mac, monkeypatch):
    monkeypatch.setenv(macos.IDENTITY, DEVELOPER)
    monkeypatch.setenv(macos.NOTARY, "claysim")
    macos.pack()
    assert done(mac) == [
        *("--sign app", "--verify app", "ditto app zip", "submit zip", "staple app"),
        *("dmgbuild dmg", "--sign dmg", "submit dmg", "staple dmg"),
    ]


def test_a_refusal_stops_the_build_with_apples_reasons(mac, monkeypatch):
    monkeypatch.setenv(macos.IDENTITY, DEVELOPER)
    monkeypatch.setenv(macos.NOTARY, "claysim")
    mac.verdict = "Invalid"
    with pytest.raises(SetupFailed, match="It is not signed"):
        macos.pack()
    assert done(mac)[-2:] == ["submit zip", "log"]


def test_notarising_without_a_developer_id_is_refused(mac, monkeypatch):
    monkeypatch.setenv(macos.NOTARY, "claysim")
    with pytest.raises(SetupFailed, match=macos.IDENTITY):
        macos.pack()
    assert mac.commands == []


def library_for(major, minor, command=0x32):
    """A Mach-O header with an unrelated command, and then LC_BUILD_VERSION or the older LC_VERSION_MIN_MACOSX."""
    version = major << 16 | minor << 8
    fields = (1, version, 26 << 16, 0) if command == 0x32 else (version, 26 << 16, 0, 0)
    return struct.pack("<8I6I6I", 0xFEEDFACF, 0, 0, 6, 2, 48, 0, 0, 0x1B, 24, 9, 9, 9, 9, command, 24, *fields)


def test_the_app_needs_the_newest_macos_that_any_library_needs(tmp_path):
    intel, arm = library_for(13, 0), library_for(14, 4)
    both = struct.pack(">12I", 0xCAFEBABE, 2, 0, 0, 48, len(intel), 0, 0, 0, 48 + len(intel), len(arm), 0) + intel + arm
    files = {"numpy": library_for(14, 0), "QtCore": both, "python": library_for(10, 13, 0x24), "notes": b"words"}
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
    (binding := tmp_path / "PySide6/QtCore.abi3.so").parent.mkdir()
    binding.write_bytes(library_for(26, 0))
    assert macos.info_plist([binding, *(tmp_path / name for name in files)])["LSMinimumSystemVersion"] == "14.4"
    assert macos.info_plist([tmp_path / "python"])["LSMinimumSystemVersion"] == "10.13"
    with pytest.raises(SetupFailed, match="which macOS"):
        macos.info_plist([tmp_path / "notes"])


def test_the_plist_names_the_window_and_owns_library_files(tmp_path):
    (tmp_path / "QtCore").write_bytes(library_for(14, 4))
    plist = plistlib.loads(plistlib.dumps(macos.info_plist(tmp_path.iterdir())))
    [opened], [declared] = plist["CFBundleDocumentTypes"], plist["UTExportedTypeDeclarations"]
    assert (plist["CFBundleExecutable"], plist["LSBackgroundOnly"]) == ("Claysim", False)
    assert plist["CFBundleShortVersionString"] == product.numeric_version(__version__, 3)
    assert opened["LSItemContentTypes"] == [declared["UTTypeIdentifier"]]
    assert declared["UTTypeTagSpecification"]["public.filename-extension"] == ["claysim"]


def test_the_entitlements_are_a_plist_that_apple_will_notarise():
    assert list(plistlib.loads(macos.ENTITLEMENTS.read_bytes())) == [
        "com.apple.security.cs.allow-unsigned-executable-memory"
    ]
