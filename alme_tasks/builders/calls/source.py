"""The caller's sentences in a recording or a folder of them."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from pathlib import Path

from alme_tasks.audio.decode import AudioInfo, Segment, audio_info, decode
from alme_tasks.audio.transcription import Recording, Transcriber, transcribe_all
from alme_tasks.builders.calls.levels import Levels
from alme_tasks.builders.calls.recordings import Call
from alme_tasks.builders.calls.sentences import MARGIN_SECONDS, Limits, Sentence, sentences
from alme_tasks.builders.calls.transcripts import read_transcript
from alme_tasks.builders.calls.words import TimedTranscript, Word
from alme_tasks.builders.funnel import Dropped, Funnel
from alme_tasks.builders.stimuli.corpus import Corpus, Utterance
from alme_tasks.builders.stimuli.recipe import StimuliRecipe
from alme_tasks.common.errors import InputError, summarise
from alme_tasks.common.languages import language_code
from alme_tasks.common.progress import progress_bar
from alme_tasks.datasets.clips import Clip, check_sources

NOT_THE_CALLER = "another speaker or channel"
_NO_SPEECH = "no speech was found"
_OVERRUN_SECONDS = 0.5
"""How far past its recording a transcript's rough times may go."""
_ELSEWHERE = "\0"
"""The speaker of a word that is heard on another channel."""
_LANGUAGE_NAMES = {  # as OpenAI's API gives them
    "english": "en",
    "german": "de",
    "french": "fr",
    "italian": "it",
    "portuguese": "pt",
    "arabic": "ar",
    "japanese": "ja",
    "chinese": "zh",
}


def call_corpora(
    calls: Sequence[Call], recipe: StimuliRecipe, asr: Transcriber | None, funnel: Funnel
) -> list[Corpus]:
    """Every file is checked now. A recogniser is asked only when its corpus is read."""
    bare = [str(call.recording) for call in calls if not call.transcripts]
    if bare and (asr is None or recipe.speaker):
        cure = "Put an SRT, VTT or JSON transcript of the same name beside each"
        other = "as --asr finds no --speaker" if asr else "or add --asr (not with --dry-run)"
        raise InputError(
            f"{len(bare):,} recording(s) have no transcript: {summarise(bare)}. {cure}, {other}.",
            code="no_transcript",
        )
    reader = _CallReader(recipe, asr, funnel)
    with progress_bar() as bar:
        for call in bar.track(calls, description="Reading calls"):
            reader.add(call)
    return reader.corpora()


