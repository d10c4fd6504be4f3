/** Starting Python in a worker, from the large files that the page has fetched. */

/** @typedef {{python: Blob, glue: Blob, library: Blob}} Downloads */

export const HOME = "/home/sapper";

/**
 * Return Pyodide, and the module `runtime.py`.
 * @param {Downloads} downloads
 */
export async function startPython({ python, glue, library }) {
  const here = new URL(".", import.meta.url).href;
  /** @type {Record<string, Blob>} */
  const given = { "pyodide.asm.wasm": python, "python_stdlib.zip": library };
  const fetchElsewhere = fetch;
  // Pyodide fetches these two by name, and has no other way to be handed them.
  globalThis.fetch = async (address, options) => {
    const blob = given[`${address}`.slice(here.length)];
    return blob ? unzipped(blob, "application/wasm") : fetchElsewhere(address, options);
  };
  const script = URL.createObjectURL(await unzipped(glue, "text/javascript").blob());
  const [{ loadPyodide }, module] = await Promise.all([
    import(`${here}pyodide.js`),
    import(script),
  ]);
  const env = { SAPPER_HOME: HOME };
  const pyodide = await loadPyodide({ indexURL: here, createPyodideModule: module.default, env });
  pyodide.FS.mkdirTree(HOME);
  return { pyodide, runtime: pyodide.pyimport("runtime") };
}

/** @param {Blob} blob @param {string} type */
function unzipped(blob, type) {
  const stream = blob.stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream, { headers: { "Content-Type": type } });
}
