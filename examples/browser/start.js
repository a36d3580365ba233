// Starts Python with the library installed, from the files that gather.py puts beside this one.
import createPyodideModule from "./pyodide/pyodide.asm.js";
import { loadPyodide } from "./pyodide/pyodide.js";

const here = (path) => new URL(path, import.meta.url).href;

export async function download(path) {
  const response = await fetch(here(path));
  if (!response.ok) throw new Error(`${path} could not be downloaded: HTTP ${response.status}`);
  return response.blob();
}

// Pyodide only logs a failed download, and then goes on without the file or waits for ever.
export async function start() {
  // So the smaller files are fetched here first, and Pyodide finds them in the cache.
  const wheels = JSON.parse(await (await download("wheels.json")).text());
  await Promise.all(["pyodide/python_stdlib.zip", "pyodide/pyodide-lock.json", ...wheels].map(download));
  // The WebAssembly is too large for a private window's cache, so the call that loads it is watched.
  return new Promise((resolve, reject) => {
    const { instantiateStreaming } = WebAssembly;
    WebAssembly.instantiateStreaming = (...given) => {
      WebAssembly.instantiateStreaming = instantiateStreaming;
      return instantiateStreaming(...given).catch(reject);
    };
    loadPyodide({ indexURL: here("pyodide/"), createPyodideModule, packages: wheels.map(here) }).then(resolve, reject);
  });
}
