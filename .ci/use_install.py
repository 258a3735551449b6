"""Use the newsgauge that is installed for this Python as a reader would."""

import json
import runpy
import subprocess
import sys
import urllib.request
from importlib.util import find_spec
from pathlib import Path

from newsgauge.paths import home

support = runpy.run_path(str(Path(__file__).parents[1] / "tests/support/service.py"))
call = support["call"]


def newsgauge(*arguments):
    return subprocess.check_output([Path(sys.executable).with_name("newsgauge"), *arguments])


assert not any(map(find_spec, ["tensorflow", "torch", "sklearn", "pyarrow"]))
folder = Path(json.loads(newsgauge("extension", "--json"))["folder"])
assert folder.is_relative_to(Path(sys.prefix).resolve()) and (folder / "manifest.json").is_file()
assert not list(folder.glob("_*")), "Chrome refuses a folder with such a name in it"

headline = "Dozens killed as earthquake destroys villages"
Path("news.csv").write_text(f"published,title\n2026-01-05,{headline}\n")
newsgauge("import", "news.csv", "--source", "Test Gazette")
newsgauge("alerts")
newsgauge("doctor")

with support["running_service"](home()) as url:
    for model in ("default", "nb", "svm", "lr", "lstm"):
        _, reply = call(f"{url}/v1/predict", {"items": [{"title": headline}], "model": model})
        assert reply["results"][0]["label"] == "bad", reply
    _, reply = call(f"{url}/v1/label", {"html": f"<h1>{headline}</h1><p>{headline * 9}.</p>"})
    assert reply["lines"]["tone"]["value"] < 0, reply
    assert b"Test Gazette" in urllib.request.urlopen(url).read()
    assert urllib.request.urlopen(f"{url}/docs").status == 200
print("It serves labels and the dashboard.")
