"""Reading the manual's pages, and running what they show."""

import os
import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]
PATH = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"


def page(name):
    return (ROOT / "docs" / f"{name}.md").read_text("utf-8")


def listed_lessons():
    """The ids in the manual's table of the course."""
    return re.findall(r"^\| \d+ \| `([a-z-]+)` \|", page("learning"), re.M)


def blocks(text, language):
    return "".join(re.findall(rf"^```{language}\n(.*?)^```", text, re.M | re.S))


def run_commands(text, folder):
    """What a page's shell commands print."""
    command = ["sh", "-ec", blocks(text, "sh")]
    return subprocess.check_output(
        command, cwd=folder, env=os.environ | {"PATH": PATH}, encoding="utf-8"
    )


def picture(name, current, pytestconfig):
    """The manual's picture, which --snapshot-update first replaces with the current one."""
    path = ROOT / "docs" / "pictures" / f"{name}.svg"
    if pytestconfig.getoption("--snapshot-update"):
        path.write_text(current, "utf-8")
    return path.read_text("utf-8")
