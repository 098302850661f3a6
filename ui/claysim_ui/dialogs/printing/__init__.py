"""Prints sheets, cards and lists, or saves them as a PDF."""

from claysim_ui.dialogs.printing.dialog import PrintDialog
from claysim_ui.dialogs.printing.output import write_pdf
from claysim_ui.dialogs.printing.paper import Paper
from claysim_ui.dialogs.printing.print_job import PrintJob, PrintLayout

__all__ = ["Paper", "PrintDialog", "PrintJob", "PrintLayout", "write_pdf"]
