"""Write Sapper as a static site: `python site/build.py FOLDER`.

The site is the page of `sapper web` with this folder's `transport.js` in place of its own. All
files but `index.html` and the service worker lie in a folder that is named for their content, so a
browser can never mix two versions.
"""

import gzip
import hashlib
import io
import json
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile, ZipInfo

from PIL import Image, ImageDraw
from runtime import FETCHED_ON_FIRST_USE

from sapper.core.setup import Setup
from sapper.play.host import Host
from sapper.play.menu import at_players_level
from sapper.play.session import Session

HERE = Path(__file__).parent
ROOT = HERE.parent
SOURCE = ROOT / "src" / "sapper"
PYODIDE = ROOT / "node_modules" / "pyodide"
WHEELS = ROOT / "node_modules" / ".wheels"

_PLATFORM = ("--python-version", "3.14", "--platform", "pyemscripten_2026_0_wasm32")
_NOT_IN_A_BROWSER = re.compile(
    r"(cli|gym|labelling|prompt|tui|web/page)/|(web/server|worker|__main__)\."
)
_UNUSED_STANDARD = re.compile(
    r"(_pydatetime|_pyio|_pyrepl|bdb|configparser|dbm|doctest|email|ftplib|html|http|imaplib"
    r"|mailbox|multiprocessing|optparse|pdb|pickletools|plistlib|poplib|pydoc|smtplib|tarfile"
    r"|unittest|wsgiref|xml|xmlrpc|argparse|cmd|compileall|fileinput|mimetypes|modulefinder|profile"
    r"|pstats|socketserver|timeit|trace|wave|importlib/metadata|logging/(config|handlers))\b"
    r"|encodings/(cp(?!437|1252)|iso|mac|koi)"
)
_HEAD = """\
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'self'; \
style-src 'self'; img-src 'self' blob: data:; connect-src 'self'; worker-src 'self'; \
manifest-src 'self'; base-uri 'none'; form-action 'none'">
    <meta name="theme-color" content="#27374d">
    <link rel="manifest" href="manifest.json">
    <link rel="apple-touch-icon" href="icon-192.png">
    <title>"""
_MANIFEST = {
    "name": "Sapper",
    "description": "Minesweeper without guessing, where every hint is a proof.",
    "start_url": "../",
    "scope": "../",
    "display": "standalone",
    "background_color": "#27374d",
    "theme_color": "#27374d",
    "icons": [
        {"src": f"icon-{side}.png", "sizes": f"{side}x{side}", "purpose": "any maskable"}
        for side in (192, 512)
    ],
}


def build(target: Path) -> None:
    """Write the site to a folder, in place of any that is there."""
    if target.exists() and any(target.iterdir()) and not (target / "service-worker.js").exists():
        sys.exit(f"{target} holds something other than a site: name another folder")
    wheels = _wheels()
    files = {
        it.name: it.read_bytes() for it in (*(SOURCE / "web/page").iterdir(), *HERE.glob("*.js"))
    }
    files |= dict(_runtime(wheels))
    files |= {f"icon-{side}.png": _icon(side) for side in (192, 512)}
    files["manifest.json"] = json.dumps(_MANIFEST).encode()
    sizes = {name: len(files[name]) for name in files if name.endswith(".bin")}
    files["start.json"] = json.dumps({"sizes": sizes, "view": _first_view()}).encode()
    files["licences.txt"] = _licences(wheels).encode()

    worker = files.pop("service-worker.js").decode()
    digest = hashlib.sha256(worker.encode() + b"".join(files[name] for name in sorted(files)))
    version = f"v-{digest.hexdigest()[:12]}"
    page = files["index.html"].decode().replace("<title>", _HEAD)
    for attribute in ('href="', 'src="'):
        page = page.replace(attribute, f"{attribute}{version}/")
    files["index.html"] = page.encode()
    kept = sorted(set(files) - {"numpy.whl"})

    shutil.rmtree(target, ignore_errors=True)
    (target / version).mkdir(parents=True)
    for name, data in files.items():
        (target / version / name).write_bytes(data)
    (target / "index.html").write_bytes(files["index.html"])
    worker = worker.replace('"VERSION"', f'"{version}"').replace('["FILES"]', json.dumps(kept))
    (target / "service-worker.js").write_text(worker, "utf-8")


def _wheels() -> dict[str, Path]:
    """Fetch the libraries unless they are there, check them, and return each by its name."""
    wanted = HERE / "requirements.txt"
    folder = WHEELS / hashlib.sha256(wanted.read_bytes()).hexdigest()[:12]
    pip = [sys.executable, "-m", "pip", "download", "--quiet", "--disable-pip-version-check"]
    pip += ["--no-deps", "--only-binary", ":all:", *_PLATFORM, "-r", str(wanted), "-d", str(folder)]
    if not (folder / "checked").exists():
        subprocess.run(pip, check=True)
        (folder / "checked").touch()
    return {wheel.name.partition("-")[0]: wheel for wheel in sorted(folder.glob("*.whl"))}


