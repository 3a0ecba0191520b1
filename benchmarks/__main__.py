"""Run every benchmark, or the named ones: `python -m benchmarks [name ...]`."""

import argparse
import importlib
import pkgutil
import subprocess
import sys
from pathlib import Path


def main() -> None:
    modules = pkgutil.iter_modules([str(Path(__file__).parent)])
    known = [module.name for module in modules if not module.name.startswith("_")]
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="name", help=", ".join(known))
    names = parser.parse_args().names or known
    for name in set(names) - set(known):
        parser.error(f"there is no benchmark {name!r}; choose from {', '.join(known)}")
    if len(names) > 1:
        # Each in a new interpreter, or it would pay for collecting the garbage of those before it.
        runs = [subprocess.run([sys.executable, "-m", "benchmarks", name]) for name in names]
        sys.exit(any(run.returncode for run in runs))
    print(f"\n{names[0]}", flush=True)
    for ratio in importlib.import_module(f"benchmarks.{names[0]}").measure():
        print(ratio, flush=True)


if __name__ == "__main__":
    main()
