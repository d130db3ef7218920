# The papers' open models. A folder gets the first recipe with its config.json's `model_type`.
# `context` holds a trial with a 10-minute clip, or one large image, where the model allows that.

qwen2.5-omni-3b: &qwen2_5_omni
  model: Qwen/Qwen2.5-Omni-3B
  model_type: qwen2_5_omni
  context: 32768
  media: {audio: 1, image: 1, video: 0}
  omni_config: qwen2_5_omni.yaml
  tool_parser: hermes
  tool_template: chatml_tools.jinja

qwen2.5-omni-7b:
  <<: *qwen2_5_omni
  model: Qwen/Qwen2.5-Omni-7B

qwen3-omni-30b-a3b:
  model: Qwen/Qwen3-Omni-30B-A3B-Instruct
  model_type: qwen3_omni_moe
  context: 32768
  media: {audio: 1, image: 1, video: 0}
  omni_config: qwen3_omni.yaml
  tool_parser: hermes

phi-4-multimodal:
  model: microsoft/Phi-4-multimodal-instruct
  model_type: phi4mm
  context: 16384
  media: {audio: 1, image: 1}
  remote_code: true
  # Requests name these: see providers/adapters/vllm.py.
  adapters: {speech: speech-lora, vision: vision-lora}
  adapter_rank: 320

ultravox:
  model: fixie-ai/ultravox-v0_6-llama-3_1-8b
  model_type: ultravox
  context: 8192
  media: {audio: 1}
  remote_code: true
  tool_parser: llama3_json

qwen2-audio:
  model: Qwen/Qwen2-Audio-7B-Instruct
  model_type: qwen2_audio
  context: 8192
  media: {audio: 1}
  takes_lora: false
  tool_parser: hermes
  tool_template: chatml_tools.jinja
