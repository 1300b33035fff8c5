// Runs Python away from the page, so that the page can end it.

import { kernelIn } from "./kernel.js";

const MOST_PRINTED = 20_000; // characters for one job, because an endless loop may print
let room = MOST_PRINTED;
let starting;

// Pyodide reports no progress, so count the bytes of everything that is fetched.
const plainFetch = self.fetch;
let loaded = 0;
self.fetch = async (...request) => {
  const response = await plainFetch(...request);
  if (!response.ok) throw new Error(`${response.url}: ${response.status}`);
  const write = (chunk) => postMessage({ loaded: (loaded += chunk.length) });
  response.clone().body.pipeTo(new WritableStream({ write }));
  return response;
};
self.onunhandledrejection = ({ reason }) => postMessage({ broken: String(reason) });

const decoder = new TextDecoder();
function write(bytes) {
  if (room > 0) {
    const text = decoder.decode(bytes, { stream: true }).slice(0, room);
    room -= text.length;
    postMessage({ printed: room > 0 ? text : `${text} …\n` });
  }
  return bytes.length;
}

async function start(archives) {
  const { loadPyodide } = await import("./pyodide.mjs");
  const [python, ...contents] = await Promise.all([
    loadPyodide({ indexURL: new URL(".", location).href }),
    ...archives.map(async (name) => (await fetch(name)).arrayBuffer()),
  ]);
  return kernelIn(python, contents, write);
}

self.onmessage = async ({ data: { archives, ...job } }) => {
  const serve = await (starting ??= start(archives));
  room = MOST_PRINTED;
  postMessage({ started: true });
  postMessage({ result: serve(job) });
};
