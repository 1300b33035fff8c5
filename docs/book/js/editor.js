import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import { bracketMatching, indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";

const FOR_EVER = 1e12;

/** A Python editor. Its colours are in exercises.scss, so that they follow the page's theme. */
export function editor({ source, label, onChange, onSubmit }) {
  const submit = { key: "Shift-Enter", run: () => (onSubmit(), true) };
  const view = new EditorView({
    doc: source,
    extensions: [
      pythonLanguage,
      syntaxHighlighting(classHighlighter),
      lineNumbers(),
      history(),
      bracketMatching(),
      indentOnInput(),
      indentUnit.of("    "),
      keymap.of([submit, indentWithTab, ...defaultKeymap, ...historyKeymap]),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": label }),
      EditorView.updateListener.of((update) => update.docChanged && onChange()),
    ],
  });
  // Somebody who arrives by Tab goes on by Tab. It indents only once they have pressed another key.
  view.contentDOM.addEventListener("focus", () => view.setTabFocusMode(FOR_EVER));
  view.contentDOM.addEventListener("click", () => view.setTabFocusMode(false));
  return {
    node: view.dom,
    get source() {
      return view.state.doc.toString();
    },
    set source(insert) {
      const changes = { from: 0, to: view.state.doc.length, insert };
      if (insert !== this.source) view.dispatch({ changes });
    },
  };
}
