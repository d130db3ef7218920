"""Export trained weights as a standard adapter or a loadable model.

A model is written as the base's own files with the trained tensors put in. So every other weight
keeps its bytes and its type, whatever precision training used. Ultravox's own `save_pretrained`
would leave out any weight that it takes to be stored elsewhere.
"""

import re
import shutil
from pathlib import Path

import torch
from safetensors import SafetensorError, safe_open
from safetensors.torch import load_file, save_file

from alme_tasks.common.errors import InputError
from alme_tasks.finetune.architectures import LANGUAGE_MODEL, PROJECTOR
from alme_tasks.finetune.methods import LORA_ALPHA, LORA_RANK
from alme_tasks.finetune.record import RECORD_FILE

_WEIGHTS = "adapter_model.safetensors"
_NOT_COPIED = re.compile(rf"{re.escape(RECORD_FILE)}|README\.md|\..*|.*\.(bin|pth?|gguf|onnx)")
# Files, PEFT and each release of transformers put `model.` in different places.
_PLACE = re.compile(rf"(?:^|\.)({PROJECTOR}|{LANGUAGE_MODEL})\.(?:model\.)*(.+)")


def check_exportable(base: Path) -> None:
    """Refuse, before any training, a base whose files the result could not be put into."""
    places = [place for file in _shards(base) for place in _places(file)]
    if not any(place.startswith(PROJECTOR) for place in places):
        raise InputError(
            f"{base} has no .safetensors file with the weights of {PROJECTOR}. "
            "Load the model, and write it again with save_pretrained."
        )


def write_adapter(trained: Path, folder: Path) -> None:
    """PEFT's two files."""
    for name in ("adapter_config.json", _WEIGHTS):
        shutil.copyfile(trained / name, folder / name)


def write_model(base: Path, trained: Path, folder: Path) -> None:
    """The base, with its projector replaced or with LoRA's product added."""
    learnt = {_place(name): tensor for name, tensor in load_file(trained / _WEIGHTS).items()}
    pending = {re.sub(r"\.lora_[AB]\.", ".", place) for place in learnt}
    folder.mkdir(exist_ok=True)
    for file in sorted(base.iterdir()):
        if not file.is_file() or _NOT_COPIED.fullmatch(file.name):
            continue
        changed = pending.intersection(_places(file)) if file in _shards(base) else set()
        if changed:
            tensors = load_file(file)
            for name in [name for name in tensors if _place(name) in changed]:
                tensors[name] = _updated(tensors[name], _place(name), learnt)
            save_file(tensors, folder / file.name, metadata={"format": "pt"})
            shutil.copymode(trained / "adapter_config.json", folder / file.name)  # else owner-only
            pending -= changed
        else:
            shutil.copyfile(file, folder / file.name)
    if pending:
        raise InputError(
            f"{base} does not hold {min(pending)}, so no whole model can be written. "
            f"The trained weights are in {trained}."
        )


def _updated(old: torch.Tensor, place: str, learnt: dict[str, torch.Tensor]) -> torch.Tensor:
    if place in learnt:
        return learnt[place].to(old.dtype)
    down, up = (learnt[place.replace(".weight", f".lora_{half}.weight")].float() for half in "AB")
    return (old.float() + LORA_ALPHA / LORA_RANK * (up @ down)).to(old.dtype)


def _shards(base: Path) -> list[Path]:
    return sorted(base.glob("*.safetensors"))


def _places(file: Path) -> list[str]:
    try:
        with safe_open(file, "pt") as tensors:
            return list(map(_place, tensors.keys()))
    except SafetensorError:
        raise InputError(
            f"{file} is cut off or is a Git LFS pointer. Download the model again."
        ) from None


def _place(name: str) -> str:
    found = _PLACE.search(name)
    return ".".join(found.groups()) if found else name
