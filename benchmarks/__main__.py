"""Run the benchmarks that are named, or all of them: `python -m benchmarks [NAME ...]`."""

import pkgutil
import sys
from importlib import import_module

import benchmarks

NAMES = [
    module.name.removeprefix("bench_")
    for module in pkgutil.iter_modules(benchmarks.__path__)
    if module.name.startswith("bench_")
]

if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - set(NAMES):
        sys.exit(f"no benchmark is named {min(unknown)}: choose from {', '.join(NAMES)}")
    for name in sys.argv[1:] or NAMES:
        print(f"\n== {name}")
        import_module(f"benchmarks.bench_{name}").main()