class _CallReader:
    def __init__(self, recipe: StimuliRecipe, asr: Transcriber | None, funnel: Funnel) -> None:
        self._recipe, self._asr, self._funnel = recipe, asr, funnel
        self._root = recipe.source if recipe.source.is_dir() else recipe.source.parent
        self._asked = [language_code(typed) for typed in recipe.languages]
        self._said: defaultdict[str, list[Utterance]] = defaultdict(list)
        self._untranscribed: list[tuple[Path, AudioInfo]] = []
        self._formats: Counter[str] = Counter()
        self._speakers: set[str] = set()
        self._with_confidence = self._with_several = 0

    def add(self, call: Call) -> None:
        info = audio_info(call.recording)
        _check_channel(call.recording, info, self._recipe.channel, "--channel")
        if not call.transcripts:
            self._said.setdefault(self._language(call.recording, None), [])
            self._untranscribed.append((call.recording, info))
            return
        file, transcript = _first_readable(call.transcripts)
        _check_fit(file, transcript.words, call.recording, info)
        language = self._language(file, transcript.language)
        if not transcript.words:
            self._funnel.read += 1
            self._funnel.drop(str(file), Dropped("reading", "the transcript is empty"))
            return
        levels = cache(partial(Levels.of, call.recording))  # which reads the whole recording
        pauses = cache(lambda channel: levels().pauses(channel))
        words = self._picked(file, transcript.words, levels, info)
        recipe = self._recipe
        limits = Limits(recipe.max_seconds, recipe.max_words, recipe.min_confidence)
        voices = set()
        for sentence in sentences(words, language, limits):
            self._funnel.read += 1
            said = self._utterance(call.recording, sentence, info)
            if self._asked and language not in self._asked:
                self._funnel.count("reading", f"in another language ({language.lower()})")
            elif not self._is_caller(sentence):
                self._funnel.count("reading", NOT_THE_CALLER)
            elif (sentence.segment.end or 0) - MARGIN_SECONDS > info.seconds + _OVERRUN_SECONDS or (
                sentence.segment.start or 0
            ) >= info.seconds:
                self._funnel.drop(said.name, Dropped("reading", "it runs past the recording"))
            elif sentence.is_rough and pauses(said.segment.channel).fill(said.segment):
                self._funnel.drop(said.name, Dropped("audio", _NO_SPEECH))  # Whisper makes these up
            else:
                if sentence.is_rough:
                    widened = pauses(said.segment.channel).around(said.segment)
                    said = said._replace(segment=_within(widened, info))
                self._said[language].append(said)
                voices.add((sentence.speaker, sentence.segment.channel))
        self._formats[transcript.format] += 1
        self._with_confidence += any(word.confidence is not None for word in words)
        self._with_several += len(voices) > 1

    def corpora(self) -> list[Corpus]:
        wanted = self._recipe.speaker
        if wanted and wanted.casefold() not in map(str.casefold, self._speakers):
            raise InputError(
                f"Nobody in {self._recipe.source} is labelled {wanted!r}. Set --speaker to one "
                f"of: {summarise(sorted(self._speakers))}.",
                code="no_speaker",
            )
        if not self._said:
            raise self._funnel.nothing_left("Check --languages, --channel and --speaker.")
        notes = tuple(self._notes())
        return [
            Corpus("calls", language, self._root, partial(self._read, language), notes)
            for language in sorted(self._said)
        ]

    def _language(self, file: Path, stated: str | None) -> str:
        if stated:
            return language_code(_LANGUAGE_NAMES.get(stated.casefold(), stated))
        if len(self._asked) != 1:
            raise InputError(
                f"Say which one language {file} is in, such as --languages en.", code="no_language"
            )
        return self._asked[0]

    def _picked(
        self, file: Path, words: Sequence[Word], levels: Callable[[], Levels], info: AudioInfo
    ) -> Sequence[Word]:
        """The words, each on the channel that it is to be cut from."""
        speakers, channel = {word.speaker for word in words if word.speaker}, self._recipe.channel
        if self._recipe.speaker and not speakers:
            raise InputError(
                f"{file} labels no speakers. Transcribe it with speaker labels, or use --channel.",
                code="no_speaker",
            )
        self._speakers |= speakers
        if channel is None or info.channels == 1 or words[0].channel is not None:
            return words
        # The transcript is of the mix, and the other party's words are not on this channel.
        return [
            word._replace(channel=channel)
            if levels().is_on(channel, word.start, word.end)
            else word._replace(channel=channel, speaker=_ELSEWHERE)
            for word in words
        ]

    def _is_caller(self, sentence: Sentence) -> bool:
        speaker, channel = self._recipe.speaker, self._recipe.channel
        return (
            sentence.speaker != _ELSEWHERE
            and (not speaker or speaker.casefold() == (sentence.speaker or "").casefold())
            and (channel is None or sentence.segment.channel in (None, channel))
        )

    def _utterance(self, recording: Path, sentence: Sentence, info: AudioInfo) -> Utterance:
        name = recording.relative_to(self._root).as_posix()
        segment = _within(sentence.segment, info)
        return Utterance(sentence.text, name, name, segment, sentence.doubted)

    def _read(self, language: str) -> Iterator[Utterance]:
        yield from self._said.pop(language)
        if self._asr and [language] == self._asked:
            for recording, info in self._untranscribed:
                yield from self._transcribed(recording, info, language, self._asr)

    def _transcribed(
        self, recording: Path, info: AudioInfo, language: str, asr: Transcriber
    ) -> Iterator[Utterance]:
        """Each stretch of speech is transcribed alone, so that its text is of that clip."""
        found = Levels.of(recording).speech(self._recipe.channel, self._recipe.max_seconds)
        checked = check_sources((recording, _within(segment, info)) for segment in found)
        self._funnel.read += len(checked) or 1
        if not checked:
            self._funnel.drop(str(recording), Dropped("audio", _NO_SPEECH))
        clips, least = [], self._recipe.min_seconds
        for clip in checked.values():
            if not isinstance(clip, Clip):
                self._funnel.drop(str(recording), Dropped("audio", "the clip cannot be read", clip))
            elif clip.seconds < least:
                self._funnel.count("audio", f"under {least:g} s")
            else:
                clips.append(clip)
        wanted = [
            Recording(clip.content_hash, language, partial(decode, recording, *clip.segment))
            for clip in clips
        ]
        for clip, text in zip(clips, transcribe_all(wanted, asr), strict=True):
            said = self._utterance(recording, Sentence(" ".join(text.split()), clip.segment), info)
            yield said._replace(by_asr=True)

    def _notes(self) -> Iterator[str]:
        if total := self._formats.total():
            formats = ", ".join(f"{count:,} {name}" for name, count in self._formats.items())
            yield f"Clips were cut by the times of these transcripts: {formats}."
            if self._with_confidence and self._recipe.min_confidence:
                yield (
                    f"In the {self._with_confidence:,} of {total:,} that give a confidence, key "
                    f"words under {self._recipe.min_confidence:g} were dropped."
                )
            else:
                yield "No key word was dropped for its recogniser's confidence."
        if self._untranscribed and self._asr:
            yield (
                f"{len(self._untranscribed):,} recording(s) were cut at pauses and transcribed by "
                f"{self._asr.name}. It heard their key words a second time, slowed down, which "
                "misses an error that it always makes."
            )
        yield "Each recording counts as one speaker."
        if self._with_several:
            yield (
                f"{self._with_several:,} recording(s) have several speakers or channels, and all "
                "were used. Pick the caller with --speaker or --channel."
            )


def _first_readable(files: Sequence[Path]) -> tuple[Path, TimedTranscript]:
    """A JSON file beside subtitles may hold only the call's details."""
    for file in files[:-1]:
        try:
            return file, read_transcript(file)
        except InputError as error:
            if error.code != "transcript_shape":
                raise
    return files[-1], read_transcript(files[-1])


def _check_channel(recording: Path, info: AudioInfo, channel: int | None, origin: str) -> None:
    if channel is not None and not 0 <= channel < info.channels:
        raise InputError(
            f"{recording} has no channel {channel}, which {origin} names: it has {info.channels}, "
            "counted from 0.",
            code="no_channel",
        )


def _check_fit(file: Path, words: Sequence[Word], recording: Path, info: AudioInfo) -> None:
    for word in words:
        if word.channel is not None:
            _check_channel(recording, info, word.channel, str(file))
        if word.start > info.seconds + _OVERRUN_SECONDS:
            raise InputError(
                f"{file}: {word.text[:40]!r} is at {word.start:.2f} s, past the end of "
                f"{recording.name}, at {info.seconds:.2f} s. Give that recording's own transcript.",
                code="past_the_end",
            )


def _within(segment: Segment, info: AudioInfo) -> Segment:
    return segment._replace(end=min(segment.end or 0, round(info.seconds, 3)))
