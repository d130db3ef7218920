"""Whisper on this machine, decoded greedily."""

import hashlib
import re
import threading
from collections import OrderedDict
from collections.abc import Sequence
from functools import cache, cached_property
from typing import Any

from alme_tasks.audio.decode import SAMPLE_RATE, Waveform
from alme_tasks.audio.pretrained import (
    best_device,
    cpu_has_bfloat16,
    load_model,
    load_part,
    local_folder,
)
from alme_tasks.audio.transcription.base import Transcriber, Transcript, base_language
from alme_tasks.common.errors import InputError
from alme_tasks.common.progress import notice

SIZES = ("tiny", "base", "small", "medium", "large-v2", "large-v3", "large-v3-turbo")
WINDOW = 30 * SAMPLE_RATE
GPU_BATCH = 16
ENGLISH_VOCABULARY = 51_864
# Whisper's decoder has 448 places, half for the prompt with its opening token.
MAX_PROMPT_TOKENS = 223
TOKENS_A_SECOND = 16
"""About twice fast speech in the paper's languages, so that only a loop reaches it."""
START_TOKENS = 4
"""The start, the language, the task and "no timestamps", which follow any prompt."""
SPARE_TOKENS = 16
ENCODED_BYTES_KEPT = 512 * 2**20
"""A study plays a clip under several prompts, and encoding it is most of the work."""


