"""`python -m benchmarks [NAME ...]` runs the `main` of each `bench_NAME.py`, or of all."""

import os
import subprocess
import sys
import tempfile

from .harness import ROOT

found = sorted(path.stem.removeprefix("bench_") for path in ROOT.glob("benchmarks/bench_*.py"))
failed = []
for name in sys.argv[1:] or found:
    print(
        f"\n## {name}\n\n| measure | newsgauge | beside | target |\n|---|---|---|---|", flush=True
    )
    with tempfile.TemporaryDirectory() as home:
        code = f"from benchmarks.bench_{name} import main; main()"
        environment = os.environ | {"NEWSGAUGE_HOME": home}
        if subprocess.run([sys.executable, "-c", code], cwd=ROOT, env=environment).returncode:
            failed.append(name)
sys.exit(f"failed: {', '.join(failed)}" if failed else 0)
