// An exercise page: an editor for each cell, with Run and Check, and the notebook to download.

import { answer, filled, keep, progress, watch } from "./answers.js";
import { editor } from "./editor.js";
import { button, element, home, say } from "./page.js";
import { run, stop } from "./python.js";

const lesson = document.querySelector("[data-lesson]").dataset.lesson;
let copies;

/** Each lesson's student copy, by name. */
async function studentCopies() {
  return (copies ??= await (await fetch(new URL("exercises.json", home))).json());
}

async function download() {
  const text = filled(lesson, (await studentCopies())[lesson]);
  const href = URL.createObjectURL(new Blob([text], { type: "application/x-ipynb+json" }));
  element("a", { href, download: `${lesson}.ipynb` }).click();
}

/** A result as the page shows it. Any state but these three is a failure. */
function worded({ state, message }, printed) {
  if (state === "passed") return { state, message: `✓ ${say("right")}` };
  if (state === "ran") return { state, message: printed ? "" : say("silent") };
  return state === "stopped" ? { state, message } : { state: "failed", message: `✗ ${message}` };
}

function addCell(place) {
  const { cell } = place.dataset;
  const [kind] = cell.split("-"); // "answer" or "given"
  const stub = place.textContent;
  const saved = () => answer(lesson, cell).source ?? stub;
  const warning = element("p", { className: "verdict failed", role: "alert" });
  const bar = element("progress", { hidden: true, ariaLabel: say("loading") });
  const printed = element("pre", { className: "printed" });
  const verdict = element("pre", { className: "verdict", role: "status" });
  const tick = element("span", { className: "tick" }, `✓ ${say("passed")}`);
  const stopper = Object.assign(button("stop", () => stop(), "danger"), { hidden: true });

  const code = editor({
    source: saved(),
    label: say(kind),
    onChange: () => code.source === saved() || save(false),
    onSubmit: () => start(kind === "answer"),
  });

  function save(passed) {
    warning.textContent = keep(lesson, cell, { source: code.source, passed }) ? "" : say("notKept");
  }

  function show({ state, message }) {
    verdict.className = `verdict ${state}`;
    verdict.textContent = message;
  }

  async function start(checking) {
    if (!stopper.hidden) return;
    const source = code.source;
    printed.textContent = "";
    stopper.hidden = false;
    show({ state: "busy", message: say("loading") });
    try {
      const all = Object.entries(await studentCopies());
      const notebooks = all.map(([name, notebook]) => [name, filled(name, notebook)]);
      const result = await run(
        { notebooks, lesson, cell, checking },
        {
          onLoading: (value) => Object.assign(bar, { hidden: false, value }),
          onPrint: (text) => printed.append(text),
          onStart() {
            bar.hidden = true;
            show({ state: "busy", message: say("running") });
          },
        },
      );
      if (checking && source === code.source) save(result.state === "passed");
      show(worded(result, printed.textContent));
    } catch (error) {
      show({ state: "failed", message: `${say("noPython")}\n${error}` });
    }
    if (document.activeElement === stopper) stopper.parentNode.firstChild.focus();
    bar.hidden = stopper.hidden = true;
  }

  const buttons = [button("run", () => start(false))];
  if (kind === "answer") buttons.push(button("check", () => start(true), "primary"));
  buttons.push(button("reset", () => confirm(say("sure")) && (code.source = stub), "link"));
  const row = element("div", { className: "buttons" }, ...buttons, stopper, tick);
  place.replaceChildren(code.node, row, warning, bar, printed, verdict);
  watch(() => {
    code.source = saved();
    tick.hidden = !answer(lesson, cell).passed;
  });
}

function addDownload(place) {
  const count = element("span", {});
  place.append(button("download", download), count);
  watch(() => (count.textContent = progress(lesson).all ? say("progress", progress(lesson)) : ""));
}

/** The contents list the lessons in reading order, so they know which one comes next. */
function addWayOn() {
  const links = [...document.querySelectorAll("#quarto-sidebar a.sidebar-link[href]")];
  const lessons = links.filter((link) => /\/\d\d_\w+\.html$/.test(link.pathname));
  const next = lessons[lessons.findIndex((link) => link.href.endsWith(`/${lesson}.html`)) + 1];
  if (!next) return;
  const text = say("next", { title: next.textContent.trim() });
  const link = element("a", { href: next.href, className: "btn btn-primary" }, text);
  [...document.querySelectorAll("main > section")].at(-1).after(link);
}

addWayOn();
document.querySelectorAll("[data-cell]").forEach(addCell);
document.querySelectorAll("[data-lesson]").forEach(addDownload);
