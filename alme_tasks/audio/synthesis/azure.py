"""Azure Neural TTS, the paper's service: three male and three female voices a language."""

import os
import re
from collections.abc import Sequence
from functools import cache
from html import escape

import numpy as np

from alme_tasks.audio.decode import Waveform
from alme_tasks.audio.environment import address_from, key_from
from alme_tasks.audio.synthesis.core import Voice
from alme_tasks.audio.synthesis.service import Service
from alme_tasks.common.errors import InputError, one_of

OUTPUT_FORMAT = "raw-16khz-16bit-mono-pcm"
VOICE_NAME = re.compile(r"(?P<language>[a-z]{2,3})-[A-Za-z-]+-[\w:]+Neural")

# Locale, male voices, female voices. Seeded choices depend on this order.
LOCALES = (
    ("en-US", "Guy Davis Jason", "Jenny Aria Sara"),
    ("de-DE", "Conrad Bernd Christoph", "Katja Amala Elke"),
    ("fr-FR", "Henri Alain Claude", "Denise Brigitte Celeste"),
    ("it-IT", "Diego Benigno Gianni", "Elsa Isabella Fabiola"),
    ("pt-BR", "Antonio Donato Fabio", "Francisca Brenda Elza"),
    ("ja-JP", "Keita Daichi Naoki", "Nanami Mayu Shiori"),
    ("zh-CN", "Yunxi Yunjian Yunyang", "Xiaoxiao Xiaoyi Xiaochen"),
    ("ar-SA", "Hamed", "Zariyah"),
    ("ar-EG", "Shakir", "Salma"),
    ("ar-AE", "Hamdan", "Fatima"),
)


class AzureEngine:
    """Needs AZURE_SPEECH_KEY, and AZURE_SPEECH_REGION or AZURE_SPEECH_ENDPOINT."""

    name = "azure"
    concurrency = 8

    def __init__(self) -> None:
        key = key_from("AZURE_SPEECH_KEY")
        if not key:
            raise InputError("tts=azure needs a key. Set AZURE_SPEECH_KEY, or use tts=local.")
        self._service = Service(
            self.name,
            variables="AZURE_SPEECH_KEY and AZURE_SPEECH_REGION or AZURE_SPEECH_ENDPOINT",
            url=f"{_endpoint().removesuffix('/cognitiveservices/v1')}/cognitiveservices/v1",
            key=key,
            headers={
                "Ocp-Apim-Subscription-Key": key,
                "Content-Type": "application/ssml+xml",
                "X-Microsoft-OutputFormat": OUTPUT_FORMAT,
                "User-Agent": "alme-tasks",
            },
        )

    def voices(self, language: str) -> Sequence[Voice]:
        return _voices(language)

    def named(self, language: str, name: str) -> str:
        full = VOICE_NAME.fullmatch(name)
        if full and (full["language"] == _base(language) or "Multilingual" in name):
            return name
        return one_of(f"For {language}, voice", name, [each.name for each in _voices(language)])

    def settings(self, language: str, voice: str) -> object:
        return OUTPUT_FORMAT

    def render(self, text: str, language: str, voice: str) -> Waveform:
        locale = voice.rpartition("-")[0]
        ssml = (
            '<speak version="1.0" xmlns="http://www.w3.org/2001/10/synthesis" '
            f'xml:lang="{escape(locale)}"><voice name="{escape(voice)}">{escape(text)}</voice>'
            "</speak>"
        )
        pcm = self._service.post(ssml.encode())
        if len(pcm) % 2:
            raise self._service.failure("answered with bytes that are not 16-bit audio")
        return np.frombuffer(pcm, dtype="<i2").astype(np.float32) / np.float32(32768)


def _endpoint() -> str:
    if endpoint := address_from("AZURE_SPEECH_ENDPOINT"):
        is_custom_domain = endpoint.rstrip("/").endswith(".cognitiveservices.azure.com")
        return f"{endpoint.rstrip('/')}/tts" if is_custom_domain else endpoint
    region = os.environ.get("AZURE_SPEECH_REGION", "").replace(" ", "").lower()
    if not re.fullmatch(r"[a-z0-9]+", region):
        raise InputError(
            "tts=azure needs the key's region. Set AZURE_SPEECH_REGION to a name such as "
            "westeurope, or AZURE_SPEECH_ENDPOINT to a URL."
        )
    return f"https://{region}.tts.speech.microsoft.com"


def _base(language: str) -> str:
    return language.partition("-")[0].lower()


@cache
def _voices(language: str) -> Sequence[Voice]:
    voices: list[Voice] = []
    for locale, male, female in LOCALES:
        if _base(locale) == _base(language):
            voices += [Voice(f"{locale}-{name}Neural", "male") for name in male.split()]
            voices += [Voice(f"{locale}-{name}Neural", "female") for name in female.split()]
    if not voices:
        raise InputError(
            f"tts=azure has no default voice for {language}. Run that language alone, with voice "
            "set to the full name of one of Azure's, such as es-ES-ElviraNeural."
        )
    return voices
