from importlib.util import find_spec

collect_ignore_glob = [] if find_spec("nh3") and find_spec("nbclient") else ["*.py"]
