"""The product's models as the peers load them: the same weights, in fp32."""

import json
import shutil
from functools import cache
from pathlib import Path

from huggingface_hub import snapshot_download
from safetensors import safe_open
from safetensors.numpy import save_file

from benchmarks.speed.corpus import CACHE
from semantics.catalogue import ModelSpec
from semantics.weights import Weights

WEIGHTS = "model.safetensors"


@cache
def published(spec: ModelSpec) -> Path:
    """A folder for transformers. A learned change is merged in once, to cost the peer no time."""
    files = ["*.json", "*.model", WEIGHTS]
    stock = Path(snapshot_download(spec.repository, revision=spec.revision, allow_patterns=files))
    merged = CACHE / f"{spec.folder.name}-{spec.variant}"
    if spec.delta and not merged.exists():
        draft = merged.with_name("draft")
        shutil.rmtree(draft, ignore_errors=True)
        shutil.copytree(stock, draft, ignore=shutil.ignore_patterns(WEIGHTS))
        _merge(spec, stock / WEIGHTS, draft)
        draft.rename(merged)
    return merged if spec.delta else stock


def _merge(spec: ModelSpec, stock: Path, folder: Path) -> None:
    weights, names = Weights(stock, spec.delta), safe_open(stock, framework="numpy").keys()
    tensors = {name: weights[name] for name in names if not name.endswith("position_ids")}
    save_file(tensors, folder / WEIGHTS, {"format": "pt"})
    config = json.loads((folder / "config.json").read_bytes())
    config |= {"dtype": "float32", "torch_dtype": "float32"}
    if (bias := tensors.get("classifier.bias")) is not None:
        config |= {"id2label": {n: str(n) for n in range(len(bias))}, "label2id": None}
    (folder / "config.json").write_text(json.dumps(config))
