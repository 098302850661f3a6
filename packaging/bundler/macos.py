"""Signs the macOS app, then builds and tests its disk image. Changing a signed bundle breaks it, so order matters."""

import json
import os
import platform
import plistlib
from collections.abc import Iterable
from pathlib import Path

from launcher.console import SetupFailed, say

from bundler import art, product, trial
from bundler.macho import oldest_macos
from bundler.product import ART, COMMAND_LINE, DIST, FROZEN, NAME, PACKAGING, VERSION, WORK
from bundler.running import run
from bundler.trial import expect

APP = FROZEN / f"{NAME}.app"
ENTITLEMENTS = PACKAGING / "macos/entitlements.plist"
IDENTITY, NOTARY = "CLAYSIM_SIGNING_IDENTITY", "CLAYSIM_NOTARY_PROFILE"

_ID = "app.claysim.Claysim"
_FILE_ID = "app.claysim.library"


def downloads() -> list[Path]:
    # NumPy has no wheel for both kinds of processor, so each has its own image.
    return [DIST / f"{NAME}-{VERSION}-{'apple-silicon' if platform.machine() == 'arm64' else 'intel'}.dmg"]


def identity() -> str | None:
    """Return the Developer ID to sign with. Without one, the signature is ad hoc."""
    return os.environ.get(IDENTITY) or None


def info_plist(binaries: Iterable[Path]) -> dict[str, object]:
    """Return the Info.plist entries that override PyInstaller's defaults, for an app that bundles these binaries."""
    # A wheel's name can claim an older system than its libraries run on, and Qt then exits without a word.
    if (oldest := oldest_macos(each for each in binaries if not _is_qt_binding(each))) is None:
        raise SetupFailed("None of the app's libraries says which macOS it needs.")
    say(f"The app needs macOS {oldest} or later.")
    return {
        "CFBundleIdentifier": _ID,
        "CFBundleExecutable": NAME,
        "CFBundleShortVersionString": product.numeric_version(VERSION, 3),
        "CFBundleVersion": product.numeric_version(VERSION, 3),
        "CFBundleDevelopmentRegion": "en",
        "LSApplicationCategoryType": "public.app-category.role-playing-games",
        "LSBackgroundOnly": False,
        "LSMinimumSystemVersion": oldest,
        "NSHighResolutionCapable": True,
        "NSHumanReadableCopyright": product.COPYRIGHT,
        "NSPrincipalClass": "NSApplication",
        "CFBundleDocumentTypes": [
            {
                "CFBundleTypeName": product.FILE_KIND,
                "CFBundleTypeIconFile": art.ICNS,
                "CFBundleTypeRole": "Viewer",
                "LSHandlerRank": "Owner",
                "LSItemContentTypes": [_FILE_ID],
            }
        ],
        "UTExportedTypeDeclarations": [
            {
                "UTTypeIdentifier": _FILE_ID,
                "UTTypeDescription": product.FILE_KIND,
                "UTTypeConformsTo": ["public.data", "public.content"],
                "UTTypeTagSpecification": {
                    "public.filename-extension": [product.FILE_ENDING],
                    "public.mime-type": [product.FILE_MIME],
                },
            }
        ],
    }


def pack() -> None:
    [image], signer, notary = downloads(), identity(), os.environ.get(NOTARY)
    if notary and not signer:
        raise SetupFailed(f"Apple notarises only what has a Developer ID. Set {IDENTITY} too, or unset {NOTARY}.")
    # PyInstaller has signed all that is inside. Under the hardened runtime, ad hoc libraries would not load.
    hardened = ("--options", "runtime", "--timestamp", "--entitlements", str(ENTITLEMENTS)) if signer else ()
    run("codesign", "--force", "--sign", signer or "-", *hardened, APP)
    _verify(APP)
    if notary:
        # With a ticket of its own, the app opens offline once it has been dragged out of the image.
        run("ditto", "-c", "-k", "--keepParent", APP, WORK / "for-the-notary.zip")
        _notarise(WORK / "for-the-notary.zip", notary)
        run("xcrun", "stapler", "staple", APP)
    _make_image(image)
    if signer:
        run("codesign", "--force", "--sign", signer, "--timestamp", "--identifier", f"{_ID}.image", image)
    if notary:
        _notarise(image, notary)
        run("xcrun", "stapler", "staple", image)


def try_out(scratch: Path) -> None:
    volume, app = scratch / "volume", scratch / APP.name
    volume.mkdir()
    run("hdiutil", "attach", "-nobrowse", "-readonly", "-mountpoint", volume, *downloads())
    try:
        expect((volume / "Applications").is_symlink(), "There is somewhere to drag it to")
        run("ditto", volume / APP.name, app)
    finally:
        run("hdiutil", "detach", "-force", volume)
    if os.environ.get(NOTARY):
        run("spctl", "--assess", "--type", "execute", "--verbose", app)
    program = plistlib.loads((app / "Contents/Info.plist").read_bytes())["CFBundleExecutable"]
    trial.self_test(app / "Contents/MacOS" / program, scratch)
    trial.play(app / "Contents/MacOS" / COMMAND_LINE, scratch / "library")
    _verify(app)  # afterwards, to see that running it changes nothing in it


def _is_qt_binding(binary: Path) -> bool:
    """Return whether a file is PySide's own. Those name a far newer macOS than their wheel is published for."""
    return ".abi3." in binary.name and binary.parent.name in ("PySide6", "shiboken6")


def _verify(app: Path) -> None:
    run("codesign", "--verify", "--deep", "--strict", "--verbose", app)


def _notarise(path: Path, profile: str) -> None:
    notary, credentials = ("xcrun", "notarytool"), ("--keychain-profile", profile)
    answer = json.loads(run(*notary, "submit", path, *credentials, "--wait", "--output-format", "json", quiet=True))
    # Its exit code can be 0 for a refusal.
    if answer["status"] != "Accepted":
        reasons = run(*notary, "log", answer["id"], *credentials, quiet=True)
        raise SetupFailed(f"Apple did not notarise {path.name}:\n{reasons}")


def _make_image(image: Path) -> None:
    from dmgbuild import build_dmg

    # No `hide_extensions`: it leaves a Finder attribute on the bundle, which a strict check of the signature refuses.
    settings = {
        "format": "ULMO",
        "files": [str(APP)],
        "symlinks": {"Applications": "/Applications"},
        "icon": str(ART / art.ICNS),
        "background": "builtin-arrow",
        "icon_locations": {APP.name: (140, 120), "Applications": (500, 120)},
    }
    build_dmg(str(image), NAME, settings=settings)
