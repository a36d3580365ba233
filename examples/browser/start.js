// Starts Python with the library installed, from the files that gather.py puts beside this one.
import createPyodideModule from "./pyodide/pyodide.asm.js";
import { loadPyodide } from "./pyodide/pyodide.js";

const RUNTIME = ["pyodide/pyodide.asm.wasm", "pyodide/python_stdlib.zip", "pyodide/pyodide-lock.json"];
const here = (path) => new URL(path, import.meta.url).href;

export async function download(path) {
  const response = await fetch(here(path));
  if (!response.ok) throw new Error(`${path} could not be downloaded: HTTP ${response.status}`);
  return response.blob();
}

export async function start() {
  const wheels = JSON.parse(await (await download("wheels.json")).text());
  // If one of its downloads fails, Pyodide may wait for ever. So fetch them into the cache first.
  await Promise.all([...RUNTIME, ...wheels].map(download));
  return loadPyodide({ indexURL: here("pyodide/"), createPyodideModule, packages: wheels.map(here) });
}