class Whisper(Transcriber):
    """A Whisper checkpoint, from the Hub or a folder."""

    def __init__(self, name: str, checkpoint: str) -> None:
        self.name = name
        self.checkpoint = checkpoint
        self._lock = threading.Lock()
        self._encoded: OrderedDict[bytes, Any] = OrderedDict()

    @property
    def batch_size(self) -> int:
        return 1 if best_device() == "cpu" else GPU_BATCH

    @property
    def settings(self) -> tuple[object, ...]:
        folder = local_folder(self.checkpoint)
        if folder is None:
            return ("whisper", self.checkpoint)
        # A folder that is trained again must not answer with the old model's transcripts.
        files = sorted((path.name, path.stat()) for path in folder.iterdir() if path.is_file())
        return ("whisper", [(name, stat.st_size, stat.st_mtime_ns) for name, stat in files])

    @cached_property
    def _model(self) -> Any:
        kind = load_part("AutoConfig", self.checkpoint).model_type
        if kind != "whisper":
            raise InputError(
                f"{self.checkpoint} is a {kind} model, not Whisper. "
                "Serve it behind a transcription endpoint, and use asr=openai/<model>."
            )
        return load_model("WhisperForConditionalGeneration", self.checkpoint, gpu_dtype="float16")

    @cached_property
    def _processor(self) -> Any:
        return load_part("WhisperProcessor", self.checkpoint)

    def release(self) -> None:
        with self._lock:
            self._encoded.clear()
            vars(self).pop("_model", None)

    def transcribe_prompted(
        self, samples: Waveform, language: str | None, prompt: str, max_tokens: int | None = None
    ) -> Transcript:
        with self._lock:
            options = self._options(base_language(language))
            prompt_ids = self._prompt_ids(prompt)
            if prompt_ids:
                import torch

                options["prompt_ids"] = torch.tensor(prompt_ids, device=self._model.device)
            if len(samples) > WINDOW:
                return Transcript(self._window_by_window(samples, options).strip())
            cap = SPARE_TOKENS + TOKENS_A_SECOND * len(samples) // SAMPLE_RATE
            room = self._model.config.max_target_positions - len(prompt_ids) - START_TOKENS
            # Not max_length, which counts the prompt in some versions of transformers.
            options["max_new_tokens"] = min(max_tokens or cap, room)
            tokens = self._decode(self._encode_once(samples), options)[:, len(prompt_ids) :]
            ended = tokens[0, -1].item() == self._processor.tokenizer.eos_token_id
            return Transcript(self._texts(tokens)[0].strip(), cut_off=not ended)

    def _prompt_ids(self, prompt: str) -> list[int]:
        if not prompt.strip():
            return []
        tokenizer = self._processor.tokenizer
        # In pieces, so that text such as <|en|> does not become one of Whisper's control tokens.
        pieces = re.split(r"(?<=<)(?=\|)", f" {prompt.strip()}")
        ids = [n for piece in pieces for n in tokenizer.encode(piece, add_special_tokens=False)]
        if len(ids) > MAX_PROMPT_TOKENS:
            raise InputError(
                f"The text has {len(ids)} tokens, and Whisper's prompt holds {MAX_PROMPT_TOKENS}. "
                "Shorten it.",
                code="prompt_too_long",
            )
        return [tokenizer.convert_tokens_to_ids("<|startofprev|>"), *ids]

    def _encode_once(self, clip: Waveform) -> tuple[Any, Any]:
        key = hashlib.sha256(clip.tobytes()).digest()
        encoded, mask = self._encoded[key] = self._encoded.pop(key, None) or self._encode([clip])
        while len(self._encoded) * encoded.last_hidden_state.nbytes > ENCODED_BYTES_KEPT:
            self._encoded.popitem(last=False)
        return encoded, mask

    def _options(self, language: str | None) -> dict[str, Any]:
        return {"do_sample": False, "num_beams": 1, **self._language_options(language)}

    def _recognise(self, clips: Sequence[Waveform], language: str | None) -> list[str]:
        with self._lock:
            options = self._options(language)
            short = [clip for clip in clips if len(clip) <= WINDOW]
            texts = iter(self._in_one_window(short, options) if short else [])
            return [
                next(texts) if len(clip) <= WINDOW else self._window_by_window(clip, options)
                for clip in clips
            ]

    def _language_options(self, language: str | None) -> dict[str, str | None]:
        config = self._model.generation_config
        if not getattr(config, "is_multilingual", False):
            if language not in (None, "en") or self._model.config.vocab_size > ENGLISH_VOCABULARY:
                raise InputError(
                    f"{self.name} cannot be told to transcribe {language or 'any language'}: its "
                    "generation_config.json lists no languages. Use a multilingual checkpoint."
                )
            return {}
        if language and f"<|{language}|>" not in config.lang_to_id:
            _say_detected(self.name, language)
            language = None
        return {"task": "transcribe", "language": language}

    def _in_one_window(self, clips: list[Waveform], options: dict[str, Any]) -> list[str]:
        return self._texts(self._decode(self._encode(clips), options))

    def _encode(self, clips: list[Waveform]) -> tuple[Any, Any]:
        """The encoder's output and its mask. Given features, generate() may encode them twice."""
        import torch

        inputs = self._features(clips)
        in_bfloat16 = torch.autocast("cpu", torch.bfloat16, enabled=cpu_has_bfloat16())
        with torch.inference_mode(), in_bfloat16:
            return self._model.get_encoder()(inputs.input_features), inputs.attention_mask

    def _decode(self, encoding: tuple[Any, Any], options: dict[str, Any]) -> Any:
        """The tokens of any prompt, and then those of the transcript."""
        import torch

        encoded, mask = encoding
        with torch.inference_mode():
            return self._model.generate(
                encoder_outputs=encoded,
                attention_mask=mask,
                return_timestamps=False,
                force_unique_generate_call=True,
                **options,
            )

    def _window_by_window(self, clip: Waveform, options: dict[str, Any]) -> str:
        inputs = self._features([clip], truncation=False, padding="longest")
        tokens = self._model.generate(**inputs, return_timestamps=True, **options)
        return self._texts(tokens)[0]

    def _texts(self, tokens: Any) -> list[str]:
        options = {"skip_special_tokens": True, "clean_up_tokenization_spaces": False}
        return list(self._processor.batch_decode(tokens, **options))

    def _features(self, clips: list[Waveform], **options: object) -> Any:
        inputs = self._processor.feature_extractor(
            clips,
            sampling_rate=SAMPLE_RATE,
            return_tensors="pt",
            return_attention_mask=True,
            **options,
        )
        return inputs.to(device=self._model.device, dtype=self._model.dtype)


@cache
def _say_detected(name: str, language: str) -> None:
    notice(f"{name} has no language {language!r}, so it will detect the language of those clips.")
