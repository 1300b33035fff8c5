// What every page has: a skip link, the languages, progress in the contents, and larger figures.

import { progress, watch } from "./answers.js";
import { book, button, element, home, say, site } from "./page.js";
import { addPractice } from "./practice.js";

const page = location.pathname.slice(home.pathname.length);

function addSkipLink() {
  const main = document.querySelector("main");
  main.tabIndex = -1;
  const link = element("a", { href: `#${main.id}`, className: "skip-link" }, say("skip"));
  link.onclick = (event) => {
    event.preventDefault(); // Quarto drops "index.html" from links, so this one would load the page again
    main.focus();
  };
  document.body.prepend(link);
}

/** The course to download, and this page in each other language. */
function addTopLinks() {
  const course = element("a", { href: new URL("treekit-course.zip", site) }, say("course"));
  const others = book.languages.filter((lang) => lang !== book.language).map((lang) => {
    const href = new URL(lang === "en" ? page : `${lang}/${page}`, site);
    const name = new Intl.DisplayNames(lang, { type: "language" }).of(lang);
    return element("a", { href, lang, hreflang: lang }, name);
  });
  document.querySelector("main").prepend(element("div", { className: "top-links" }, course, ...others));
}

/** Beside each lesson in the contents, a link to its exercises that counts those passed. */
function addProgress() {
  for (const entry of document.querySelectorAll("#quarto-sidebar a.sidebar-link[href]")) {
    const lesson = entry.pathname.match(/(\w+)\.html$/)?.[1];
    if (!book.checks[lesson]?.length) continue;
    const link = element("a", { href: new URL(`notebooks/exercises/${lesson}.html`, home) });
    entry.after(link);
    watch(() => {
      const { done, all } = progress(lesson);
      link.className = done === all ? "passed-count complete" : "passed-count";
      link.textContent = `${done}/${all}`;
      link.title = link.ariaLabel = say("progress", { done, all });
    });
  }
}

/** A figure that had to shrink gets a button, which shows it at full size in a box that scrolls. */
function addEnlarging(image) {
  const box = element("span", { className: "figure-box" });
  const toggle = button("enlarge", () => {
    const enlarged = box.classList.toggle("enlarged");
    toggle.textContent = say(enlarged ? "shrink" : "enlarge");
  });
  toggle.classList.add("enlarge", "btn-sm");
  image.replaceWith(box, toggle);
  box.append(image);
  image.onclick = () => toggle.hidden || toggle.click();
  new ResizeObserver(() => {
    toggle.hidden = image.naturalWidth < 1.15 * box.clientWidth;
  }).observe(box);
}

/** A link names a section as Jupyter does, with capitals, and in English on a translated page. */
async function findSection() {
  const id = decodeURIComponent(location.hash.slice(1));
  if (!id || document.getElementById(id)) return;
  const text = await (await fetch(new URL(page, site))).text();
  const sectionsOf = (root) => [...root.querySelectorAll("main section")];
  const english = sectionsOf(new DOMParser().parseFromString(text, "text/html"));
  sectionsOf(document)[english.findIndex((each) => each.id === id.toLowerCase())]?.scrollIntoView();
}

for (const event of ["load", "hashchange"]) addEventListener(event, findSection);
if (book.language !== "en") {
  document.querySelector("main").append(element("p", { className: "translated" }, say("translated")));
}
addSkipLink();
addTopLinks();
addProgress();
document.querySelectorAll("main img").forEach(addEnlarging);
document.querySelectorAll(".practice").forEach(addPractice);
if (document.querySelector("[data-lesson]")) {
  document.head.append(element("script", { src: new URL("python/exercises.js", site) }));
}
