// For runtime.py: bundle the scripts, add Pyodide, and try each cell of the solved exercises in it.
// Arguments: the site's python folder, the solved notebooks, and the file for what is found.

import { copyFileSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { buildSync } from "esbuild";
import { loadPyodide } from "pyodide";

import { kernelIn } from "./kernel.js";

const [folder, solvedFile, foundFile] = process.argv.slice(2);
const read = (name) => new Uint8Array(readFileSync(join(folder, name)));
const archives = readdirSync(folder);

const fetched = ["pyodide.asm.wasm", "pyodide-lock.json", "python_stdlib.zip"];
for (const name of [...fetched, "pyodide.mjs", "pyodide.asm.mjs"]) {
  copyFileSync(join("node_modules", "pyodide", name), join(folder, name));
}
const bytes = [...fetched, ...archives].reduce((sum, name) => sum + read(name).length, 0);
buildSync({
  entryPoints: ["js/book.js", "js/exercises.js", "js/search.js", "js/worker.js"],
  external: ["./pyodide.mjs"],
  bundle: true,
  minify: true,
  outdir: folder,
});

const serve = kernelIn(await loadPyodide(), archives.map(read), (printed) => printed.length);
const working = {}; // each lesson's cells that run, by the grade_id that they have in every language
const checks = {}; // and the ids of those that are answers
for (const [lesson, notebook] of Object.entries(JSON.parse(readFileSync(solvedFile)))) {
  const notebooks = [[lesson, JSON.stringify(notebook)]];
  [working[lesson], checks[lesson]] = [[], []];
  for (const { id: cell, cell_type, metadata } of notebook.cells) {
    if (cell_type !== "code" || metadata.nbgrader?.grade) continue;
    const checking = Boolean(metadata.nbgrader?.solution);
    const { state, message } = serve({ notebooks, language: "en", lesson, cell, checking });
    if (state === "ran" || state === "passed") working[lesson].push(metadata.nbgrader.grade_id);
    if (state === "passed") checks[lesson].push(cell);
    else if (checking) console.log(`Not in the page: ${cell.replace("answer-", "")}. ${message.trim().split("\n").at(-1)}`);
  }
}
console.log(`${Object.values(checks).flat().length} exercises work in the page.`);
writeFileSync(foundFile, JSON.stringify({ archives, bytes, working, checks }));
