const SIGALRM = 14;

/** Put the libraries into a new Pyodide. Return a function that does one job with kernel.py. */
export function kernelIn(python, archives, write) {
  const extractDir = python.runPython("import site; site.getsitepackages()[0]");
  for (const archive of archives) python.unpackArchive(archive, "zip", { extractDir });
  python.setStdout({ write });
  python.setStderr({ write });
  python.setStdin({ error: true });
  python.runPython("import sys; sys.stdout.reconfigure(line_buffering=True)");
  python.FS.mkdir("exercises");
  const kernel = python.pyimport("docs.book.kernel");

  // A browser has no thread to keep a check's time, so Python gets an alarm signal now and then.
  let alarm = 0;
  python.setInterruptBuffer({
    get 0() {
      if (performance.now() < alarm) return 0;
      alarm = performance.now() + 100;
      return SIGALRM;
    },
    set 0(cleared) {},
  });

  return ({ notebooks, language, lesson, cell, checking }) => {
    // tk.bring finds the reader's earlier answers in these files, as it does in Jupyter.
    for (const [name, text] of notebooks) python.FS.writeFile(`exercises/${name}.ipynb`, text);
    const [state, message] = JSON.parse(kernel.serve(language, lesson, cell, checking));
    python.runPython("sys.stdout.flush()");
    return { state, message };
  };
}
