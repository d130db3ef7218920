description: Spoken triplets, clean and from 20 to 0 dB SNR, in English and Arabic.
tasks:
  - task: mena
    modality: speech
    each: {language: [en, ar]}
    snr_db: null
    noise: null
    rt60: null
    line: null
    packet_loss: null
  - task: mena
    modality: speech
    each: {language: [en, ar], snr_db: [20, 15, 10, 5, 0]}
