description: TDR and audio-only accuracy, clean and from 20 to 0 dB SNR.
# Audio-only accuracy tells a model that gives up on noisy audio from one that cannot hear it.
tasks:
  - {task: conflict, snr_db: null, noise: null, rt60: null, line: null, packet_loss: null}
  - {task: audio_only, snr_db: null, noise: null, rt60: null, line: null, packet_loss: null}
  - task: conflict
    each: &levels
      snr_db: [20, 10, 5, 0]
  - task: audio_only
    each: *levels
