"""Runs every benchmark, or those named, each in a process of its own."""

import argparse
import ast
import subprocess
import sys
from pathlib import Path


def discover() -> dict[str, str]:
    """The first line of the docstring of each module that has a `main`, by name."""
    found = {}
    for path in sorted(Path(__file__).parent.glob("[!_]*.py")):
        module = ast.parse(path.read_text(encoding="utf-8"))
        if any(isinstance(node, ast.FunctionDef) and node.name == "main" for node in module.body):
            found[path.stem] = (ast.get_docstring(module) or "").partition("\n")[0]
    return found


def main() -> None:
    known = discover()
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(known))
    parser.add_argument("--quick", action="store_true", help="small samples, to see that they run")
    args = parser.parse_args()
    if unknown := [name for name in args.names if name not in known]:
        parser.error(f"there is no {unknown[0]}. Choose from: {', '.join(known)}")
    failed = []
    for name in args.names or known:
        print(f"\n## {name}\n\n{known[name]}\n", flush=True)
        command = [sys.executable, "-m", f"benchmarks.{name}", *["--quick"] * args.quick]
        if subprocess.run(command).returncode:
            failed.append(name)
    if failed:
        sys.exit(f"Failed: {', '.join(failed)}")


if __name__ == "__main__":
    main()
