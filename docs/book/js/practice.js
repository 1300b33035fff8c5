// A lesson's practice. The build draws the questions, with their answers and their working.

import { button, element, say } from "./page.js";

/** A decimal with a point or a comma, or a fraction such as 3/8. Anything else is NaN. */
function numberIn(text) {
  const plain = text.normalize("NFKC").replaceAll("−", "-").replace(/[,。]/g, ".");
  const parts = plain.split("/").map((part) => (part.trim() ? Number(part) : NaN));
  return parts.length > 2 ? NaN : parts[0] / (parts[1] ?? 1);
}

function numberBox({ answer, tolerance }, label) {
  const input = element("input", { required: true, autocomplete: "off", ariaLabel: label });
  input.oninput = () => input.setCustomValidity(isNaN(numberIn(input.value)) ? say("number") : "");
  return { node: input, isRight: () => Math.abs(numberIn(input.value) - answer) <= tolerance };
}

function choiceBox({ answer, choices }, name) {
  const inputs = choices.map(() => element("input", { type: "radio", required: true, name }));
  const labels = choices.map((innerHTML, place) =>
    element("label", {}, inputs[place], element("span", { innerHTML })),
  );
  return { node: element("div", {}, ...labels), isRight: () => inputs[answer].checked };
}

function partOf({ prompt, boxes, solution }, number) {
  const legend = element("legend", { innerHTML: prompt });
  const made = boxes.map((box, place) =>
    box.choices ? choiceBox(box, `${number}-${place}`) : numberBox(box, legend.textContent),
  );
  const verdict = element("p", { role: "status" });
  function mark() {
    const isRight = made.every((box) => box.isRight());
    verdict.className = isRight ? "verdict passed" : "verdict failed";
    verdict.innerHTML = isRight ? `✓ ${say("right")}` : `✗ ${say("wrong", { solution })}`;
  }
  return { node: element("fieldset", {}, legend, ...made.map((box) => box.node), verdict), mark };
}

export function addPractice(place) {
  const questions = JSON.parse(place.querySelector("script").textContent);
  let turn = Math.floor(Math.random() * questions.length);

  function ask() {
    const question = questions[turn++ % questions.length];
    const parts = question.parts.map(partOf);
    const hasNumbers = question.parts.some(({ boxes }) => boxes.length === 1 && !boxes[0].choices);
    const text = element("div", { innerHTML: question.question, tabIndex: -1 });
    const working = element("div", { innerHTML: question.working, hidden: true });
    const submit = Object.assign(button("check", null, "primary"), { type: "submit" });
    const form = element(
      "form",
      {},
      text,
      ...parts.map((part) => part.node),
      element("p", { className: "aside-note", hidden: !hasNumbers }, say("number")),
      working,
      element("div", { className: "buttons" }, submit, button("another", () => ask().focus())),
    );
    form.onsubmit = (event) => {
      event.preventDefault();
      parts.forEach((part) => part.mark());
      working.hidden = false;
    };
    place.replaceChildren(form);
    return text;
  }
  ask();
}
