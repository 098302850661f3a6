"""A sheet's photo: making one from a picture file, and drawing it."""

import base64
from functools import lru_cache
from pathlib import Path

from PySide6.QtCore import QBuffer, QByteArray, QRectF, Qt
from PySide6.QtGui import QBrush, QImage, QImageReader, QImageWriter, QPainter, QPainterPath, QTransform

from claysim.errors import Refused
from claysim.sheets.common_fields import LONGEST_PHOTO, PHOTO_PREFIX

KINDS = "Pictures (*.jpg *.jpeg *.png *.webp *.bmp *.gif)"
_TRIES = [(size, quality) for size in (256, 192, 128, 64) for quality in (85, 70, 55)]


def photo_from(path: Path) -> str:
    """Crop a picture file to its middle square and encode it to fit on a sheet. Thread-safe."""
    reader = QImageReader(str(path))
    reader.setAutoTransform(True)
    reader.setDecideFormatFromContent(True)
    if (image := reader.read()).isNull():
        raise Refused(f"{path.name} cannot be read as a picture ({reader.errorString()}). Save it as JPEG or PNG.")
    side = min(image.width(), image.height())
    square = QImage(side, side, QImage.Format.Format_RGB32)
    square.fill(Qt.GlobalColor.white)  # JPEG has no see-through
    with QPainter(square) as painter:
        painter.drawImage((side - image.width()) // 2, (side - image.height()) // 2, image)
    return next(text for size, quality in _TRIES if len(text := _encoded(square, size, quality)) <= LONGEST_PHOTO)


def paint_photo(painter: QPainter, rect: QRectF, photo: str) -> None:
    """Paint a photo, cropped to a circle."""
    disc = QPainterPath()
    disc.addEllipse(rect)
    painter.save()
    painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
    if not (image := _decoded(photo)).isNull():
        brush = QBrush(image)
        place = QTransform.fromTranslate(rect.x(), rect.y())
        brush.setTransform(place.scale(rect.width() / image.width(), rect.height() / image.height()))
        painter.fillPath(disc, brush)
    painter.restore()


def _encoded(square: QImage, size: int, quality: int) -> str:
    buffer = QBuffer()
    small = square.scaled(size, size, mode=Qt.TransformationMode.SmoothTransformation)
    writer = QImageWriter(buffer, b"jpeg")
    writer.setQuality(quality)
    writer.write(small)
    return PHOTO_PREFIX + base64.b64encode(buffer.data().data()).decode()


@lru_cache(maxsize=64)
def _decoded(photo: str) -> QImage:
    return QImage.fromData(QByteArray.fromBase64(photo.removeprefix(PHOTO_PREFIX).encode()))
