// The page's side of the worker. Python starts at the first job, and again after a stop.

import { book, say, site } from "./page.js";

// A check stops an endless function itself. This is for other loops, and allows a slow forest.
const MINUTES = 3;

let worker;
let finish; // ends the job that is running, if there is one

export function stop(message = say("stopped")) {
  if (!finish) return;
  worker.terminate();
  worker = undefined;
  finish({ state: "stopped", message });
}

/** Do a job for kernel.py, in place of any that is running. Resolve to its {state, message}. */
export function run(job, { onLoading, onStart, onPrint }) {
  stop();
  worker ??= new Worker(new URL("python/worker.js", site), { type: "module" });
  return new Promise((resolve) => {
    let timer;
    finish = (result) => {
      clearTimeout(timer);
      finish = undefined;
      resolve(result);
    };
    worker.onerror = () => stop(say("noPython"));
    worker.onmessage = ({ data }) => {
      if (data.loaded) onLoading(data.loaded / book.bytes);
      if (data.printed) onPrint(data.printed);
      if (data.result) finish(data.result);
      if (data.broken) stop(`${say("noPython")}\n${data.broken}`);
      if (data.started) {
        timer = setTimeout(() => stop(say("tooLong", { minutes: MINUTES })), MINUTES * 60_000);
        onStart();
      }
    };
    worker.postMessage({ ...job, archives: book.archives, language: book.language });
  });
}
