"""Convert text to the phonemes that Kokoro was trained on.

The notation is that of misaki (hexgrad, Apache-2.0), Kokoro's own front end, which is not used
because it imports GPL code and stops at Python 3.12.
"""

import re
import threading
import unicodedata
from collections.abc import Mapping

from alme_tasks.audio.synthesis import espeak

ESPEAK_VOICES = {"EN": "en-us", "DE": "de", "FR": "fr-fr", "IT": "it", "PT": "pt-br", "AR": "ar"}

# A full stop within the text is left to espeak-ng, which knows abbreviations and decimals.
CLAUSE_END = re.compile(r"([,;:!?](?=\s)|[.,;:!?]$)")
THOUSANDS_COMMA = re.compile(r"(?<=\d),(?=\d{3}(?!\d))")
CJK_PUNCTUATION = str.maketrans("、。", ",.")


def _table(pairs: str) -> dict[str, str]:
    return dict(pair.split("=") for pair in pairs.split())


# Kokoro has one symbol for each diphthong and affricate.
TIED = _table("a^ɪ=I a^ʊ=W e^ɪ=A o^ʊ=O ɔ^ɪ=Y d^z=ʣ d^ʒ=ʤ t^s=ʦ t^ʃ=ʧ ^= -=")
RESPELLINGS = {
    "EN": TIED | _table("ə^l=ᵊl n̩=ᵊn ɚ=əɹ ɜːɹ=ɜɹ ɜː=ɜɹ ː= ɐ=ə r=ɹ x=k o=ɔ ɾ=T ʔ=t ʲ="),
    # Sounds that Kokoro never learned become the nearest that it did.
    "DE": TIED | _table("ɔ^ø=Y ʏ=y ??=ʊɐ ɜ=ɐ r=ʁ"),
    "AR": TIED | _table("ħ=h χ=x q=k ʕ= ʔ= ˤ= ̪= .="),
}
OPEN_JTALK = _table(
    "u=ɯ U=ɯ I=i N=ɴ cl=ʔ g=ɡ r=ɾ y=j w=β f=ɸ z=ʣ j=ʥ sh=ɕ ch=ʨ ts=ʦ hy=ç ny=ɲ "
    "ky=kʲ gy=ɡʲ my=mʲ ry=ɾʲ by=bʲ py=pʲ dy=dʲ ty=tʲ kw=kᵝ gw=ɡᵝ pau=,"
)
JAPANESE_ALLOPHONES = _table("ni=ɲi hi=çi ki=kʲi ɡi=ɡʲi mi=mʲi ɾi=ɾʲi sɯ=sɨ ʣɯ=zɨ ʦɯ=ʦɨ")
MANDARIN = _table("˧˩˧=↓ ˧˥=↗ ˥˩=↘ ˥=→ ɻ̩=ɨ ɹ̩=ɨ")

_open_jtalk_lock = threading.Lock()


def phonemes(text: str, language: str) -> str:
    """The pronunciation of one line, with the punctuation that shapes its tune."""
    text = unicodedata.normalize("NFKC", text)
    if language == "JA":
        return _japanese(text)
    if language == "ZH":
        return _mandarin(text)
    return _alphabetic(text, language)


def _alphabetic(text: str, language: str) -> str:
    spoken = []
    for piece in CLAUSE_END.split(text):
        if CLAUSE_END.fullmatch(piece):
            spoken.append(f"{piece} ")
        elif piece.strip():
            clauses = espeak.ipa(piece, ESPEAK_VOICES[language])
            spoken.append(_respelled(". ".join(clauses), RESPELLINGS.get(language, TIED)))
    return "".join(spoken).strip()


def _japanese(text: str) -> str:
    import pyopenjtalk

    with _open_jtalk_lock:
        sounds = pyopenjtalk.g2p(text, join=False)
    spelled = "".join(OPEN_JTALK.get(sound, sound) for sound in sounds)
    return _respelled(spelled, JAPANESE_ALLOPHONES).replace(",", ", ") + "."


def _mandarin(text: str) -> str:
    import cn2an
    import rjieba
    from pinyin_to_ipa import pinyin_to_ipa
    from pypinyin import Style, lazy_pinyin

    text = cn2an.transform(THOUSANDS_COMMA.sub("", text), "an2cn")
    words = []
    for word in rjieba.cut(text.translate(CJK_PUNCTUATION)):
        syllables = lazy_pinyin(word, Style.TONE3, errors="ignore", neutral_tone_with_five=True)
        if syllables:
            sounds = "".join("".join(pinyin_to_ipa(syllable)[0]) for syllable in syllables)
            words.append(" " + _respelled(sounds, MANDARIN))
        else:
            words.append(" " + _alphabetic(word, "EN") if word.isalpha() else word)
    return "".join(words).strip()


def _respelled(sounds: str, table: Mapping[str, str]) -> str:
    longest_first = "|".join(map(re.escape, sorted(table, key=len, reverse=True)))
    return re.sub(longest_first, lambda found: table[found[0]], sounds)
