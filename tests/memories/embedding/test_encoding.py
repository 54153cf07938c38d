import json
import multiprocessing
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from memories.embedding import DEFAULT_MODEL, Encoder, ModelUnavailable, encoder, is_prepared, prepare_model
from memories.embedding.preparation import model_folder
from memories.embedding.tokenizing import PIECES_FILE
from tests.service import free_port

MODELS = [
    DEFAULT_MODEL,
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    "sentence-transformers/all-MiniLM-L6-v2",
]
TEXTS = [
    "I repair old radios at the weekend.",
    "Our landlord raised the rent to $1,950 in May.",
    "我奶奶住在海边的一个小镇上。",
    "The harbour was quiet and the boats were in. " * 80,
]
REFERENCE = """
import json, sys
from sentence_transformers import SentenceTransformer
names, texts = json.load(sys.stdin)
models = (SentenceTransformer(name, device="cpu").float() for name in names)
print(json.dumps([model.encode(texts, normalize_embeddings=True).tolist() for model in models]))
"""


def python(code, stdin=""):
    return subprocess.run([sys.executable, "-c", code], input=stdin, capture_output=True, text=True, check=True).stdout


def fresh_encoder():
    return Encoder(model_folder(DEFAULT_MODEL))


def test_exported_models_agree_with_sentence_transformers():
    references = json.loads(python(REFERENCE, json.dumps([MODELS, TEXTS])))
    for name, reference in zip(MODELS, references, strict=True):
        prepare_model(name)
        assert (encoder(name).encode(TEXTS) * reference).sum(axis=1).min() > 0.97, name


def test_a_sentence_is_nearer_to_its_translation_than_to_another_sentence():
    english, chinese, other = encoder().encode(["I have two cats.", "我有两只猫。", "The invoice is overdue."])
    assert english @ chinese > english @ other + 0.1


def test_a_vector_does_not_depend_on_the_texts_beside_it():
    assert np.array_equal(fresh_encoder().encode(TEXTS)[1], fresh_encoder().encode(TEXTS[1:2])[0])


@settings(max_examples=40, deadline=None, derandomize=True)
@given(st.lists(st.text(st.characters(), max_size=30) | st.sampled_from(["", "\x00", "\ud83d", "</s>"]), max_size=3))
def test_any_texts_give_unit_vectors(texts):
    vectors = encoder().encode(texts)
    assert (vectors.shape, vectors.dtype) == ((len(texts), encoder().width), np.float32)
    assert np.allclose(np.linalg.norm(vectors, axis=1), 1, atol=1e-5)


def test_a_very_long_text_is_judged_by_its_beginning():
    long, longer = encoder().encode(["山上有一座庙。" * 200, "山上有一座庙。" * 200 + "x" * 100_000])
    assert np.array_equal(long, longer)


def test_changing_a_result_does_not_change_the_next_one():
    encoder().encode(TEXTS[:1])[0] = 0
    assert encoder().encode(TEXTS[:1]).any()


def test_threads_get_the_vectors_that_one_thread_gets():
    texts, shared = [f"I own {count} goats." for count in range(16)], fresh_encoder()
    with ThreadPoolExecutor(8) as pool:
        together = np.vstack(list(pool.map(lambda text: shared.encode([text]), texts)))
    assert np.array_equal(together, encoder().encode(texts))


def test_a_forked_child_can_encode_though_its_parent_was_encoding():
    busy, context = fresh_encoder(), multiprocessing.get_context("fork")
    results = context.Queue()
    with busy._lock:
        context.Process(target=lambda: results.put(busy.encode(TEXTS[:1])), daemon=True).start()
    assert np.array_equal(results.get(timeout=60), encoder().encode(TEXTS[:1]))


def test_sentencepiece_gives_the_vectors_of_the_models_own_tokenizer(tmp_path):
    folder = model_folder(DEFAULT_MODEL)
    assert (folder / PIECES_FILE).exists()
    shutil.copytree(folder, tmp_path / "model", ignore=shutil.ignore_patterns(PIECES_FILE))
    assert np.array_equal(Encoder(tmp_path / "model").encode(TEXTS), encoder().encode(TEXTS))


def test_encoding_loads_neither_torch_nor_django():
    code = "import sys, memories.embedding as e; e.encoder().encode(['a']); print(*sys.modules)"
    assert not {"torch", "transformers", "scipy", "django"} & set(python(code).split())


def test_a_hub_out_of_reach_gives_one_line_and_no_model(tmp_path, monkeypatch):
    monkeypatch.setenv("MEMSITE_CACHE", str(tmp_path))
    monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{free_port()}")
    with pytest.raises(ModelUnavailable, match=r"\A[^\n]*nobody/nothing[^\n]*model hub[^\n]*\Z"):
        encoder("nobody/nothing")
    assert not is_prepared("nobody/nothing")


def test_expected_texts_get_the_same_vectors_and_are_computed_once(monkeypatch):
    texts = [f"Locker {number} is mine." for number in range(12)]
    plain, helped, computed = fresh_encoder().encode(texts), fresh_encoder(), []
    compute = helped._compute
    monkeypatch.setattr(helped, "_compute", lambda text: computed.append(text) or compute(text))
    helped.expect(texts)
    assert np.array_equal(helped.encode(texts), plain)
    assert sorted(computed) == sorted(texts)
