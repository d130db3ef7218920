"""The trainer's own settings, parsed by transformers from the flags that `alme` does not know."""

from argparse import SUPPRESS
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NoReturn

import torch
from transformers import HfArgumentParser, TrainingArguments

from alme_tasks.common.errors import InputError

DEFAULTS = {
    "learning_rate": 1e-4,
    "num_train_epochs": 1.0,
    "per_device_train_batch_size": 4,
    "logging_steps": 1,
    "logging_nan_inf_filter": False,
    "save_steps": 100,
    "save_total_limit": 2,
    "dataloader_pin_memory": torch.cuda.is_available(),
    "ddp_find_unused_parameters": False,
}
_REFUSED = {
    "output_dir": "Use --output.",
    "resume_from_checkpoint": "The same command resumes by itself.",
    "save_only_model": "Checkpoints could not resume.",
    "remove_unused_columns": "Examples have no columns.",
    "eval_strategy": "There is no validation set: evaluate the result with the study.",
    "label_names": "The labels are fixed.",
    "push_to_hub": "Upload the output folder when it is finished.",
    "hub_token": "Set HF_TOKEN, which is not recorded.",
}
# The trainer takes some of these at 0, and then saves a model that has learnt nothing.
_POSITIVE = (
    *("learning_rate", "num_train_epochs", "max_steps"),
    *("per_device_train_batch_size", "gradient_accumulation_steps"),
)
# These leave the trained weights as they are, so a resumed run may change them.
_INCIDENTAL = (
    *("save_", "log", "report_to", "run_name", "disable_tqdm", "ddp_", "local_rank"),
    *("gradient_checkpointing", "activation_checkpointing", "torch_empty_cache"),
    *("dataloader_num_workers", "dataloader_p"),
)


@dataclass(frozen=True)
class Settings:
    arguments: TrainingArguments
    decisive: dict[str, Any]
    """Our defaults and the user's settings, less those that cannot change the result."""

    @property
    def dtype(self) -> str:
        """The data type of the frozen weights."""
        if self.arguments.bf16:
            return "bfloat16"
        return "float16" if self.arguments.fp16 else "float32"


class _Parser(HfArgumentParser):
    def add_argument(self, *names: Any, **options: Any) -> Any:
        """With no defaults, parsing gives only what the user set."""
        options["default"] = SUPPRESS
        return super().add_argument(*names, **options)

    def error(self, message: str) -> NoReturn:
        raise InputError(
            f"{message}. Flags that alme finetune does not have must be settings of "
            "transformers' TrainingArguments, such as --bf16 or --learning_rate 2e-4."
        )


def parse_settings(flags: Sequence[str], checkpoints: Path, seed: int) -> Settings:
    """Under a launcher such as torchrun, this also joins the other processes."""
    parser = _Parser(TrainingArguments, allow_abbrev=False, add_help=False)  # type: ignore[arg-type]
    given = vars(parser.parse_args(flags))
    for name in given.keys() & _REFUSED.keys():
        raise InputError(f"--{name} cannot be passed to the trainer. {_REFUSED[name]}")
    for name in _POSITIVE:
        if not given.get(name, 1) > 0:
            raise InputError(f"--{name} must be above 0.")
    chosen: dict[str, Any] = DEFAULTS | given
    try:
        arguments = TrainingArguments(
            **chosen,
            output_dir=str(checkpoints),
            seed=seed % 2**32,
            remove_unused_columns=False,
            label_names=["labels"],
        )
    except (ValueError, ImportError) as error:
        raise refused_by_trainer(error) from None
    decisive = {name: value for name, value in chosen.items() if not name.startswith(_INCIDENTAL)}
    devices = arguments.world_size * max(arguments.n_gpu, 1)
    return Settings(arguments, decisive | {"devices": devices})


def refused_by_trainer(error: Exception) -> InputError:
    """The trainer's objection to its settings, in one line."""
    return InputError(f"The trainer refuses its settings: {' '.join(str(error).split())}")
