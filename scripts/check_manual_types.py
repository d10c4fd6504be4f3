"""Check the manual's Python examples with `mypy --strict`, as a user of the package would.

Run it in the folder that holds the installed package: mypy then finds Sapper there, and none of
this project's settings.
"""

import os
import re
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).resolve().parents[1]
# The manual shows these libraries at work, and Sapper does not depend on them.
SETTINGS = """
[mypy]
[mypy-dask.*,sb3_contrib.*,stable_baselines3.*,torch.*]
ignore_missing_imports = true
"""


def program(page: str) -> str:
    """Return a page's examples as one program, in which each line keeps its number."""
    lines = [""] * page.count("\n")
    for block in re.finditer(r"^```python\n(.*?)^```", page, re.M | re.S):
        first, session = page.count("\n", 0, block.start(1)), block[1].startswith(">>>")
        for number, line in enumerate(block[1].splitlines(), first):
            if not session:
                lines[number] = line
            elif line.startswith((">>> ", "... ")):
                lines[number] = line[4:]
    return "\n".join(lines)


def main() -> int:
    with TemporaryDirectory() as folder:
        for page in [ROOT / "README.md", *ROOT.glob("docs/*/*.md")]:
            text = program(page.read_text("utf-8"))
            Path(folder, f"{page.stem.replace('-', '_')}_md.py").write_text(text, "utf-8")
        for example in ROOT.glob("examples/*.py"):
            Path(folder, example.name).write_bytes(example.read_bytes())
        Path(folder, "mypy.ini").write_text(SETTINGS, "utf-8")
        command = [sys.executable, "-m", "mypy", "--strict", "."]
        # On this path mypy takes Sapper for an installed package, which must have `py.typed`.
        environment = os.environ | {"PYTHONPATH": str(Path.cwd())}
        return subprocess.run(command, cwd=folder, env=environment, check=False).returncode


if __name__ == "__main__":
    sys.exit(main())
