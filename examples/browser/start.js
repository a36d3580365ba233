// Starts Python with the library installed, from the files that gather.py puts beside this one.
import createPyodideModule from "./pyodide/pyodide.asm.js";
import { loadPyodide } from "./pyodide/pyodide.js";

export async function start() {
  const here = (path) => new URL(path, import.meta.url).href;
  const wheels = await (await fetch(here("wheels.json"))).json();
  return loadPyodide({ indexURL: here("pyodide/"), createPyodideModule, packages: wheels.map(here) });
}
