"""Build the default model from the research data: fine-tune, export, calibrate, measure."""

import json
import random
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
from .examples import training_examples

_SCALE_SAMPLES = 1000


def rebuild(out: Path) -> Manifest:
    """Publish the model in `out`. Run again after an interruption, it goes on where it was."""
    if not all(map(find_spec, ["onnx", "sklearn", "torch", "transformers"])):
        raise MissingExtraError("Rebuilding the default model", "distill")
    console = Console(stderr=True)
    console.print("Reading the training data")
    examples = training_examples()

    from . import calibrate, evaluate, finetune
    from .export import export

    # Named after the examples, so that other data never resumes this run.
    checkpoint = home() / "checkpoints" / f"{sources.digest(repr(examples))}.pt"
    checkpoint.parent.mkdir(parents=True, exist_ok=True)
    with Progress(console=console) as bar:
        task = bar.add_task("Fine-tuning", total=1)
        weights = finetune.finetune(examples, checkpoint, lambda x: bar.update(task, completed=x))

    console.print("Exporting and calibrating")
    tokenizer = finetune.base_tokenizer()
    samples = random.Random(0).sample(examples, _SCALE_SAMPLES)
    graph = export(weights, (tokenizer.encode(example.text).ids for example in samples))
    files = {GRAPH: graph, TOKENIZER: tokenizer.to_str().encode()}
    encoder = calibrate.calibrated(Network(files[GRAPH], files[TOKENIZER]), weights)
    files[HEADS] = pack(encoder.heads)
    files[ANCHORS] = pack({"vectors": calibrate.anchors(encoder)})
    files[TYPICAL] = json.dumps(calibrate.typical(encoder)).encode()

    console.print("Measuring the exported model")
    data = {"base": finetune.BASE, "examples": len(examples), "epochs": finetune.EPOCHS}
    manifest = publish(out, "encoder", files, data=data, metrics=evaluate.final_scores(encoder))
    checkpoint.unlink()
    console.print(f"Saved in {out}", markup=False)
    console.print(manifest.metrics)
    return manifest
