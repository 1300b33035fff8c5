// Stands in for the Fuse library behind Quarto's search box, which cannot be told what comes first.
// It looks for each word anywhere in the text, so it needs no spaces between Chinese words.

const plain = (text) => text.toLowerCase().replace(/[-\s]+/g, " ");
const count = (text, word) => text.split(word).length - 1;

/** Lessons and the glossary come first. Then headings count most, and then the whole phrase. */
function score({ item, heading, text }, phrase) {
  const words = phrase.split(" ");
  if (!words.every((word) => heading.includes(word) || text.includes(word))) return 0;
  const teaches = /^notebooks\/(\d|glossary)/.test(item.href);
  const [inHeading, inText] = [count(heading, phrase), count(text, phrase)];
  const hasPhrase = inHeading + inText > 0;
  return 1 + 1000 * hasPhrase + 100 * teaches + 30 * (inHeading > 0) + Math.min(inText, 20);
}

window.Fuse = class {
  sections = [];

  add(item) {
    const { words } = JSON.parse(document.getElementById("book").textContent);
    item.text = item.text.split(words.solution)[0]; // a result must not give away a solution
    if (!item.href.includes("#")) item.href += "#"; // or Quarto lists it before a better section
    this.sections.push({ item, heading: plain(item.section || item.title), text: plain(item.text) });
  }

  search(query, { limit }) {
    const phrase = plain(query).trim();
    return this.sections
      .map((section) => ({ item: section.item, score: phrase && score(section, phrase) }))
      .filter((result) => result.score)
      .sort((a, b) => b.score - a.score)
      .slice(0, limit);
  }
};
