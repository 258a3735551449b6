"""The recipe end to end on a tiny random encoder, and the shipped model against its manifest."""

import numpy as np
import onnxruntime
import pytest

from newsgauge.classify.wording import headline
from newsgauge.lines.reading import shipped_encoder, shipped_manifest
from newsgauge.training.default import evaluate, sources
from newsgauge.training.default.examples import Example, training_examples

WORDS = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "saved", "killed", "met", "people"]
EXAMPLES = [
    Example("headline", f"people {word}" + " people" * extra, {"news": target})
    for word, target in zip(["saved", "met", "killed"], np.eye(3).tolist(), strict=True)
    for extra in range(40)
] + [Example("wording", "people killed", {"loaded": [1.0], "tone": [-2.0]}, 1.0, [[7, 13]])]


@pytest.fixture
def finetune(tmp_path, monkeypatch):
    transformers = pytest.importorskip("transformers", reason="needs the distill extra")
    from newsgauge.training.default import finetune

    sizes = {"hidden_size": 48, "intermediate_size": 96, "num_hidden_layers": 2}
    config = transformers.BertConfig(vocab_size=len(WORDS), num_attention_heads=12, **sizes)
    transformers.BertModel(config).save_pretrained(tmp_path / "base")
    vocabulary = {word: number for number, word in enumerate(WORDS)}
    transformers.BertTokenizer(vocab=vocabulary).save_pretrained(tmp_path / "base")
    monkeypatch.setattr(finetune, "BASE", tmp_path / "base")
    monkeypatch.setattr(finetune, "_STEPS_PER_CHECKPOINT", 1)
    return finetune


def test_an_interrupted_run_resumes_to_the_same_weights(finetune, tmp_path):
    def interrupt(done):
        if done > 0.5:
            raise KeyboardInterrupt

    whole = finetune.finetune(EXAMPLES, tmp_path / "whole.pt", lambda done: None)
    with pytest.raises(KeyboardInterrupt):
        finetune.finetune(EXAMPLES, tmp_path / "cut.pt", interrupt)
    seen = []
    resumed = finetune.finetune(EXAMPLES, tmp_path / "cut.pt", seen.append)
    assert min(seen) > 0.5
    assert all(np.allclose(whole[name], resumed[name], atol=1e-6) for name in whole)


def test_the_int8_graph_computes_what_pytorch_does(finetune):
    import torch

    from newsgauge.training.default.export import export

    network = finetune._network().eval()
    weights = {name: tensor.numpy() for name, tensor in network.state_dict().items()}
    ids = [[2, 8, 5, 3], [2, 6, 7, 3]]
    (ours,) = onnxruntime.InferenceSession(export(weights, ids)).run(None, {"ids": ids})
    theirs = network["encoder"](torch.tensor(ids)).last_hidden_state.detach().numpy()
    assert np.abs(ours - theirs).max() < 0.05


def test_no_held_out_title_is_trained_on(shared):
    held_out = sources.corpus("dev") + sources.corpus("test") + sources.human_titles()
    trained = {example.text.partition(" : ")[0] for example in training_examples()}
    assert len(trained) > 70_000
    assert trained.isdisjoint(headline(row["title"]) for row in held_out)


def test_the_shipped_model_scores_what_its_manifest_says(shared):
    for name, score in evaluate.verdict_scores(shipped_encoder(), "test").items():
        assert score == pytest.approx(shipped_manifest().metrics[name], abs=0.01), name
