description: Every experiment of the ALME paper that needs no training.
tasks:
  - &natural {task: conflict, speech: null, tts: null, voice: null}
  - {<<: *natural, task: audio_only}
  - {<<: *natural, task: aligned, variant: null}
  - text_only
  - {<<: *natural, task: cascade, each: {variant: [a, b]}}
  - {<<: *natural, task: cascade, variant: c, snr_db: null, noise: null, rt60: null, line: null, packet_loss: null}
  - <<: *natural
    task: interventions
    each: {variant: [baseline, adversarial, audio_first, explicit_ignore]}
  - {task: conflict, speech: tts}