def _runtime(wheels: dict[str, Path]) -> Iterator[tuple[str, bytes]]:
    """Yield Pyodide and the Python that it runs. The large files are gzipped for any server."""
    pyodide = {}
    for digest, name in map(str.split, (HERE / "pyodide.sha256").read_text("ascii").splitlines()):
        pyodide[name] = (PYODIDE / name).read_bytes()
        if hashlib.sha256(pyodide[name]).hexdigest() != digest:
            sys.exit(f"{PYODIDE / name} is not the file that pyodide.sha256 names")
    # Not every server knows that `.mjs` is JavaScript.
    yield "pyodide.js", pyodide["pyodide.mjs"]
    lock = {"info": json.loads(pyodide["pyodide-lock.json"])["info"], "packages": {}}
    yield "pyodide-lock.json", json.dumps(lock).encode()
    yield "glue.bin", gzip.compress(pyodide["pyodide.asm.mjs"], mtime=0)
    yield "python.bin", gzip.compress(pyodide["pyodide.asm.wasm"], mtime=0)
    at_start = [wheel for name, wheel in wheels.items() if name not in FETCHED_ON_FIRST_USE]
    yield "library.bin", gzip.compress(_compiled(_library(at_start)), mtime=0)
    for name in FETCHED_ON_FIRST_USE:
        yield f"{name}.whl", wheels[name].read_bytes()


def _library(wheels: list[Path]) -> dict[str, bytes]:
    """Return each file of the standard library, of the wheels and of Sapper that a tab can need."""
    files = {}
    for path in (PYODIDE / "python_stdlib.zip", *wheels):
        with ZipFile(path) as archive:
            for name in archive.namelist():
                if name.endswith(".py") and not _UNUSED_STANDARD.match(name):
                    files[name] = archive.read(name)
    for path in sorted(SOURCE.rglob("*")):
        name = path.relative_to(SOURCE).as_posix()
        if path.is_file() and "__pycache__" not in name and not _NOT_IN_A_BROWSER.match(name):
            files[f"sapper/{name}"] = path.read_bytes()
    files["sapper/formats/screenshot/decoding.py"] = (HERE / "decoding.py").read_bytes()
    files["runtime.py"] = (HERE / "runtime.py").read_bytes()
    return files


def _compiled(files: dict[str, bytes]) -> bytes:
    """Return a zip of some files with the modules in use compiled, which only Pyodide can do."""
    with TemporaryDirectory() as folder:
        for name, data in files.items():
            (path := Path(folder, name)).parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(data)
        subprocess.run(["node", HERE / "compile.mjs", folder], check=True)
        packed = io.BytesIO()
        with ZipFile(packed, "w") as archive:
            for path in sorted(filter(Path.is_file, Path(folder).rglob("*"))):
                archive.writestr(ZipInfo(path.relative_to(folder).as_posix()), path.read_bytes())
    return packed.getvalue()


def _first_view() -> object:
    """Return a newcomer's first screen, which the page shows while Python loads."""
    from sapper.web.forms import USUAL_BOARD
    from sapper.web.games import PlayScreen
    from sapper.web.screen import Context

    setup = at_players_level(Setup.usual(USUAL_BOARD), (host := Host()).saver)
    return PlayScreen(Context(host, *[None] * 5), Session(setup, host)).drawn()  # type: ignore[arg-type]


def _icon(side: int) -> bytes:
    """Return the flag of `icon.svg` as a PNG, with the margin that a home screen may cut off."""
    unit = 32
    picture = Image.new("RGB", (40 * unit, 40 * unit), "#27374d")
    draw = ImageDraw.Draw(picture)
    draw.polygon([it * unit for it in (17, 10, 30, 15.2, 17, 20.5)], "#ff7a45")
    for box in ((15.3, 8.8, 17.7, 30), (10.8, 28.3, 24.2, 30.7)):
        draw.rounded_rectangle([it * unit for it in box], 1.2 * unit, "#f4f1ea")
    picture.resize((side, side), Image.Resampling.LANCZOS).save(file := io.BytesIO(), "PNG")
    return file.getvalue()


def _licences(wheels: dict[str, Path]) -> str:
    python = Path(sysconfig.get_path("stdlib"), "LICENSE.txt")
    python = python if python.exists() else Path(sys.base_prefix, "LICENSE.txt")
    paths = {"Sapper": ROOT / "LICENSE", "Pyodide": HERE / "notice.txt", "Python": python}
    texts = {name: path.read_text("utf-8") for name, path in paths.items()}
    for wheel in wheels.values():
        with ZipFile(wheel) as archive:
            names = (it for it in archive.namelist() if "/licen" in it.lower() and it[-1] != "/")
            texts |= {name: archive.read(name).decode(errors="replace") for name in names}
    return "\n\n".join(f"{name}\n{'=' * len(name)}\n\n{text}" for name, text in texts.items())


if __name__ == "__main__":
    build(Path(sys.argv[1]))
    print(f"The site is in {sys.argv[1]}. Try it: python3 -m http.server -d {sys.argv[1]}")
