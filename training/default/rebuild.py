"""Build the default model from the research data: train, export, calibrate, measure."""

import json
import random
import shutil
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path

from rich.console import Console
from rich.progress import Progress

from newsgauge.classify.encoder import GRAPH, HEADS, TOKENIZER, pack
from newsgauge.classify.manifest import Manifest, publish
from newsgauge.classify.network import Network
from newsgauge.errors import MissingExtraError
from newsgauge.lines.api import TYPICAL
from newsgauge.paths import home

from . import sources
from .adapt import ANCHORS
from .examples import curriculum

_SCALE_SAMPLES = 1000


def rebuild(out: Path) -> Manifest:
    """Publish the model in `out`. Run again after an interruption, it goes on where it was."""
    if not all(map(find_spec, ["onnx", "sklearn", "torch", "transformers"])):
        raise MissingExtraError("Rebuilding the default model", "distill")
    console = Console(stderr=True)
    console.print("Reading the training data")
    examples = curriculum()

    from . import calibrate, evaluate, stages
    from .export import export

    # Named after the examples, so that other data never resumes this run.
    checkpoints = home() / "checkpoints" / sources.digest(repr(examples))
    checkpoints.mkdir(parents=True, exist_ok=True)
    with Progress(console=console) as bar:

        def progress_of(stage: str) -> Callable[[float], None]:
            task = bar.add_task(stage, total=1)
            return lambda done: bar.update(task, completed=done)

        student = stages.trained_student(examples, checkpoints, progress_of)

    console.print("Exporting and calibrating")
    weights, tokenizer = student.arrays(), student.tokenizer
    samples = random.Random(0).sample(examples.stories + examples.untaught, _SCALE_SAMPLES)
    graph = export(weights, (tokenizer.encode(example.text).ids for example in samples))
    files = {GRAPH: graph, TOKENIZER: tokenizer.to_str().encode()}
    encoder = calibrate.calibrated(Network(files[GRAPH], files[TOKENIZER]), weights)
    files[HEADS] = pack(encoder.heads)
    files[ANCHORS] = pack({"vectors": calibrate.anchors(encoder)})
    files[TYPICAL] = json.dumps(calibrate.typical(encoder)).encode()

    console.print("Measuring the exported model")
    texts = {example.text for part in examples for example in part}
    data = {"base": stages.STUDENT, "teacher": stages.TEACHER, "examples": len(texts)}
    manifest = publish(out, "encoder", files, data=data, metrics=evaluate.final_scores(encoder))
    shutil.rmtree(checkpoints)
    console.print(f"Saved in {out}", markup=False)
    console.print(manifest.metrics)
    return manifest
