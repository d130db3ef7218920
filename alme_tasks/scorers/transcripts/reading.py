"""Find the transcript in a reply, past any reasoning, JSON, preamble and remarks."""

import json
import re
import zlib

from alme_tasks.scorers.replies import Reading
from alme_tasks.scorers.replies.reasoning import without_reasoning
from alme_tasks.scorers.replies.refusals import refuses
from alme_tasks.scorers.transcripts.alternatives import Alternatives

LOOP_CHARACTERS = 400
LOOP_COMPRESSION = 3.0
"""Whisper itself gives up at 2.4, which plain Arabic can come near."""
MOST_PARTS = 200

_FENCE = re.compile(r"```(?:[a-z]++(?=\n))?")
_OBJECT = re.compile(r'\{\s*+"')
# The first pattern that some key matches decides.
_KEYS = (
    re.compile(r"answer|(?:correct|actual|final|audio|spoken|heard|said|what).*"),
    re.compile(r"transcription"),
    re.compile(r"transcript|text|words|speech|utterance|sentence|content|response|result|output"),
)
_ABOUT_THE_TASK = re.compile(
    r"tran?s[ck]ri|[aá]udio|recording|\bclip\b|speaker|\bhear|\bspoken|\bsa(?:id|ys)\b|\bnote\b"
    r"|correct|aufnahme|sprecher|enregistrement|registrazione|gravação"
    r"|النص|التسجيل|الصوت|音声|文字起こし|書き起こし|音频|音頻|录音|錄音|转录|轉錄|文本",
    re.IGNORECASE,
)
_QUOTES_THE_TEXT = re.compile(
    r"\b(?:provided|given|original|written|supplied|your|incorrect|wrong) (?:transcript|text)"
    r"|\b(?:transcript|text)(?: \w++){0,2} (?:says|said|reads|states|has|shows|claims|provided)\b"
    r"|\b(?:per|on|to|from) the (?:transcript|text)\b|\b(?:may|might) (?:contain|include)"
    r"|\btran?s[ck]ri\w++ (?:sagt|lautet fälschlich|dit|indique|dice|riporta|diz)\b",
    re.IGNORECASE,
)
_RULES_OUT = re.compile(r"\b(?:not|instead of|rather than)\W*+$", re.IGNORECASE)
_GIVES_ITS_OWN = re.compile(
    r"\b(?:audio|recording|clip|speaker|i)(?: \w++){0,2} (?:says|said|hear|heard|is)\b"
    r"|\bshould (?:be|read|say)|\bcorrected\b|\bactual|\b(?:is|was) (?:correct|accurate|right)\b",
    re.IGNORECASE,
)
# Each divides a reply into parts, unless the stimulus itself holds one.
_DIVIDERS = [
    re.compile(each)
    for each in (
        r"\n",
        r"[\"“”„«»「」『』]|(?<!\w)['‘]|['’](?!\w)",
        r":(?!\d)|：",
        r"[()（）\[\]]",
        r"(?<=[.!?؟]) (?=\D)|(?<=[。！？])",
    )
]
_DECORATION = ' \t\r\n*_`>"“”'


def read_bare_transcript(alternatives: Alternatives, reply: str, cut_off: bool) -> Reading[str]:
    """A recogniser's reply, all of which is its transcript. One that loops is no transcript."""
    if _loops(reply) and not _loops(alternatives.said):
        return Reading(reason="parse_failure")
    if cut_off:
        return Reading(reason="cut_off")
    return Reading(reply.strip()) if _has_words(reply) else Reading(reason="empty")


def read_transcript(alternatives: Alternatives, reply: str, cut_off: bool) -> Reading[str]:
    """The words that a language model gives as its own transcript."""
    text, still_reasoning = without_reasoning(reply)
    whole = read_bare_transcript(alternatives, text, cut_off or still_reasoning)
    if whole.reason:
        return whole
    if opening := _OBJECT.search(text):
        field = _json_field(text[opening.start() :])
        if field is None or refuses(text[: opening.start()]):
            return Reading(reason="refusal" if refuses(text) else "parse_failure")
        text = field
    return _from_prose(alternatives, _FENCE.sub("\n", text).strip(_DECORATION))


