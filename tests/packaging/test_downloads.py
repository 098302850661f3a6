"""What can be checked of the downloads without building them. `build.py try` checks the rest."""

import configparser
import hashlib
import os
import re
import shutil
import struct
import subprocess
import sys
from xml.etree import ElementTree

import pytest
from bundler import art, product, steps, windows
from PySide6.QtGui import QImage, QImageReader

LINUX = product.PACKAGING / "linux"
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="It is Linux's installer.")


@pytest.mark.parametrize(("version", "numbers"), [("1.2.3", "1.2.3.0"), ("2.0rc1", "2.0.0.0"), ("1.4.dev5", "1.4.0.0")])
def test_a_version_in_numbers(version, numbers):
    assert product.numeric_version(version, 4) == numbers


def test_a_checksum_is_in_the_usual_form(tmp_path):
    (tmp_path / "a.zip").write_bytes(b"clay")
    steps.write_checksum(tmp_path / "a.zip")
    assert (tmp_path / "a.zip.sha256").read_bytes() == f"{hashlib.sha256(b'clay').hexdigest()}  a.zip\n".encode()


@pytest.mark.parametrize(
    ("name", "sizes"), [(art.ICO, {16, 32, 48, 256}), (art.ICNS, {32, 64, 128, 256, 512, 1024}), (art.PNG, {256})]
)
def test_another_reader_finds_the_mascot_at_each_size(qapp, tmp_path, name, sizes):
    art.draw(tmp_path)
    reader, found = QImageReader(str(tmp_path / name)), set()
    for number in range(reader.imageCount()):
        reader.jumpToImage(number)
        image = reader.read()
        belly = image.pixelColor(image.width() // 2, image.height() * 21 // 32)
        assert (image.pixelColor(0, 0).alpha(), belly.red() > belly.blue() + 40) == (0, True)
        found.add(image.width())
    assert sizes <= found


def test_the_mac_icon_states_its_own_length(qapp):
    icon = art.icns()
    assert struct.unpack(">4sI4s", icon[:12]) == (b"icns", len(icon), b"ic07")
    assert QImage.fromData(icon[16:]).width() == 128


def test_the_installer_is_told_every_name_that_it_uses():
    script = (product.PACKAGING / "windows/installer.nsi").read_text(encoding="ascii")
    own = set(re.findall(r"!define (\w+)", script))
    assert set(re.findall(r"\$\{([A-Z_]+)\}", script)) - own == set(windows.defines())


def test_the_desktop_entry_takes_library_files():
    entry = configparser.ConfigParser(interpolation=None)
    entry.read(LINUX / "claysim.desktop", encoding="utf-8")
    kind = ElementTree.parse(LINUX / "claysim-mime.xml").getroot()[0]
    assert entry["Desktop Entry"]["MimeType"] == f"{kind.get('type')};" == f"{product.FILE_MIME};"
    assert kind.find("{*}glob").get("pattern") == f"*.{product.FILE_ENDING}"


@on_linux
def test_linux_installs_upgrades_and_removes_and_keeps_the_library(tmp_path):
    home, unpacked = tmp_path / "Zoë's $5 100%", shutil.copytree(LINUX, tmp_path / "unpacked")
    installed, library = home / ".local/lib/claysim", home / ".local/share/Claysim/settings.json"
    library.parent.mkdir(parents=True)
    for path in (library, *(unpacked / name for name in ("claysim", "claysim-cli", "claysim.png", "old.so"))):
        path.touch()

    def install(folder, *arguments):
        env = os.environ | {"HOME": str(home), "XDG_DATA_HOME": ""}
        subprocess.run([folder / "install.sh", *arguments], env=env, check=True)

    install(unpacked)
    (unpacked / "old.so").rename(unpacked / "new.so")
    install(unpacked)
    install(installed)
    assert [path.name for path in installed.glob("*.so")] == ["new.so"]
    assert (home / ".local/bin/claysim-cli").resolve() == installed / "claysim-cli"
    entry = (home / ".local/share/applications/claysim.desktop").read_text(encoding="utf-8")
    assert re.findall("Exec=.*", entry) == [rf'''Exec="{tmp_path}/Zoë's \\$5 100%%/.local/lib/claysim/claysim" %f''']
    install(installed, "--remove")
    assert [path for path in home.rglob("*") if path.name.startswith("claysim")] == []
    assert library.exists()
