"""A published model with low-rank changes to learn, and heads on top."""

from collections.abc import Mapping, Sequence

import numpy as np
import torch
from numpy.typing import NDArray
from peft import LoraConfig, inject_adapter_in_model
from peft.helpers import disable_input_dtype_casting
from peft.tuners.lora import LoraLayer
from tokenizers import Tokenizer
from torch import Tensor, nn
from transformers import AutoConfig, AutoModel

from semantics.catalogue import ModelSpec
from semantics.prepare import download

Delta = dict[str, NDArray[np.float16]]

SHAPE_STEP = 4
"""Lengths are padded to a multiple of this, since the processor's kernels are built by shape."""


def tokenizer_of(spec: ModelSpec) -> Tokenizer:
    tokenizer = Tokenizer.from_file(str(download(spec, "tokenizer.json")))
    tokenizer.no_padding()
    tokenizer.enable_truncation(spec.max_tokens)
    return tokenizer


class Tuned(nn.Module):
    """The spec's layers, in bfloat16. Each head is saved whole, under its name."""

    def __init__(
        self,
        spec: ModelSpec,
        heads: Mapping[str, nn.Module] | None = None,
        *,
        frozen_layers: int = 3,
        rank: int = 16,
    ) -> None:
        super().__init__()
        config = AutoConfig.from_pretrained(spec.repository, revision=spec.revision)
        config.num_hidden_layers = spec.token_layers or config.num_hidden_layers
        if spec.architecture == "modernbert":
            config.layer_types = config.layer_types[: config.num_hidden_layers]
        # Dropout is slow on a processor; masked tokens and varied examples do its job.
        config.hidden_dropout_prob = config.attention_probs_dropout_prob = 0.0
        self.base = AutoModel.from_pretrained(
            spec.repository, revision=spec.revision, config=config, dtype=torch.bfloat16
        ).requires_grad_(False)
        tuned_layers = list(range(frozen_layers, config.num_hidden_layers))
        targets = [
            name
            for name, module in self.base.named_modules()
            if isinstance(module, nn.Linear) and any(f".{n}." in name for n in tuned_layers)
        ]
        changes = LoraConfig(r=rank, lora_alpha=2 * rank, target_modules=targets)
        inject_adapter_in_model(changes, self.base)
        for parameter in self.base.parameters():
            if parameter.requires_grad:
                parameter.data = parameter.data.float()
        self.heads = nn.ModuleDict(heads)
        self._is_deberta = spec.architecture == "deberta"

    def forward(self, sequences: Sequence[Sequence[int]]) -> tuple[Tensor, Tensor]:
        """A vector for each token, and which tokens are not padding."""
        lengths = torch.tensor([len(each) for each in sequences])
        longest = -(-int(lengths.max()) // SHAPE_STEP) * SHAPE_STEP
        padding = self.base.config.pad_token_id
        ids = torch.tensor([[*each, *[padding] * (longest - len(each))] for each in sequences])
        present = torch.arange(longest) < lengths[:, None]
        with torch.autocast("cpu", torch.bfloat16), disable_input_dtype_casting(self.base):
            if self._is_deberta:
                return self._deberta(ids, present.long()).float(), present
            return self.base(ids, attention_mask=present.long())[0].float(), present

    def _deberta(self, ids: Tensor, mask: Tensor) -> Tensor:
        """As the library's own pass, which spends half its time on distances that do not occur."""
        encoder, length = self.base.encoder, ids.shape[1]
        vectors: Tensor = self.base.embeddings(input_ids=ids, mask=mask)
        middle = encoder.position_buckets
        distances = encoder.get_rel_embedding()[middle - length : middle + length]
        visible, positions = encoder.get_attention_mask(mask), encoder.get_rel_pos(vectors)
        for layer in encoder.layer:
            layer.attention.self.pos_ebd_size = length
            vectors, _ = layer(vectors, visible, relative_pos=positions, rel_embeddings=distances)
        return vectors

    def delta(self) -> Delta:
        """What was learnt, under the names that `semantics.weights.Weights` reads."""
        learnt = self.heads.state_dict()
        for name, module in self.base.named_modules(prefix="deberta" if self._is_deberta else ""):
            if isinstance(module, LoraLayer):
                down, up = module.lora_A["default"].weight, module.lora_B["default"].weight
                learnt[f"{name}.weight.A"] = down
                learnt[f"{name}.weight.B"] = up * module.scaling["default"]
        return {name: tensor.detach().half().numpy() for name, tensor in learnt.items()}