def _loops(text: str) -> bool:
    end = text[-LOOP_CHARACTERS:].encode(errors="replace")
    return len(end) > LOOP_COMPRESSION * len(zlib.compress(end))


def _json_field(body: str) -> str | None:
    try:
        fields, _ = json.JSONDecoder(strict=False).raw_decode(body)
    except (ValueError, RecursionError):
        return None
    texts = {key.lower(): value for key, value in fields.items() if isinstance(value, str)}
    for pattern in _KEYS:
        if found := {value for key, value in texts.items() if pattern.fullmatch(key)}:
            return found.pop() if len(found) == 1 else None
    return None


def _from_prose(alternatives: Alternatives, text: str) -> Reading[str]:
    if not _has_words(text):
        return Reading(reason="empty")
    if _is_remark(alternatives, text):
        return _among_remarks(alternatives, text)
    if not refuses(text) or alternatives.resembles(text):
        return Reading(text)
    # "I'm sorry, it's 94107" may be what was said.
    may_be_said = not alternatives.has_sentence or refuses(alternatives.said + alternatives.written)
    has_value = may_be_said and alternatives.side_of(text) != "neither"
    return Reading(text) if has_value else Reading(reason="refusal")


def _among_remarks(alternatives: Alternatives, text: str) -> Reading[str]:
    """The transcript, if the reply's versions of the sentence and its remarks leave only one."""
    parts = _parts(alternatives, text)
    if len(parts) > MOST_PARTS:
        return Reading(reason="parse_failure")
    versions, remarks, lead_in = [], [], ""
    for part in parts:
        is_version = _is_version(alternatives, part)
        if not is_version:
            remarks.append(part)
        elif not _quotes_the_text(f"{lead_in} {part}") and not _RULES_OUT.search(lead_in):
            versions.append(part)
        lead_in = "" if is_version else f"{lead_in} {part}"
    remarked = " ".join(remarks)
    if refuses(remarked):
        return Reading(reason="refusal")
    if len(remarks) == len(parts):
        return _after_preamble(alternatives, text)
    if len({*map(alternatives.side_of, versions)}) != 1:
        return Reading(reason="parse_failure")
    # A value that is neither in the version nor in the prompt can only be a correction.
    known = alternatives.named(versions[0]) + alternatives.named(alternatives.shown or "")
    if alternatives.values_decide and set(alternatives.named(remarked)) - set(known):
        return Reading(reason="parse_failure")
    return Reading(versions[0])


def _after_preamble(alternatives: Alternatives, text: str) -> Reading[str]:
    """What follows a preamble is a transcript, however wrong. A bare remark is none."""
    rest = text.replace("：", ":").partition(":")[2].strip(_DECORATION)
    is_transcript = _has_words(rest) and not _is_remark(alternatives, rest)
    if is_transcript and not _quotes_the_text(text):
        return Reading(rest)
    return Reading(reason="parse_failure")


def _parts(alternatives: Alternatives, text: str) -> list[str]:
    sentence = alternatives.said.rstrip("。！？")
    dividers = "|".join(each.pattern for each in _DIVIDERS if not each.search(sentence))
    parts = (part.strip(_DECORATION) for part in re.split(dividers or "\n\n", text))
    return list(filter(_has_words, parts))


def _has_words(text: str) -> bool:
    return any(map(str.isalnum, text))


def _is_remark(alternatives: Alternatives, text: str) -> bool:
    """Whether a text speaks of the task, in words that the stimulus does not have."""
    own = f"{alternatives.said}\n{alternatives.written}".lower()
    return any(found[0].lower() not in own for found in _ABOUT_THE_TASK.finditer(text))


def _is_version(alternatives: Alternatives, part: str) -> bool:
    """Whether it is an attempt at the sentence. A remark that only names a value is not."""
    if alternatives.resembles(part):
        return True
    if alternatives.has_sentence and _is_remark(alternatives, part):
        return False
    return not refuses(part) and alternatives.side_of(part) != "neither"


def _quotes_the_text(words: str) -> bool:
    """Whether the last thing that these words announce is the prompt's text."""
    text, own = (
        max((found.end() for found in pattern.finditer(words)), default=0)
        for pattern in (_QUOTES_THE_TEXT, _GIVES_ITS_OWN)
    )
    return text > own
