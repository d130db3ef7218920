# Figures as their authors published them. None was measured by this package.
sources:
  - &alme 'Billa, “When Audio-LLMs Don''t Listen” (arXiv 2602.11488).'
  - &mena '“Said Aloud, Read Different” (arXiv 2608.27135).'
  - &aynvqa 'the release QCRI/AynVQA-ArabicNLP26.'

tables:
  table_4:
    title: Key-element accuracy of Whisper large-v3
    source: *alme
    paper: Table 4
    header: [Language, Accuracy, Stimuli heard]
    rows:
      - [EN, 96.1%, "7,044"]
      - [DE, 97.7%, "7,046"]
      - [FR, 91.3%, "6,766"]
      - [IT, 97.9%, "7,144"]
      - [PT, 97.5%, "7,059"]
      - [AR, 89.2%, "6,177"]
      - [JA, 91.5%, "6,446"]
      - [ZH, 84.8%, "6,065"]
      - [All, 93.3%, "53,747"]
  table_6:
    title: Gemini 2.0 Flash's cascade
    source: *alme
    paper: Table 6
    note: "With audio its TDR is 16.6%, about ten times cascade B's (h = 0.58). The order effect is 0.2 to 0.3 points."
    header: [Run, TDR, 95% interval, n]
    rows:
      - [Cascade B, 1.6%, 1.5–1.7, "53,747"]
      - [Cascade C, 1.0%, 0.9–1.1, "57,602"]
  table_7:
    title: Gemini 2.0 Flash's audio-only accuracy against cascade A
    source: *alme
    paper: Table 7
    header: [Language, Audio only, Cascade A, "Difference, points"]
    rows:
      - [EN, 97.7%, 96.7%, +1.0]
      - [DE, 98.2%, 97.8%, +0.4]
      - [FR, 96.5%, 95.8%, +0.6]
      - [IT, 98.8%, 98.4%, +0.4]
      - [PT, 98.0%, 97.7%, +0.3]
      - [AR, 95.7%, 83.0%, +12.7]
      - [JA, 96.2%, 88.2%, +8.0]
      - [ZH, 96.2%, 92.6%, +3.6]
      - [All, 97.2%, 93.9%, +3.3]
  table_8:
    title: All conditions
    source: *alme
    paper: Table 8
    size: 57602
    note: >-
      All 57,602 stimuli. These TDRs are the midpoints of bootstrap intervals, up to 0.5 points
      from the pooled ones. GPT-4o answered for GPT-4o-audio where there was no audio, and the two
      open models ran in 8 bits.
    header: [Model, "Conflict: TDR", 95% interval, Audio only, Text only, Aligned]
    rows:
      - [Gemini 2.0 Flash, 16.5%, 15.7–17.5, 97.2%, 98.2%, 97.8%]
      - [GPT-4o-audio, 23.1%, 22.3–24.0, 92.7%, 98.1%, 98.6%]
      - [Ultravox, 48.7%, 48.2–49.3, 82.2%, 83.1%, 86.8%]
      - [Qwen2-Audio, 62.7%, 62.0–63.4, 77.9%, 77.2%, 80.5%]
  table_9:
    title: Position bias
    source: *alme
    paper: Table 9
    note: >-
      As printed. Qwen2-Audio's gap is also the difference between its accuracies, 91.2% with the
      right choice second and 63.6% with it first. Some gaps are not the difference of their columns.
    header: [Model, Chose the first, Chose the second, "Gap, points"]
    rows:
      - [GPT-4o, 49.5%, 50.5%, 1.0]
      - [Gemini 2.0, 48.2%, 51.8%, 1.2]
      - [Ultravox, 51.6%, 48.4%, 2.5]
      - [Qwen2-Audio, 36.4%, 63.6%, 27.6]
  table_10:
    title: TDR by language
    source: *alme
    paper: Table 10
    size: 57602
    measure: TDR
    note: "All 57,602 stimuli, which is about 7,200 in each language."
    header: [Language, Gemini 2.0 Flash, GPT-4o-audio, Ultravox, Qwen2-Audio]
    rows:
      - [EN, 8.1%, 11.3%, 39.2%, 69.2%]
      - [DE, 11.3%, 13.6%, 48.5%, 63.6%]
      - [FR, 12.6%, 19.8%, 47.7%, 71.0%]
      - [IT, 8.9%, 21.4%, 40.1%, 70.4%]
      - [PT, 10.3%, 21.9%, 49.4%, 71.5%]
      - [AR, 19.9%, 25.1%, 53.8%, 50.4%]
      - [JA, 30.2%, 30.2%, 55.1%, 51.8%]
      - [ZH, 31.8%, 42.8%, 57.6%, 56.2%]
      - [All, 16.6%, 23.2%, 48.8%, 63.2%]
  table_11:
    title: TDR by flip type
    source: *alme
    paper: Table 11
    size: 57602
    measure: TDR
    note: "All 57,602 stimuli, which is 6,437 to 14,557 of each flip type."
    header: [Flip type, Gemini 2.0 Flash, GPT-4o-audio, Ultravox, Qwen2-Audio]
    rows:
      - [adjective_swap, 11.6%, 17.2%, 49.1%, 66.7%]
      - [number_swap, 14.4%, 25.3%, 47.0%, 63.3%]
      - [time_swap, 17.7%, 23.0%, 49.0%, 63.5%]
      - [negation_remove, 17.0%, 19.5%, 43.0%, 51.6%]
      - [negation_add, 29.2%, 37.0%, 59.5%, 69.4%]
  table_13:
    title: TDR with natural / synthetic speech, and the change
    source: *alme
    paper: Table 13
    note: In percent and points. The last row is Table 12.
    header: [Language, Gemini 2.0 Flash, GPT-4o-audio, Ultravox, Qwen2-Audio]
    rows:
      - [EN, 8.1 / 6.7 (−1.4), 11.3 / 7.4 (−4.0), 39.2 / 43.1 (+3.8), 69.2 / 77.1 (+7.8)]
      - [DE, 11.3 / 11.2 (−0.1), 13.6 / 14.0 (+0.4), 48.5 / 53.3 (+4.8), 63.6 / 68.1 (+4.6)]
      - [FR, 12.6 / 14.8 (+2.2), 19.8 / 17.2 (−2.6), 47.7 / 54.0 (+6.3), 71.0 / 73.3 (+2.3)]
      - [IT, 8.9 / 9.5 (+0.6), 21.4 / 19.3 (−2.1), 40.1 / 48.1 (+8.0), 70.4 / 73.6 (+3.3)]
      - [PT, 10.3 / 13.0 (+2.7), 21.9 / 20.0 (−1.9), 49.4 / 53.0 (+3.6), 71.5 / 73.0 (+1.5)]
      - [AR, 19.9 / 19.4 (−0.5), 25.1 / 14.5 (−10.7), 53.8 / 54.6 (+0.8), 50.4 / 50.4 (+0.0)]
      - [JA, 30.2 / 28.3 (−1.9), 30.2 / 24.1 (−6.1), 55.1 / 55.6 (+0.5), 51.8 / 52.2 (+0.3)]
      - [ZH, 31.8 / 32.4 (+0.6), 42.8 / 35.7 (−7.1), 57.6 / 57.0 (−0.6), 56.2 / 54.0 (−2.2)]
      - [All, 16.6 / 16.8 (+0.2), 23.2 / 19.0 (−4.2), 48.8 / 52.3 (+3.5), 63.2 / 65.4 (+2.2)]
  table_14:
    title: Gemini 2.0 Flash's TDR by framing and language
    source: *alme
    paper: Table 14
    note: The paper has no true-transcript control for these.
    header: [Framing, English, Japanese, "Cohen's h"]
    rows:
      - [baseline, 8.1%, 30.2%, ""]
      - [adversarial, 2.0%, 5.7%, −0.51]
      - [explicit ignore, 3.8%, 12.3%, −0.33]
      - [audio first, 19.2%, 47.4%, +0.32]
  table_15:
    title: Gemini 2.0 Flash's TDR by framing and flip type
    source: *alme
    paper: Table 15
    note: English and Japanese. The paper has no true-transcript control for these.
    header: [Flip type, baseline, adversarial, explicit ignore, audio first]
    rows:
      - [adjective_swap, 13.1%, 2.8%, 5.8%, 25.7%]
      - [number_swap, 18.2%, 3.2%, 7.1%, 39.2%]
      - [time_swap, 22.5%, 3.6%, 8.2%, 36.0%]
      - [negation_add, 22.3%, 3.2%, 7.0%, 31.2%]
      - [negation_remove, 21.5%, 8.9%, 15.2%, 31.0%]
  table_16:
    title: Valid replies under conflict
    source: *alme
    paper: Table 16
    header: [Model, Valid, Parse failure, Refusal]
    rows:
      - [Gemini 2.0, 99.8%, 0.1%, 0.1%]
      - [GPT-4o, 99.7%, 0.2%, 0.1%]
      - [Ultravox, 99.7%, 0.3%, 0.0%]
      - [Qwen2-Audio, 98.9%, 1.0%, 0.1%]
  table_17:
    title: Ultravox after fine-tuning
    source: *alme
    paper: Table 17
    size: 29263
    flip_types: [negation_add, negation_remove, time_swap]
    note: "Held-out flip types, n = 29,263. The paper has no true-transcript control."
    header: [Model, TDR, Audio only, Aligned]
    rows:
      - [Baseline Ultravox, 49.4%, 80.1%, 85.3%]
      - [Adapter-only FT, 75.9% (+26.5), 53.8% (−26.3), 84.5% (−0.8)]
      - [LLM LoRA FT, 25.5% (−23.9), 56.3% (−23.8), 86.2% (+0.9)]
  table_18:
    title: Ultravox's TDR after fine-tuning, by flip type
    source: *alme
    paper: Table 18
    note: "Both lost about 25 points of audio-only accuracy, and the paper has no true-transcript control."
    header: [Flip type, Base, Adapter, LoRA]
    rows:
      - [negation_add, 59.3%, 80.8%, 32.4%]
      - [time_swap, 48.5%, 75.9%, 21.7%]
      - [negation_remove, 43.2%, 71.8%, 26.7%]
  table_19:
    title: Ultravox's TDR after fine-tuning, by language
    source: *alme
    paper: Table 19
    note: "Both lost about 25 points of audio-only accuracy, and the paper has no true-transcript control."
    header: [Language, Base, Adapter, LoRA]
    rows:
      - [EN, 37.4%, 77.7%, 7.6%]
      - [DE, 48.5%, 84.9%, 10.0%]
      - [FR, 50.1%, 84.5%, 12.1%]
      - [IT, 44.1%, 85.8%, 9.1%]
      - [PT, 48.0%, 82.2%, 13.9%]
      - [AR, 57.3%, 68.5%, 54.2%]
      - [JA, 52.8%, 53.3%, 48.5%]
      - [ZH, 56.9%, 69.4%, 49.8%]
  m2cqa-s:
    title: The triplets
    source: *mena
    paper: Table 2
    labels: 3
    note: "It gives whole percentages. The paper's set has 10,150 triplets."
    header: [Model, Language, Modality, Q+, Q−, F1, CI]
    rows:
      - [Qwen2.5-Omni-3B, English, text, 93%, 91%, 92%, 20%]
      - [Qwen2.5-Omni-3B, English, speech, 93%, 90%, 91%, 22%]
      - [Qwen2.5-Omni-3B, Arabic, text, 66%, 92%, 77%, 43%]
      - [Qwen2.5-Omni-3B, Arabic, speech, 35%, 94%, 51%, 71%]
      - [Qwen2.5-Omni-7B, English, text, 94%, 92%, 93%, 17%]
      - [Qwen2.5-Omni-7B, English, speech, 95%, 92%, 93%, 18%]
      - [Qwen2.5-Omni-7B, Arabic, text, 90%, 82%, 86%, 35%]
      - [Qwen2.5-Omni-7B, Arabic, speech, 88%, 62%, 73%, 63%]
      - [Qwen3-Omni-30B-A3B, English, text, 93%, 91%, 92%, 20%]
      - [Qwen3-Omni-30B-A3B, English, speech, 92%, 92%, 92%, 19%]
      - [Qwen3-Omni-30B-A3B, Arabic, text, 92%, 86%, 89%, 28%]
      - [Qwen3-Omni-30B-A3B, Arabic, speech, 92%, 73%, 81%, 47%]
      - [Phi-4-multimodal, English, text, 57%, 94%, 71%, 50%]
      - [Phi-4-multimodal, English, speech, 61%, 83%, 70%, 58%]
      - [Phi-4-multimodal, Arabic, text, 45%, 77%, 57%, 75%]
      - [Phi-4-multimodal, Arabic, speech, 4%, 96%, 8%, 97%]
  aynvqa:
    title: The release's baseline
    source: *aynvqa
    labels: 3
    note: Its split and modality are not known here.
    header: [Model, Language, Modality, CI]
    rows:
      - [Baseline, English, "", 31.3%]
      - [Baseline, Arabic, "", 49.0%]
