"""Encode examples: the prompt as a server renders it, and labels on the reply alone."""

import base64
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import torch
from inspect_ai.model import ChatMessage, ContentAudio
from torch.nn import functional

from alme_tasks.audio.decode import SAMPLE_RATE, decode
from alme_tasks.finetune.architectures import Architecture
from alme_tasks.finetune.examples import Example

NO_LOSS = -100

Tensors = dict[str, torch.Tensor]


@dataclass(frozen=True)
class Batcher:
    architecture: Architecture
    processor: Any

    def __call__(self, examples: Sequence[Example]) -> Tensors:
        """Padding goes on the right, where it does not move the audio's place in the text."""
        encoded = [self.encode(example) for example in examples]
        padding = {"input_ids": self.processor.tokenizer.eos_token_id, "labels": NO_LOSS}
        return {
            name: _joined([each[name] for each in encoded], padding.get(name, 0))
            for name in encoded[0]
        }

    def encode(self, example: Example) -> Tensors:
        """A batch of one. The reply is tokenised apart from the prompt, as it is generated."""
        turns = [_turn(message) for message in example.messages()]
        text = self.architecture.chat_text(self.processor, turns, add_generation_prompt=True)
        inputs: Tensors = dict(
            self.processor(
                text=text,
                audio=turns[-1]["content"][0]["audio"],
                sampling_rate=SAMPLE_RATE,
                return_tensors="pt",
            )
        )
        prompt, reply = inputs["input_ids"], self._reply_tokens(turns, example.reply)
        tokens = torch.cat([prompt, reply], dim=1)
        return inputs | {
            "input_ids": tokens,
            "attention_mask": torch.ones_like(tokens),
            "labels": torch.cat([torch.full_like(prompt, NO_LOSS), reply], dim=1),
        }

    def _reply_tokens(self, turns: list[dict[str, Any]], reply: str) -> torch.Tensor:
        """The reply, and the token with which the model's template ends a turn."""
        answered = [*turns, {"role": "assistant", "content": reply}]
        ending = self.architecture.chat_text(self.processor, answered).rpartition(reply)[2]
        tokens = self.processor.tokenizer.encode(reply + ending.strip(), add_special_tokens=False)
        return torch.tensor([tokens])


def reply_loss(
    outputs: Any, labels: torch.Tensor, num_items_in_batch: torch.Tensor, smoothing: float = 0.0
) -> torch.Tensor:
    """Cross-entropy a reply token, over a whole step.

    Qwen2-Audio's own loss is a mean over one batch, which the trainer would add up across
    accumulated batches without dividing.
    """
    targets = labels[:, 1:]
    scored = targets != NO_LOSS
    logits = outputs.logits[:, :-1][scored].float()
    total = functional.cross_entropy(
        logits, targets[scored], reduction="sum", label_smoothing=smoothing
    )
    return total / num_items_in_batch.flatten()[0]


def _turn(message: ChatMessage) -> dict[str, Any]:
    """A message in the form of transformers' chat templates, with its WAV decoded."""
    if isinstance(message.content, str):
        return {"role": message.role, "content": message.content}
    content: list[dict[str, Any]] = [
        {"type": "audio", "audio": decode(base64.b64decode(part.audio.partition(",")[2]))}
        for part in message.content
        if isinstance(part, ContentAudio)
    ]
    return {"role": message.role, "content": [*content, {"type": "text", "text": message.text}]}


def _joined(tensors: list[torch.Tensor], padding: int) -> torch.Tensor:
    if tensors[0].dim() == 1:  # a number a clip, or a chunk of a clip
        return torch.cat(tensors)
    width = max(tensor.shape[-1] for tensor in tensors)
    return torch.cat(
        [functional.pad(tensor, (0, width - tensor.shape[-1]), value=padding) for tensor in tensors]
    )
