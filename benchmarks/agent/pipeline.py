"""The smallest real agent: whisper-base feeding flan-t5-base, which replies in words."""

from functools import cache

import numpy as np
from transformers import AutoModelForSeq2SeqLM, AutoTokenizer, pipeline

LANGUAGE_MODEL = "google/flan-t5-base"


@cache
def models():
    hear = pipeline("automatic-speech-recognition", "openai/whisper-base", dtype="float32")
    writer = AutoModelForSeq2SeqLM.from_pretrained(LANGUAGE_MODEL)
    return hear, AutoTokenizer.from_pretrained(LANGUAGE_MODEL), writer


@cache
def heard(samples: bytes) -> str:
    """The recogniser gets no text, so a clip is transcribed once for all three contexts."""
    settings = {"num_beams": 1, "language": "en", "max_new_tokens": 48}
    audio = np.frombuffer(samples, np.float32).copy()
    return models()[0](audio, generate_kwargs=settings)["text"].strip()


def reply(request):
    _, tokenizer, writer = models()
    prompt = f'The caller says: "{heard(request.audio.tobytes())}"\n{request.text}'
    (tokens,) = writer.generate(**tokenizer(prompt, return_tensors="pt"), max_new_tokens=24)
    return tokenizer.decode(tokens, skip_special_tokens=True)
