// What the build tells every page, and the few helpers that the scripts share.

export const book = JSON.parse(document.getElementById("book").textContent);

// The first page of this language, and of the whole site.
export const home = new URL(document.querySelector('meta[name="quarto:offset"]').content, location);
export const site = new URL(book.language === "en" ? "./" : "../", home);

/** One of the page's own sentences, from words.py, with its {fields} filled in. */
export function say(key, values = {}) {
  return book.words[key].replace(/\{(\w+)\}/g, (field, name) => values[name]);
}

export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export function button(key, onclick, look = "outline-primary") {
  return element("button", { type: "button", className: `btn btn-${look}`, onclick }, say(key));
}
