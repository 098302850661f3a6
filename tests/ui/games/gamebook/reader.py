"""Somebody who reads a gamebook beside the real window."""

from pathlib import Path

_TEXT = (Path(__file__).parents[3] / "samples" / "the-drowned-tower.txt").read_text(encoding="utf-8")
TOWER = {int(paragraph.split()[0]): paragraph for paragraph in _TEXT.strip().split("\n\n")}
WINNING_ROUND = ("1 1", "6 6")


class Reader:
    def __init__(self, user):
        self.user = user

    def start(self, title, name="Vesna", rules=None, dice=None):
        """Start a book from the shelf. With `dice`, they are real ones."""
        self.user.context.change_settings(own_dice=dice is not None)
        self.user.go("books")
        self.user.click("Start a book")
        if rules:
            self.user.dialog.rules.set_value(rules)
        self.user.type(title, into=self.user.dialog.title)
        self.user.type(f"{name}\n", into=self.user.dialog.name)
        self.says(*dice or ())
        return self

    def says(self, *lines):
        for line in lines:
            self.user.type(f"{line}\n")

    def previews(self, line):
        self.page.line.box.setText(line)
        said = self.page.line.preview.text()
        self.page.line.box.clear()
        return said

    def pastes(self, paragraph):
        self.page.line.box.insert(TOWER[paragraph])

    def wins_the_fight(self):
        """Win every round with real dice, and go back to the book."""
        while self.user.page.controller.view.scene.outcome is None:
            if self.user.page.bar.question.typing is None:
                self.user.press("Space")
            else:
                self.says(WINNING_ROUND[self.user.page.controller.view.scene.asks.side == 0])
        self.user.press("Return")

    @property
    def page(self):
        return self.user.page

    @property
    def view(self):
        return self.page.controller.view

    @property
    def hero(self):
        return self.view.hero

    @property
    def journal(self):
        return [str(entry.line) for entry in self.page.journal.view.entries]

    @property
    def offers(self):
        return [button.accessibleName() for button in self.page.line.buttons if button.isVisible()]

    def on_the_map(self, number):
        picture = self.page.map.view.picture
        return picture.described(picture.paragraphs[str(number)])
