/** The worker for slow work. It fetches a library, or decodes a picture, when a job needs that. */

import { startPython } from "./python.js";

const MOST_PIXELS = 50_000_000;

/** @type {ReturnType<typeof startPython>} */
let python;

addEventListener("message", async ({ data: { downloads, job } }) => {
  if (downloads) python = startPython(downloads);
  else postMessage(await outcomeOf(job).catch(failure));
});

/** @param {Uint8Array} job @returns {Promise<Uint8Array | string>} A pickle, or why there is none. */
async function outcomeOf(job) {
  const { pyodide, runtime } = await python;
  for (;;) {
    const answer = runtime.work_on(job);
    const [kind, value] = answer.toJs();
    answer.destroy();
    if (kind === "outcome") return value;
    if (kind === "library") {
      const response = await fetch(new URL(`${value}.whl`, import.meta.url)).catch(() => null);
      if (!response?.ok) return `the first use of this needs the network, to fetch ${value}`;
      const extractDir = pyodide.runPython("import site; site.getsitepackages()[0]");
      pyodide.unpackArchive(await response.arrayBuffer(), "zip", { extractDir });
      continue;
    }
    const bitmap = await createImageBitmap(new Blob([value]), {
      colorSpaceConversion: "none",
    }).catch(() => null);
    if (!bitmap) return "the picture is damaged or incomplete: save it again";
    const { width, height } = bitmap;
    if (width * height > MOST_PIXELS)
      return "the picture has over 50 million pixels: crop it to the board";
    const canvas = new OffscreenCanvas(width, height).getContext("2d", {
      willReadFrequently: true,
    });
    if (!canvas) return "the browser cannot decode this picture";
    canvas.fillStyle = "white";
    canvas.fillRect(0, 0, width, height);
    canvas.drawImage(bitmap, 0, 0);
    runtime.take_pixels(
      width,
      new Uint8Array(canvas.getImageData(0, 0, width, height).data.buffer),
    );
  }
}

/** @param {unknown} error */
function failure(error) {
  console.error(error);
  return "the solver crashed; the details are in the browser's console";
}
