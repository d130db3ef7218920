"""Loading a local transformers model, for Whisper and the listener's other models."""

import importlib
import logging
import threading
from pathlib import Path
from typing import Any

from alme_tasks.common.errors import InputError, needs_extra
from alme_tasks.common.paths import user_path

# transformers changes global state, such as torch's default dtype, while it loads a model.
_LOADING = threading.RLock()
# Warnings that transformers gives about its own Whisper and T5 code, which no user can act on.
_NOISE = {
    "transformers.generation.utils": (
        "together with generation-related",
        "Both `max_new_tokens`",
        "A custom logits processor",
    ),
    "transformers.modeling_utils": ("so we will NOT tie them",),
}


def local_folder(checkpoint: str) -> Path | None:
    """The folder that `checkpoint` names, or None for a Hub id."""
    folder = user_path(checkpoint)
    return folder if folder.is_dir() else None


def require_local(purpose: str) -> None:
    """Name the extra `local` if it is missing, before anything is downloaded."""
    with needs_extra("local", purpose):
        for module in ("torch", "transformers"):
            importlib.import_module(module)


def best_device() -> str:
    """`cuda` or `mps` where there is a GPU, else `cpu`."""
    require_local("A local model")
    import torch

    if torch.cuda.is_available():
        return "cuda"
    return "mps" if torch.backends.mps.is_available() else "cpu"


def cpu_has_bfloat16() -> bool:
    """Whether this CPU multiplies bfloat16 natively. Emulated, it is slower than float32."""
    import torch

    can_tell = hasattr(torch.cpu, "get_capabilities")  # Older releases of torch cannot.
    return can_tell and bool(torch.cpu.get_capabilities().get("avx512_bf16"))


def load_part(class_name: str, checkpoint: str, **options: Any) -> Any:
    """A tokenizer, processor, configuration or model from the Hub or a folder.

    Args:
        class_name: The class in `transformers` whose `from_pretrained` loads it.
        checkpoint: A Hub id or a folder.
        options: Passed to `from_pretrained`.
    """
    with _LOADING:
        require_local("A local model")
        import transformers

        for logger in _NOISE:
            logging.getLogger(logger).addFilter(_is_worth_showing)
        source = str(local_folder(checkpoint) or checkpoint)
        # Its bar for reading weights would break into ours, and into Inspect's display.
        previous_hook = transformers.logging.set_tqdm_hook(_no_bar)
        try:
            return getattr(transformers, class_name).from_pretrained(source, **options)
        except (OSError, ValueError) as error:
            cause = str(error).strip().partition("\n")[0]
            raise InputError(
                f"The model {checkpoint!r} cannot be loaded. Give a Hub id that can be reached "
                f"from here, or a folder that holds the model. ({cause})"
            ) from None
        finally:
            transformers.logging.set_tqdm_hook(previous_hook)


def load_model(class_name: str, checkpoint: str, gpu_dtype: str = "float32") -> Any:
    """A model on the best device, ready for inference. A CPU holds it in float32."""
    device = best_device()
    dtype = "float32" if device == "cpu" else gpu_dtype
    return load_part(class_name, checkpoint, dtype=dtype).to(device).eval()


def _no_bar(_factory: object, args: tuple[Any, ...], options: dict[str, Any]) -> Any:
    from transformers.utils.logging import EmptyTqdm

    return EmptyTqdm(*args, **options)  # type: ignore[no-untyped-call]


def _is_worth_showing(record: logging.LogRecord) -> bool:
    return not any(words in record.getMessage() for words in _NOISE[record.name])
