"""The help dialog: each game's rules, the keys and the credits."""

import sys
from functools import partial

from markdown_it import MarkdownIt
from PySide6.QtWidgets import QButtonGroup, QTextBrowser, QWidget

import claysim_resources
from claysim import __version__
from claysim.engine.ruleset import AnyRuleset
from claysim.rulesets import RULESETS
from claysim_ui.kit.buttons import Button
from claysim_ui.kit.dialogs import Dialog
from claysim_ui.kit.layouts import STRETCH, column, framed, row
from claysim_ui.theme.look import look

_OWN_PAGES = {"keys": "Keys", "about": "About"}


def _markdown(topic: str) -> str:
    if topic in RULESETS:
        return _rules(RULESETS[topic])
    text = claysim_resources.read("help", f"{topic}.md").decode().replace("{version}", __version__)
    return text.replace("Ctrl+", "⌘").replace("| Delete", "| ⌘⌫") if sys.platform == "darwin" else text


def _rules(ruleset: AnyRuleset) -> str:
    try:
        return claysim_resources.read("rules", f"{ruleset.id}.md").decode()
    except OSError:
        return ruleset.rules_page or f"# {ruleset.name}\n\n{ruleset.tagline}.\n\n{ruleset.credit}"


def _style() -> str:
    p, px = look.palette, look.px
    return f"""
    p, li {{ line-height: 128%; }}
    li {{ margin-bottom: 3px; }}
    h1 {{ font-size: {px(24)}px; }}
    h2 {{ font-size: {px(17)}px; margin-top: 22px; margin-bottom: 4px; }}
    em {{ color: {p.warning}; font-style: normal; font-weight: 600; }}
    code, pre {{ font-family: Inter; font-weight: 600; background: {p.raised}; }}
    a {{ color: {p.accent}; }}
    table {{ border-collapse: collapse; margin: 6px 0; }}
    th {{ color: {p.quiet}; font-size: {px(12)}px; text-align: left; }}
    th, td {{ border-bottom: 1px solid {p.line}; padding: 6px {px(16)}px 6px 0; }}
    """


class HelpDialog(Dialog):
    def __init__(self, parent: QWidget, topic: str) -> None:
        super().__init__(parent, "Rules and keys", no="Close")
        titles = {key: ruleset.name for key, ruleset in RULESETS.items()} | _OWN_PAGES
        self.topics = {
            key: Button(title, does=partial(self.show_topic, key), role="nav") for key, title in titles.items()
        }
        self._group = QButtonGroup(self)
        for button in self.topics.values():
            button.setCheckable(True)
            self._group.addButton(button)
        self.text = QTextBrowser(openExternalLinks=True)
        self.text.setTabChangesFocus(True)
        self.text.setAccessibleName("The page of help")
        self.text.document().setDefaultStyleSheet(_style())
        self.text.document().setDocumentMargin(18)
        self.text.document().setIndentWidth(look.px(22))
        page = framed(column(self.text, margin=2), "card")
        self.set_body((row(column(*self.topics.values(), STRETCH, gap=3), (page, 1), gap=16), 1))
        self.heading.hide()
        self.resize(min(look.px(900), parent.width() - 60), parent.height() - 60)
        self.show_topic(topic if topic in titles else "keys")
        self.text.setFocus()

    def show_topic(self, topic: str) -> None:
        self.topics[topic].setChecked(True)
        self.text.setHtml(MarkdownIt("js-default").render(_markdown(topic)).replace("<table>", '<table width="100%">'))
