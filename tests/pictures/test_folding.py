import re

import nbformat
import pytest
from nbclient import NotebookClient

CELLS = [
    "import pandas as pd, treekit as tk",
    "with tk.folded():\n"
    "    print('first <b>', 1)\n"
    "    display(pd.DataFrame({'second': [1]}))\n"
    "    print('third')\n"
    "    _ = tk.plot_impurity_curves()",
    "with tk.folded():\n    print('before')\n    1 / 0",
    "print('in the open')\n_ = tk.plot_impurity_curves()",
]


@pytest.mark.slow
def test_a_fold_holds_everything_in_order_and_hides_no_error(monkeypatch):
    monkeypatch.delenv("MPLBACKEND", raising=False)
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(c) for c in CELLS])
    NotebookClient(notebook, kernel_name="python3", allow_errors=True).execute()
    _, (fold,), (partial, error), (text, figure) = (cell.outputs for cell in notebook.cells)
    order = r"<details.*first &lt;b&gt; 1.*<th>second.*third.*data:image/png;base64,iVBOR"
    assert re.match(order, fold.data["text/html"], re.S)
    assert fold.data["text/plain"] == "Show the result"
    assert "before" in partial.data["text/html"] and error.ename == "ZeroDivisionError"
    assert text.text == "in the open\n" and "image/png" in figure.data
