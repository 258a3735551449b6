"""The recipe end to end on tiny random encoders, and the shipped model against its manifest."""

from functools import partial

import numpy as np
import onnxruntime
import pytest

from newsgauge.classify.base import SUBJECTS
from newsgauge.classify.wording import headline
from newsgauge.lines.reading import shipped_encoder, shipped_manifest
from newsgauge.training.default import evaluate, sources
from newsgauge.training.default.examples import Curriculum, Example, curriculum

WORDS = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "saved", "killed", "met", "people"]
SUBJECT = {"subject": np.eye(len(SUBJECTS))[0].tolist()}
STORIES = [
    Example("headline", f"people {word}" + " people" * extra, {"news": target} | SUBJECT)
    for word, target in zip(["saved", "met", "killed"], np.eye(3).tolist(), strict=True)
    for extra in range(40)
]
SENTENCE = Example("wording", "people killed", {"loaded": [1.0], "tone": [-2.0]}, 1.0, [[7, 13]])


def tiny(family, folder):
    transformers = pytest.importorskip("transformers", reason="needs the distill extra")
    sizes = {"hidden_size": 144, "intermediate_size": 96, "num_hidden_layers": 2}
    config = transformers.AutoConfig.for_model(
        family, vocab_size=len(WORDS), num_attention_heads=12, **sizes
    )
    transformers.set_seed(0)
    transformers.AutoModel.from_config(config).save_pretrained(folder / family)
    vocabulary = {word: number for number, word in enumerate(WORDS)}
    transformers.BertTokenizer(vocab=vocabulary).save_pretrained(folder / family)
    return folder / family


@pytest.fixture
def train(tmp_path, monkeypatch):
    student, teacher = tiny("bert", tmp_path), tiny("mpnet", tmp_path)
    from newsgauge.training.default import finetune, stages

    monkeypatch.setattr(stages, "STUDENT", student)
    monkeypatch.setattr(stages, "TEACHER", teacher)
    monkeypatch.setattr(finetune, "_STEPS_PER_CHECKPOINT", 1)

    def run(name, progress=lambda stage, done: None):
        (tmp_path / name).mkdir(exist_ok=True)
        examples = Curriculum(STORIES, STORIES[::4], [SENTENCE])
        return stages.trained_student(
            examples, tmp_path / name, lambda stage: partial(progress, stage)
        ).arrays()

    return run


def test_a_run_interrupted_in_every_stage_resumes_to_the_same_weights(train):
    seen = []

    def interrupt_once(stage, done):
        is_first = done > 0.5 and not any(s == stage and d > 0.5 for s, d in seen)
        seen.append((stage, done))
        if is_first:
            raise KeyboardInterrupt

    for _ in range(3):
        with pytest.raises(KeyboardInterrupt):
            train("cut", interrupt_once)
    whole, resumed = train("whole"), train("cut", interrupt_once)
    early = [step for step in seen if step[1] <= 0.5]
    assert len(early) == len(set(early)) > 0
    assert whole["heads.gist.weight"].any()
    assert all(np.allclose(whole[name], resumed[name], atol=1e-6) for name in whole)


def test_int8_layers_with_adapters_give_the_outputs_and_gradients_of_float32(tmp_path):
    base = tiny("mpnet", tmp_path)
    import torch

    from newsgauge.training.default.adapters import adapt
    from newsgauge.training.default.trainable import Trainable

    exact, cheap = Trainable(base).cpu().encoder, Trainable(base).cpu().encoder
    adapt(cheap, torch.tensor([[2, 8, 5, 6, 7, 3]]), top_layers=1)
    assert {n.split(".")[2] for n, p in cheap.named_parameters() if p.requires_grad} == {"1"}
    given = torch.randn(6, 144, requires_grad=True)
    outputs = [model.encoder.layer[1].intermediate(given) for model in (exact, cheap)]
    gradients = [torch.autograd.grad(output.sum(), given)[0] for output in outputs]
    for theirs, ours in (outputs, gradients):
        assert (ours - theirs).norm() < 0.03 * theirs.norm()


def test_the_int8_graph_computes_what_pytorch_does(tmp_path):
    base = tiny("bert", tmp_path)
    import torch

    from newsgauge.training.default.export import export
    from newsgauge.training.default.trainable import Trainable

    model, ids = Trainable(base).cpu(), [[2, 8, 5, 3], [2, 6, 7, 3]]
    (ours,) = onnxruntime.InferenceSession(export(model.arrays(), ids)).run(None, {"ids": ids})
    theirs = model.encoder(torch.tensor(ids)).last_hidden_state.detach().numpy()
    assert np.abs(ours - theirs).max() < 0.05


def test_no_held_out_title_is_trained_on(shared):
    held_out = sources.corpus("dev") + sources.corpus("test") + sources.human_titles()
    trained = {example.text.partition(" : ")[0] for part in curriculum() for example in part}
    assert len(trained) > 150_000
    assert trained.isdisjoint(headline(row["title"]) for row in held_out)


def test_the_shipped_model_scores_what_its_manifest_says(shared):
    for name, score in evaluate.verdict_scores(shipped_encoder(), "test").items():
        assert score == pytest.approx(shipped_manifest().metrics[name], abs=0.01), name
