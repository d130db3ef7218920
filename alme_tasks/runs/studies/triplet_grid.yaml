description: Triplets as text, speech and both, in English and Arabic.
tasks:
  - task: mena
    modality: text
    each: {language: [en, ar]}
    # These shape audio, so they are for the spoken tasks alone.
    voice: null
    tts: null
    snr_db: null
    noise: null
    rt60: null
    line: null
    packet_loss: null
  - task: mena
    each: {modality: [speech, joint], language: [en, ar]}
