"""The style sheet, built from the tokens. Widgets choose a variant with their `role` property."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QApplication

from claysim.library.settings import Settings, Theme
from claysim_ui.theme.contrast import blend
from claysim_ui.theme.fonts import BODY, CAPITALS, TITLE
from claysim_ui.theme.look import look
from claysim_ui.theme.tokens import CARD_RADIUS, CONTROL_RADIUS, DARK, LIGHT

_SCHEMES = {Theme.SYSTEM: Qt.ColorScheme.Unknown, Theme.DARK: Qt.ColorScheme.Dark, Theme.LIGHT: Qt.ColorScheme.Light}
_ROLES = {
    QPalette.ColorRole.Window: "page",
    QPalette.ColorRole.WindowText: "text",
    QPalette.ColorRole.Base: "card",
    QPalette.ColorRole.AlternateBase: "raised",
    QPalette.ColorRole.Text: "text",
    QPalette.ColorRole.PlaceholderText: "quiet",
    QPalette.ColorRole.Button: "card",
    QPalette.ColorRole.ButtonText: "text",
    QPalette.ColorRole.Highlight: "accent",
    QPalette.ColorRole.HighlightedText: "on_accent",
    QPalette.ColorRole.Link: "accent",
    QPalette.ColorRole.ToolTipBase: "raised",
    QPalette.ColorRole.ToolTipText: "text",
}


def apply_theme(settings: Settings) -> None:
    """Apply the settings' theme, text size and motion to the whole app."""
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    # This makes the title bar and the system's own dialogs match.
    app.styleHints().setColorScheme(_SCHEMES[settings.theme])
    system_is_light = app.styleHints().colorScheme() == Qt.ColorScheme.Light
    light = system_is_light if settings.theme == Theme.SYSTEM else settings.theme == Theme.LIGHT
    look.palette = LIGHT if light else DARK
    look.scale = min(max(settings.text_size, 100), 150) / 100
    look.motion = not settings.reduced_motion
    if (sheet := _sheet()) == app.styleSheet():
        return
    if not app.styleSheet():
        app.setStyle("Fusion")
    palette = QPalette()
    for role, token in _ROLES.items():
        palette.setColor(role, look.colour(token))
    app.setPalette(palette)
    app.setFont(look.font())
    app.setStyleSheet(sheet)


def _tint(token: str, alpha: float) -> str:
    return look.colour(token, alpha).name(look.colour(token).NameFormat.HexArgb)


