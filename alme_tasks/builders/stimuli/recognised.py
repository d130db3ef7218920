"""What the user's recogniser wrote for each clip, for `--flip-types asr_error`."""

import asyncio
from collections.abc import Iterable

from alme_tasks.builders.calls.confirming import hear
from alme_tasks.builders.stimuli.builder import StimulusBuilder
from alme_tasks.builders.stimuli.corpus import ASR_COLUMNS, Corpus, Utterance
from alme_tasks.builders.worker_pool import WorkerPool
from alme_tasks.common.errors import InputError


def with_recognised(
    corpus: Corpus, utterances: Iterable[Utterance], builder: StimulusBuilder, pool: WorkerPool
) -> list[Utterance]:
    """The utterances, where `--asr` has transcribed each that a manifest gave no such text."""
    every, asr = list(utterances), builder.asr
    unheard = [said for said in every if said.clip and not (said.recognised or said.by_asr)]
    if not (asr and unheard):
        if not any(said.recognised for said in every):
            raise InputError(
                "--flip-types asr_error compares true transcripts with your recogniser's. Give "
                f"those in a column {ASR_COLUMNS[0]}, or name it with --asr, without --dry-run.",
                code="no_recognised_text",
            )
        return every

    async def listen(said: Utterance) -> str:
        clip = await asyncio.to_thread(builder.checked_clip, corpus, said)
        return await asyncio.to_thread(hear, clip, corpus.language, asr)

    builder.cutter.cut(corpus.root, unheard)
    texts = pool.map(unheard, listen, f"{corpus.language}: transcribing")
    heard = {
        said.name: text for said, text in zip(unheard, texts, strict=True) if isinstance(text, str)
    }
    return [said._replace(recognised=said.recognised or heard.get(said.name, "")) for said in every]
