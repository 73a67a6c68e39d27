import json
import shlex

import pytest

from brier_tui.cli import main


class Auditor:
    """Runs `brier-tui audit` on a file that holds the given text or bytes."""

    def __init__(self, path, capsys):
        self.path, self._capsys = path, capsys

    def run(self, content, options=""):
        self.path.write_bytes(content.encode() if isinstance(content, str) else content)
        status = main(["audit", str(self.path), *shlex.split(options)])
        return status, *self._capsys.readouterr()

    def printed(self, content, options=""):
        status, output, errors = self.run(content, options)
        assert (status, errors) == (0, "")
        return output

    def words(self, content, options=""):
        """The report with its frames and line breaks taken out."""
        return " ".join(self.printed(content, options).replace("│", " ").split())

    def json(self, content, options=""):
        return json.loads(self.printed(content, f"{options} --json"))

    def score(self, content, options=""):
        return self.json(content, options)["forecasts"][0]

    def tally(self, content, options=""):
        """(cases, skipped, events, BS)"""
        score = self.score(content, options)
        return score["n"], score["skipped"], score["events"], round(score["bs"], 6)

    def error(self, content, options=""):
        status, output, errors = self.run(content, options)
        assert (status, output) == (1, "")
        return errors


@pytest.fixture
def audit(tmp_path, capsys):
    return Auditor(tmp_path / "forecasts.csv", capsys)