def _sheet() -> str:
    p, px = look.palette, look.px
    hover = look.colour("accent").lighter(112).name()
    rim = blend(p.line, p.quiet, 0.35)  # of what floats over the page
    return f"""
    QWidget {{ font-size: {px(BODY)}px; outline: none; }}
    QMainWindow, QDialog {{ background: {p.page}; }}
    QDialogButtonBox {{ dialogbuttonbox-buttons-have-icons: 0; }}
    QToolTip {{ background: {p.raised}; color: {p.text}; border: 1px solid {rim}; padding: 4px 6px; }}

    QLabel {{ color: {p.text}; }}
    QLabel[role=display] {{ font-size: {px(26)}px; font-weight: 700; }}
    QLabel[role=title] {{ font-size: {px(TITLE)}px; font-weight: 700; }}
    QLabel[role=heading] {{ font-size: {px(17)}px; font-weight: 700; }}
    QLabel[role=strong] {{ font-weight: 600; }}
    QLabel[role=quiet] {{ color: {p.quiet}; font-size: {px(13)}px; }}
    QLabel[role=field] {{ color: {p.quiet}; font-size: {px(12)}px; font-weight: 500; }}
    QLabel[role=capitals] {{ color: {p.quiet}; font-size: {px(CAPITALS)}px; font-weight: 600; }}
    QLabel[role=problem] {{ color: {p.bad}; font-size: {px(12)}px; font-weight: 500; }}

    QFrame[role=card] {{ background: {p.card}; border: 1px solid {p.line}; border-radius: {CARD_RADIUS}px; }}
    QFrame[role=raised] {{ background: {p.raised}; border-radius: {CARD_RADIUS}px; }}
    QFrame[role=sidebar] {{ background: {p.sidebar}; }}
    QFrame[role=toast] {{ background: {p.raised}; border: 1px solid {p.quiet}; border-radius: {CARD_RADIUS}px; }}
    QFrame[role=warning] {{ background: {_tint("warning", 0.14)}; border-bottom: 1px solid {p.warning}; }}

    QPushButton {{
        background: {p.card}; color: {p.text}; border: 1px solid {p.line}; border-radius: {CONTROL_RADIUS}px;
        padding: 0 12px; min-height: {px(32)}px; font-size: {px(13)}px; font-weight: 600;
    }}
    QPushButton:hover {{ background: {p.raised}; }}
    QPushButton:pressed {{ background: {p.line}; }}
    QPushButton::menu-indicator {{ width: 0; image: none; }}
    QPushButton[role=accent] {{ background: {p.accent}; color: {p.on_accent}; border-color: {p.accent}; }}
    QPushButton[role=accent]:hover {{ background: {hover}; }}
    QPushButton[role=flat], QPushButton[role=link], QPushButton[role=nav], QPushButton[role=segment] {{
        background: transparent; color: {p.quiet}; border-color: transparent; padding: 0 6px;
    }}
    QPushButton[role=link] {{ color: {p.accent}; min-height: {px(26)}px; }}
    QPushButton[role=nav] {{ text-align: left; padding: 0 10px; font-size: {px(BODY)}px; font-weight: 500; }}
    QPushButton[role=segment] {{ padding: 0 12px; min-height: {px(26)}px; border-radius: 6px; }}
    QPushButton[role=flat]:hover, QPushButton[role=link]:hover, QPushButton[role=nav]:hover,
    QPushButton[role=segment]:hover {{ background: {_tint("text", 0.07)}; }}
    QPushButton[role=chip] {{
        background: {_tint("quiet", 0.14)}; border-color: transparent; border-radius: {px(12)}px;
        min-height: {px(24)}px; padding: 0 10px; font-size: {px(12)}px; font-weight: 500;
    }}
    QPushButton[role=chip]:hover {{ background: {_tint("quiet", 0.28)}; }}
    QPushButton[role=tab] {{
        background: transparent; color: {p.quiet}; border: none; border-bottom: 3px solid transparent;
        border-radius: 0; padding: 0; font-size: {px(BODY)}px; min-height: {px(30)}px;
    }}
    QPushButton:checked {{ background: {_tint("accent", 0.16)}; border-color: {p.accent}; color: {p.text}; }}
    QFrame[role=sidebar] QPushButton[role=nav] {{ min-height: {px(20)}px; }}
    QPushButton[role=nav]:checked {{ border-color: transparent; font-weight: 600; }}
    QPushButton[role=segment]:checked {{ background: {p.card}; border-color: {p.quiet}; }}
    QPushButton[role=tab]:checked {{ background: transparent; }}
    QPushButton[role=tab]:hover {{ color: {p.text}; }}
    QPushButton[bare=true] {{ padding: 0; min-width: {px(32)}px; }}
    QPushButton[bare=true][role=flat] {{ min-width: {px(26)}px; min-height: {px(26)}px; }}
    QPushButton[bare=true][role=nav] {{ text-align: center; }}
    QPushButton:disabled {{ color: {_tint("quiet", 0.6)}; background: transparent; }}
    QPushButton[role=accent]:disabled {{ border-color: {p.line}; }}
    QPushButton[role][bare]:focus {{ border: 2px solid {p.focus}; }}
    QPushButton[role=accent][bare]:focus {{ border-color: {p.text}; }}

    QLineEdit, QPlainTextEdit, QComboBox {{
        background: {p.card}; color: {p.text}; border: 1px solid {p.line}; border-radius: {CONTROL_RADIUS}px;
        selection-background-color: {_tint("focus", 0.35)}; selection-color: {p.text};
        placeholder-text-color: {p.quiet};
    }}
    QLineEdit, QComboBox {{ padding: 1px 9px; min-height: {px(30)}px; }}
    QPlainTextEdit {{ padding: 5px; }}
    QLineEdit:hover, QPlainTextEdit:hover, QComboBox:hover {{ border-color: {p.quiet}; }}
    QLineEdit[role=search] {{ background: {p.raised}; border-color: {p.raised}; }}
    QLineEdit[role=score], QLineEdit[role=tally], QLineEdit[role=inline] {{
        background: transparent; border-color: transparent;
    }}
    QLineEdit[role=tally] {{ font-size: {px(17)}px; font-weight: 700; padding: 1px; min-height: {px(26)}px; }}
    QLineEdit[role=score] {{ font-size: {px(26)}px; font-weight: 700; padding: 1px; min-height: {px(33)}px; }}
    QLineEdit[role=inline] {{ color: {p.quiet}; font-size: {px(13)}px; padding: 1px 3px; min-height: {px(20)}px; }}
    QLineEdit[role=name] {{
        background: transparent; border-color: transparent; font-size: {px(TITLE)}px; font-weight: 700;
        padding: 1px 3px;
    }}
    QLineEdit[role=score]:hover, QLineEdit[role=tally]:hover, QLineEdit[role=inline]:hover,
    QLineEdit[role=name]:hover {{ border-color: {p.line}; }}
    QLineEdit[role]:focus, QPlainTextEdit:focus, QComboBox:focus {{ border: 2px solid {p.focus}; }}
    QLineEdit[role=plain]:focus, QLineEdit[role=search]:focus, QComboBox:focus {{ padding: 0 8px; }}
    QLineEdit[role=name]:focus, QLineEdit[role=inline]:focus {{ padding: 0 2px; }}
    QLineEdit[role=score]:focus, QLineEdit[role=tally]:focus {{ padding: 0; }}
    QPlainTextEdit:focus {{ padding: 4px; }}
    QLineEdit[role][wrong=true], QLineEdit[role][wrong=true]:focus, QPlainTextEdit[wrong=true] {{
        border-color: {p.bad};
    }}
    QLineEdit:disabled, QComboBox:disabled {{ color: {p.quiet}; background: transparent; }}
    QComboBox {{ combobox-popup: 0; }}
    Picker::drop-down {{ border: none; width: {px(20)}px; }}
    Picker::down-arrow {{ image: none; }}
    QComboBox QAbstractItemView, QListView[role=popup] {{
        background: {p.raised}; color: {p.text}; border: 1px solid {rim}; padding: 4px;
    }}
    QComboBox QAbstractItemView::item, QListView[role=popup]::item {{
        min-height: {px(28)}px; padding: 0 6px; border-radius: 6px;
    }}
    QComboBox QAbstractItemView::item:selected, QListView[role=popup]::item:selected {{
        background: {_tint("accent", 0.22)}; color: {p.text};
    }}

    QScrollArea, QScrollArea > QWidget > QWidget[role=scrolled], QAbstractScrollArea[role=clear], QTextBrowser,
    QHeaderView {{ background: transparent; border: none; color: {p.text}; }}
    QTextBrowser {{ border: 2px solid transparent; border-radius: {CARD_RADIUS - 2}px; }}
    QTextBrowser:focus {{ border-color: {p.focus}; }}
    QTableView {{ selection-background-color: transparent; }}
    QSplitter::handle {{ background: transparent; }}
    QHeaderView::section:hover {{ color: {p.text}; }}
    QHeaderView::section {{
        background: transparent; color: {p.quiet}; border: none; padding: 6px 2px 6px 10px;
        font-size: {px(CAPITALS)}px; font-weight: 600;
    }}
    QHeaderView::up-arrow, QHeaderView::down-arrow {{ image: none; width: 0; }}
    QScrollBar {{ background: transparent; }}
    QScrollBar:vertical {{ width: 10px; }}
    QScrollBar:horizontal {{ height: 10px; }}
    QScrollBar::handle {{ background: {_tint("quiet", 0.4)}; border-radius: 3px; margin: 2px; }}
    QScrollBar::handle:vertical {{ min-height: 32px; }}
    QScrollBar::handle:horizontal {{ min-width: 32px; }}
    QScrollBar::handle:hover {{ background: {p.quiet}; }}
    QScrollBar::handle:disabled {{ background: transparent; }}
    QScrollBar::add-line, QScrollBar::sub-line {{ width: 0; height: 0; }}
    QScrollBar::add-page, QScrollBar::sub-page, QAbstractScrollArea::corner {{ background: transparent; }}
    QProgressBar {{ background: {p.line}; border: none; border-radius: 3px; max-height: 6px; color: transparent; }}
    QProgressBar::chunk {{ background: {p.accent}; border-radius: 3px; }}

    QMenuBar {{ background: {p.sidebar}; color: {p.quiet}; font-size: {px(13)}px; padding-left: 6px; }}
    QMenuBar::item {{ padding: 4px 9px; border-radius: 4px; background: transparent; }}
    QMenuBar::item:selected {{ background: {p.raised}; color: {p.text}; }}
    QMenu {{ background: {p.raised}; color: {p.text}; border: 1px solid {rim}; padding: 4px; }}
    QMenu {{ menu-scrollable: 1; }}
    QMenu::item {{ padding: 6px {px(28)}px 6px 12px; border-radius: 6px; }}
    QMenu::item:selected {{ background: {_tint("accent", 0.22)}; }}
    QMenu::item:disabled {{ color: {p.quiet}; }}
    QMenu::right-arrow {{ right: 6px; width: {px(10)}px; height: {px(10)}px; }}
    QMenu::indicator {{ left: 6px; }}
    QMenu::separator {{ height: 1px; background: {p.line}; margin: 4px 8px; }}
    """
