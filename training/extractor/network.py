"""The judge's lower layers with low-rank changes, and two heads. Needs torch."""

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from transformers import AutoModel

from cognition.inference.reader.labels import Kind, Role
from semantics.catalogue import TAGGER

FROZEN_LAYERS = 3
RANK = 16
SCALE = 2.0

Delta = dict[str, NDArray[np.float16]]


class LowRank(nn.Module):
    def __init__(self, published: nn.Linear) -> None:
        super().__init__()
        self.published = published
        self.down = nn.Linear(published.in_features, RANK, bias=False)
        self.up = nn.Linear(RANK, published.out_features, bias=False)
        nn.init.zeros_(self.up.weight)

    def forward(self, vectors: Tensor) -> Tensor:
        changed: Tensor = self.published(vectors) + self.up(SCALE * self.down(vectors))
        return changed


class Tagger(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        # Dropout is slow on a processor; masked tokens and augmentation do its job.
        self.deberta = AutoModel.from_pretrained(
            TAGGER.repository,
            revision=TAGGER.revision,
            dtype=torch.bfloat16,
            num_hidden_layers=TAGGER.token_layers,
            hidden_dropout_prob=0.0,
            attention_probs_dropout_prob=0.0,
        ).requires_grad_(False)
        for layer in self.deberta.encoder.layer[FROZEN_LAYERS:]:
            for name, module in list(layer.named_modules()):
                if isinstance(module, nn.Linear):
                    layer.set_submodule(name, LowRank(module))
        self.kind = nn.Linear(self.deberta.config.hidden_size, len(Kind))
        self.role = nn.Linear(self.deberta.config.hidden_size, len(Role))

    def forward(self, ids: Tensor, mask: Tensor) -> tuple[Tensor, Tensor]:
        """Logits for the kind of each sentence, and for the role of each token."""
        with torch.autocast("cpu", torch.bfloat16):
            vectors = self._read(ids, mask)
        vectors, weights = vectors.float(), mask.unsqueeze(-1)
        return self.kind((vectors * weights).sum(1) / weights.sum(1)), self.role(vectors)

    def _read(self, ids: Tensor, mask: Tensor) -> Tensor:
        """As the library's own pass, which spends half its time on distances that do not occur."""
        encoder, length = self.deberta.encoder, ids.shape[1]
        vectors: Tensor = self.deberta.embeddings(input_ids=ids, mask=mask)
        middle = encoder.position_buckets
        distances = encoder.get_rel_embedding()[middle - length : middle + length]
        visible, positions = encoder.get_attention_mask(mask), encoder.get_rel_pos(vectors)
        for layer in encoder.layer:
            layer.attention.self.pos_ebd_size = length
            vectors, _ = layer(vectors, visible, relative_pos=positions, rel_embeddings=distances)
        return vectors

    def delta(self) -> Delta:
        """What was learnt, under the names that `semantics.weights` and the tagger read."""
        learnt = self.kind.state_dict(prefix="kind.") | self.role.state_dict(prefix="role.")
        for name, module in self.named_modules():
            if isinstance(module, LowRank):
                learnt[f"{name}.weight.A"] = module.down.weight
                learnt[f"{name}.weight.B"] = module.up.weight * SCALE
        return {name: tensor.detach().half().numpy() for name, tensor in learnt.items()}


def average(deltas: list[Delta]) -> Delta:
    """Low-rank factors go side by side, which makes their product the mean of the changes."""
    averaged = {}
    for name in deltas[0]:
        parts = [delta[name] for delta in deltas]
        if name.endswith(".A"):
            averaged[name] = np.vstack(parts)
        elif name.endswith(".B"):
            averaged[name] = (np.hstack(parts) / len(parts)).astype(np.float16)
        else:
            averaged[name] = np.mean(parts, axis=0)
    return averaged
