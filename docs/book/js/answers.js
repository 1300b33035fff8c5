// The reader's answers. Each cell has its own key, so two tabs never overwrite each other's cells.
// No key holds the language, so an answer is there in all of them.

import { book } from "./page.js";

const keyOf = (lesson, cell) => `treekit/${lesson}/${cell}`;
const unsaved = new Map(); // what the browser refused to keep

/** A cell's {source, passed}, or {} if nobody has typed in it. */
export function answer(lesson, cell) {
  const key = keyOf(lesson, cell);
  try {
    return unsaved.get(key) ?? JSON.parse(localStorage.getItem(key)) ?? {};
  } catch {
    return {};
  }
}

/** Keep an answer. Return whether it will survive a reload. */
export function keep(lesson, cell, value) {
  const key = keyOf(lesson, cell);
  try {
    localStorage.setItem(key, JSON.stringify(value));
    unsaved.delete(key);
  } catch {
    unsaved.set(key, value);
  }
  dispatchEvent(new Event("storage"));
  return !unsaved.has(key);
}

/** Call a function now, and whenever an answer may have changed, here or in another tab. */
export function watch(show) {
  addEventListener("storage", show);
  addEventListener("pageshow", show);
  show();
}

export function progress(lesson) {
  const cells = book.checks[lesson];
  return { done: cells.filter((cell) => answer(lesson, cell).passed).length, all: cells.length };
}

/** A student copy with the reader's answers in it. */
export function filled(lesson, notebook) {
  const cells = notebook.cells.map((cell) => ({
    ...cell,
    source: answer(lesson, cell.id).source ?? cell.source,
  }));
  return JSON.stringify({ ...notebook, cells }, null, 1);
}
