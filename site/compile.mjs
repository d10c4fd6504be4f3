// Compile the modules below a folder that Sapper loads: node compile.mjs FOLDER
// Compiled, they start three times as fast. The rest stay as source, which is smaller.
import { loadPyodide } from "pyodide";

const pyodide = await loadPyodide({ env: { PYTHONNODEBUGRANGES: "1" } });
pyodide.mountNodeFS("/library", process.argv[2]);
const program = `
import importlib, py_compile, sys
from contextlib import suppress
from pathlib import Path

sys.path.append("/library")
sys.dont_write_bytecode = True
names = {
    path: ".".join(path.relative_to("/library").with_suffix("").parts).removesuffix(".__init__")
    for path in Path("/library").rglob("*.py")
}
for name in names.values():
    if name.startswith(("sapper.", "runtime", "fsrs")) or name == "filelock":
        with suppress(ModuleNotFoundError):  # Such as NumPy, which is fetched on first use.
            importlib.import_module(name)

for path, name in names.items():
    if name in sys.modules or name.startswith("sapper"):
        # Pyodide reads its own docstrings. The others would only add to the download.
        level = 0 if "pyodide" in name else 2
        mode = py_compile.PycInvalidationMode.UNCHECKED_HASH
        py_compile.compile(path, f"{path}c", name, True, level, mode)
        path.unlink()
`;
try {
  pyodide.runPython(program);
} catch (error) {
  console.error(error.message); // Node would print Pyodide's minified source too.
  process.exitCode = 1;
}
