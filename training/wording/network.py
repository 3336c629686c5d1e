"""SmolLM3-3B with low-rank changes to its upper layers, saved as Ollama reads them."""

from collections.abc import Sequence
from pathlib import Path

import gguf
import torch
from peft import LoraConfig, inject_adapter_in_model
from peft.helpers import disable_input_dtype_casting
from peft.tuners.lora import LoraLayer
from torch import Tensor, nn
from transformers import AutoModelForCausalLM

from training.network import SHAPE_STEP, Learner

REPOSITORY = "HuggingFaceTB/SmolLM3-3B"
REVISION = "fcdab600285a1a9288ed2b08a38e2499bb9cca79"
TUNED_LAYERS = 16
TARGETS = ["v_proj", "o_proj", "down_proj"]
"""Not the queries or keys, whose rows a GGUF file holds in another order."""
RANK, ALPHA = 8, 16

Tokens = tuple[list[int], list[int]]
"""Of a prompt, and of its answer."""


class Writer(Learner):
    def __init__(self) -> None:
        super().__init__()
        self.base = AutoModelForCausalLM.from_pretrained(
            REPOSITORY, revision=REVISION, dtype=torch.bfloat16
        ).requires_grad_(False)
        self.heads = nn.ModuleDict()
        upper = list(range(self.base.config.num_hidden_layers))[-TUNED_LAYERS:]
        changes = LoraConfig(
            r=RANK, lora_alpha=ALPHA, target_modules=TARGETS, layers_to_transform=upper
        )
        inject_adapter_in_model(changes, self.base)
        for parameter in self.base.parameters():
            if parameter.requires_grad:
                parameter.data = parameter.data.float()

    def loss(self, batch: Sequence[Tokens]) -> Tensor:
        """Of the answers alone. Padding comes last, where no earlier token sees it."""
        rows = [[*prompt, *answer[:-1]] for prompt, answer in batch]
        longest = -(-max(map(len, rows)) // SHAPE_STEP) * SHAPE_STEP
        ids = torch.tensor([row + [0] * (longest - len(row)) for row in rows])
        with torch.autocast("cpu", torch.bfloat16), disable_input_dtype_casting(self.base):
            vectors = self.base.model(ids, use_cache=False).last_hidden_state
            answering = [
                each[len(prompt) - 1 :][: len(answer)]
                for each, (prompt, answer) in zip(vectors, batch, strict=True)
            ]
            logits = self.base.lm_head(torch.cat(answering))
        wanted = torch.tensor([token for _, answer in batch for token in answer])
        return nn.functional.cross_entropy(logits.float(), wanted)

    def save(self, file: Path) -> None:
        writer = gguf.GGUFWriter(file, "smollm3")
        writer.add_type(gguf.GGUFType.ADAPTER)
        writer.add_string(gguf.Keys.Adapter.TYPE, "lora")
        writer.add_float32(gguf.Keys.Adapter.LORA_ALPHA, ALPHA)
        names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.SMOLLM3, len(self.base.model.layers))
        for name, module in self.base.named_modules():
            if isinstance(module, LoraLayer):
                for side, half in (("a", module.lora_A), ("b", module.lora_B)):
                    weight = half["default"].weight.detach().half().numpy()
                    writer.add_tensor(f"{names.get_name(name)}.weight.lora_{side}", weight)
        writer.write_header_to_file()
        writer.write_kv_data_to_file()
        writer.write_tensors_to_file()
        writer.close()
