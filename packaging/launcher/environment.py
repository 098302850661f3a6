"""Makes the checkout's .venv, and installs the pinned packages whenever the pins change."""

import hashlib
import json
import shutil
import subprocess
import sys
from dataclasses import asdict, dataclass, field, replace
from importlib.util import find_spec
from pathlib import Path

from launcher.console import SetupFailed, say, succeeds
from launcher.lock import locked

RUNTIME_PINS = "packaging/requirements.txt"
DEV_PINS = "packaging/requirements-dev.txt"
BUILD_PINS = "packaging/requirements-build.txt"
PROJECT = "pyproject.toml"

_PROBE = """
import json, pip, sys, sysconfig
assert sys.version_info >= (3, 11) and sys.prefix != sys.base_prefix
print(json.dumps([sysconfig.get_python_version(), sysconfig.get_path("purelib"), sysconfig.get_path("scripts")]))
"""


@dataclass(frozen=True)
class Receipt:
    """A record of what the last finished set-up installed."""

    # Python's version, then its folders for packages and scripts. They change if it is upgraded or moved.
    interpreter: list[str]
    contents: list[str] = field(default_factory=list)
    digests: dict[str, str] = field(default_factory=dict)


class Environment:
    def __init__(self, checkout: Path) -> None:
        self.checkout = checkout
        self.folder = checkout / ".venv"
        self.python = self.folder / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
        self._receipt = self.folder / "claysim-setup.json"
        self._lock = self.folder / "claysim-setup.lock"

    def prepare(self, *, dev: bool = False, build: bool = False) -> None:
        """Install whatever is missing or out of date, with the tools to test or to build. Usually that is nothing."""
        sources = [RUNTIME_PINS, *([DEV_PINS] if dev else []), *([BUILD_PINS] if build else []), PROJECT]
        wanted = {name: hashlib.sha256((self.checkout / name).read_bytes()).hexdigest() for name in sources}
        receipt = self._valid_receipt()
        if receipt is not None and wanted.items() <= receipt.digests.items():
            return
        self._claim_folder()
        with locked(self._lock):
            # Look again: another launch may have done the work while this one waited.
            receipt = self._valid_receipt() or self._create()
            for name, digest in wanted.items():
                if receipt.digests.get(name) != digest:
                    receipt = self._install(name, digest, receipt)
        say("Claysim is set up.")

    def _valid_receipt(self) -> Receipt | None:
        """Return the saved receipt, or None if the environment is missing, broken, moved or half installed."""
        interpreter = self._probe()
        if interpreter is None:
            return None
        try:
            receipt = Receipt(**json.loads(self._receipt.read_bytes()))
        except FileNotFoundError:
            # Somebody made this environment by hand. Add to it rather than throw it away.
            return Receipt(interpreter)
        except (ValueError, TypeError):
            return None
        sound = receipt.interpreter == interpreter and all(Path(path).exists() for path in receipt.contents)
        return receipt if sound else None

    def _probe(self) -> list[str] | None:
        try:
            answer = subprocess.run([self.python, "-I", "-c", _PROBE], stdin=subprocess.DEVNULL, capture_output=True)
            return list(json.loads(answer.stdout))
        except (OSError, ValueError):
            return None

    def _claim_folder(self) -> None:
        self.folder.mkdir(exist_ok=True)
        if any(self.folder.iterdir()) and not self._lock.exists() and not (self.folder / "pyvenv.cfg").exists():
            raise SetupFailed(f"{self.folder} is not a Python environment. Move it out of the way and try again.")

    def _create(self) -> Receipt:
        # The launcher may itself be running from the environment that is about to be cleared.
        base_python = getattr(sys, "_base_executable", sys.executable)
        if find_spec("venv") is None or find_spec("ensurepip") is None:
            raise SetupFailed(
                "This Python lacks the venv and ensurepip modules, which set-up needs. On Debian or Ubuntu, run:\n\n"
                f"    sudo apt-get install python3.{sys.version_info.minor}-venv\n\nThen try again."
            )
        if sys.platform == "win32" and Path(sys.prefix).resolve() == self.folder.resolve():
            raise SetupFailed(f"{self.folder} must be made again, but is in use. Run deactivate, then try again.")
        say(f"Making a Python environment in {self.folder}. This takes a minute or so, once.")
        self._mark_unfinished()
        for path in set(self.folder.iterdir()) - {self._receipt, self._lock}:
            if path.is_dir() and not path.is_symlink():
                shutil.rmtree(path)
            else:
                path.unlink()
        if not succeeds([base_python, "-m", "venv", self.folder]) or (interpreter := self._probe()) is None:
            raise SetupFailed(f"Python could not make a working environment in {self.folder}.")
        return self._finish(Receipt(interpreter))

    def _install(self, name: str, digest: str, receipt: Receipt) -> Receipt:
        source = self.checkout / name
        what = "Claysim itself" if name == PROJECT else f"the packages in {name}"
        arguments = ["--no-deps", "--editable", str(self.checkout)] if name == PROJECT else ["-r", str(source)]
        say(f"Installing {what}...")
        self._mark_unfinished()
        if succeeds([self.python, "-P", "-m", "pip", "install", "--disable-pip-version-check", *arguments]):
            return self._finish(replace(receipt, digests=receipt.digests | {name: digest}))
        # Trying the tests with no network must not cost somebody the app that already worked.
        self._write(receipt)
        raise SetupFailed(
            f"Could not install {what}; pip's reason is above. Set-up needs the internet and about 1 GB of disk."
        )

    def _mark_unfinished(self) -> None:
        """Empty the receipt, so that the next launch starts afresh if set-up is killed."""
        self._receipt.write_bytes(b"")

    def _finish(self, receipt: Receipt) -> Receipt:
        paths = [path for folder in receipt.interpreter[1:] for path in Path(folder).iterdir()]
        # Upgrading pip and clearing caches do no harm.
        contents = sorted(str(path) for path in paths if not path.name.startswith(("pip-", "__pycache__")))
        return self._write(replace(receipt, contents=contents))

    def _write(self, receipt: Receipt) -> Receipt:
        self._receipt.write_text(json.dumps(asdict(receipt), indent=1), encoding="utf-8")
        return receipt
