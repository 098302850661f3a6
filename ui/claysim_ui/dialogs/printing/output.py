"""Putting pages on a printer, or in a PDF."""

from collections.abc import Generator, Iterable
from pathlib import Path

from PySide6.QtCore import QBuffer, QMarginsF, QRectF
from PySide6.QtGui import QPagedPaintDevice, QPainter, QPdfWriter

from claysim.errors import Refused
from claysim.library.transfer.files import save_as
from claysim_ui.dialogs.printing.paper import Page, Paper, moved
from claysim_ui.dialogs.printing.print_job import PrintJob

Run = Generator[int, None, None]  # counts the pages as they are done, and stops if it is closed


def paint_page(painter: QPainter, page: Page, paper: Paper, rect: QRectF) -> None:
    scale = min(rect.width() / paper.size.width(), rect.height() / paper.size.height())
    painter.save()
    painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
    painter.translate(rect.topLeft())
    painter.scale(scale, scale)
    moved(0, 0, page)(painter)
    painter.restore()


def printed(device: QPagedPaintDevice, pages: Iterable[Page], paper: Paper) -> Run:
    painter = QPainter()
    if not painter.begin(device):
        raise Refused("The printer did not take the job. Check that it is on, or save a PDF and print that.")
    try:
        for done, page in enumerate(pages):
            if done and not device.newPage():
                raise Refused(f"The printer stopped after page {done}.")
            paint_page(painter, page, paper, QRectF(0, 0, device.width(), device.height()))
            yield done + 1
    finally:
        painter.end()


def saved(path: Path, job: PrintJob) -> Run:
    """Write a PDF, yielding the count of pages done. The file is written whole at the end, or not at all."""
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setTitle(job.title)
    writer.setCreator("Claysim")
    writer.setPageSize(job.paper.page_size)
    writer.setPageMargins(QMarginsF())
    writer.setResolution(300)
    yield from printed(writer, job.pages(), job.paper)
    save_as(path, bytes(buffer.data().data()))


def write_pdf(path: Path, job: PrintJob) -> int:
    """Write a PDF and return its number of pages."""
    return max(saved(path, job))
