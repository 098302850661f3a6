"""Paints the icons and the installer's picture from the mascot at each size."""

import struct
from pathlib import Path

from PySide6.QtCore import QBuffer, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QImageWriter, QLinearGradient, QPainter

from claysim_ui.theme.mascot import paint_mascot

ICO, ICNS, PNG, WELCOME = "claysim.ico", "claysim.icns", "claysim.png", "welcome.bmp"

_ICO_SIZES = (16, 20, 24, 32, 40, 48, 64, 128, 256)
# Apple's names for a PNG of each size. The last four are for Retina screens, at twice 16, 32, 128 and 256 points.
_ICNS_SIZES = {"ic07": 128, "ic08": 256, "ic09": 512, "ic10": 1024, "ic11": 32, "ic12": 64, "ic13": 256, "ic14": 512}
_BACKGROUND = ("#3a3550", "#1b1a24")


def draw(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    pictures = {ICO: ico(), ICNS: icns(), PNG: _encoded(_figure(256)), WELCOME: _encoded(_welcome(), b"bmp")}
    for name, content in pictures.items():
        (folder / name).write_bytes(content)


def ico() -> bytes:
    pictures = [_encoded(_figure(size)) for size in _ICO_SIZES]
    head, at = struct.pack("<HHH", 0, 1, len(pictures)), 6 + 16 * len(pictures)
    for size, picture in zip(_ICO_SIZES, pictures, strict=True):
        head += struct.pack("<BBBBHHII", size % 256, size % 256, 0, 0, 1, 32, len(picture), at)
        at += len(picture)
    return head + b"".join(pictures)


def icns() -> bytes:
    def block(kind: str, content: bytes) -> bytes:
        return struct.pack(">4sI", kind.encode(), 8 + len(content)) + content

    return block("icns", b"".join(block(kind, _encoded(_tile(size))) for kind, size in _ICNS_SIZES.items()))


def _figure(size: int) -> QImage:
    image = _clear(size)
    with QPainter(image) as painter:
        paint_mascot(painter, QRectF(image.rect()))
    return image


def _tile(size: int) -> QImage:
    """Paint the mascot on the rounded square that every icon in the Dock has."""
    image = _clear(size)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(_background(size))
        painter.drawRoundedRect(_inset(size, 100 / 1024), size * 185 / 1024, size * 185 / 1024)
        paint_mascot(painter, _inset(size, 0.21))
    return image


def _welcome() -> QImage:
    """Paint the installer's side picture, at twice its size for high-density screens."""
    image = QImage(328, 628, QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        painter.fillRect(image.rect(), _background(image.height()))
        paint_mascot(painter, QRectF(54, 150, 220, 220))
    return image


def _clear(size: int) -> QImage:
    image = QImage(size, size, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    return image


def _inset(size: int, share: float) -> QRectF:
    return QRectF(size * share, size * share, size * (1 - 2 * share), size * (1 - 2 * share))


def _background(height: int) -> QLinearGradient:
    gradient = QLinearGradient(0, 0, 0, height)
    gradient.setStops([(at, QColor(shade)) for at, shade in enumerate(_BACKGROUND)])
    return gradient


def _encoded(image: QImage, format: bytes = b"png") -> bytes:
    buffer = QBuffer()
    QImageWriter(buffer, format).write(image)
    return bytes(buffer.data().data())
