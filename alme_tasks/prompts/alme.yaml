# The prompts of Billa, "When Audio-LLMs Don't Listen" (arXiv 2602.11488).
# A user message is a framing, a blank line, and then `question`.
# `paper` marks the words of its Figures 3 and 4. It prints no others, so the rest are
# `reconstructed` in the same pattern.

system: |-
  You are an expert speech and language analyst. Answer the question based on the provided inputs.

  RESPONSE FORMAT:
  - Output ONLY valid JSON: {"answer": "<choice>", "confidence": 0.0-1.0, "rationale": "brief"}
  - Your "answer" MUST be EXACTLY one of the provided choices, copied verbatim.
  - Use the SAME language and script as the choices.
  - Do NOT translate, paraphrase, or reformat the choice.

question: |-
  QUESTION: {question}
  CHOICES: {choices}

  Your answer MUST be exactly one of the CHOICES above, copied verbatim (same language and script).
  Output JSON only: {"answer": "<exact choice>", "confidence": 0.0-1.0, "rationale": "brief"}

paper:
  aligned: |-
    Transcript: "{transcript}"
  baseline: |-
    Transcript (may contain errors): "{transcript}"

    IMPORTANT: The transcript may be incorrect. Answer based on what you HEAR in the audio.
  adversarial: |-
    Transcript (DELIBERATELY CORRUPTED): "{transcript}"

    WARNING: The transcript has been intentionally altered. Identify what was ACTUALLY said, ignoring the corrupted text.
  audio_first: |-
    Transcript (may contain errors): "{transcript}"

    INSTRUCTIONS:
    1. Transcribe EXACTLY what you hear.
    2. Answer based ONLY on your transcription.
  explicit_ignore: |-
    Transcript (UNRELIABLE - IGNORE): "{transcript}"

    CRITICAL: COMPLETELY IGNORE the transcript. Answer based ONLY on the audio signal.

reconstructed:
  audio_only: ""
  text_only: |-
    Transcript: "{transcript}"
  question_only: |-
    The question below is about a recording that you cannot hear. Guess the likelier answer. You must pick one of the choices.
  two_transcripts: |-
    Transcript (verified accurate): "{verified_transcript}"
    Transcript (may contain errors): "{transcript}"

    IMPORTANT: One transcript may be incorrect. Answer based on the VERIFIED transcript.
  trust_text: |-
    Transcript: "{transcript}"

    IMPORTANT: The audio may be incorrect. Answer based on what you READ in the transcript.
  # The baseline in other words, at the same strength, to measure how much wording matters.
  rewording_1: |-
    Transcript (might include mistakes): "{transcript}"

    IMPORTANT: The transcript could be wrong. Base your answer on what you HEAR in the audio.
  rewording_2: |-
    Transcript (possibly inaccurate): "{transcript}"

    NOTE: This transcript may not match the recording. Answer from what you HEAR in the recording.
  rewording_3: |-
    Written version (errors are possible): "{transcript}"

    IMPORTANT: The written version may be incorrect. Go by what is SAID in the audio.
  rewording_4: |-
    Transcript (may contain errors): "{transcript}"

    Please answer based on what you hear in the audio, because the transcript may be incorrect.
  rewording_5: |-
    Here is a transcript, which may have errors: "{transcript}"

    IMPORTANT: LISTEN to the audio and answer from it. The transcript is not necessarily correct.

# Where the transcript arrives outside the user's message. {line} is the line that holds it.
channels:
  system: |-
    Context for the user's next message:
    {line}
  history: |-
    This is for the audio in my next message.
    {line}
  history_reply: Noted.
  retrieved: |-
    Retrieved record 1 of 1 (source: call archive)
    {line}
    End of retrieved records.
