"""Every benchmark beside its baseline: python -m tests.benchmarks [NAME ...]"""

import sys
from importlib import import_module

for name in sys.argv[1:] or ["trainer", "practice", "audit", "classroom"]:
    print(f"\n## {name}\n\n| | Ours | Baseline | Ratio | At most |\n|---|--:|--:|--:|---|")
    import_module(f"tests.benchmarks.{name}").main()
