// Run a Python program under Pyodide, with some folders of this machine on its import path:
// node pyodide.mjs PROGRAM FOLDER...
import { loadPyodide } from "pyodide";

const [program, ...folders] = process.argv.slice(2);
const pyodide = await loadPyodide({ env: { PYTHONDONTWRITEBYTECODE: "1" } });
for (const [place, folder] of folders.entries()) {
  pyodide.mountNodeFS(`/mounted/${place}`, folder);
  pyodide.pyimport("sys").path.append(`/mounted/${place}`);
}
try {
  pyodide.runPython(program);
} catch (error) {
  console.error(error.message); // Node would print Pyodide's minified source too.
  process.exitCode = 1;
}
