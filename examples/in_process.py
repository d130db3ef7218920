"""A Qwen2-Audio checkpoint in this process, with no server.

alme run conflict -T dataset=demo --model python/examples/in_process.py:reply -M checkpoint=DIR
"""

from functools import cache

from transformers import AutoProcessor, Qwen2AudioForConditionalGeneration

WINDOW_SECONDS = 30


@cache
def load(checkpoint):
    model = Qwen2AudioForConditionalGeneration.from_pretrained(checkpoint, device_map="auto")
    return AutoProcessor.from_pretrained(checkpoint), model


def reply(request, checkpoint="Qwen/Qwen2-Audio-7B-Instruct"):
    if request.tools:
        raise ValueError("Qwen2-Audio's chat template has no place for tools.")
    if request.audio is not None and len(request.audio) > WINDOW_SECONDS * 16_000:
        raise ValueError(f"Qwen2-Audio would hear only the first {WINDOW_SECONDS} seconds.")
    processor, model = load(checkpoint)
    chat = [{"role": each["role"], "content": content(each)} for each in request.messages]
    text = processor.apply_chat_template(chat, add_generation_prompt=True, tokenize=False)
    inputs = processor(text=text, audio=request.audio, sampling_rate=16_000, return_tensors="pt")
    limit = request.config.max_tokens or 256
    tokens = model.generate(**inputs.to(model.device), do_sample=False, max_new_tokens=limit)
    new = tokens[0, inputs.input_ids.shape[1] :]
    return {
        "content": processor.decode(new, skip_special_tokens=True),
        "finish_reason": "length" if len(new) == limit else "stop",
    }


def content(message):
    """A message's content, with its clip marked as the chat template expects."""
    if isinstance(message["content"], str):
        return message["content"]
    audio = {"type": "audio", "audio": "clip"}
    return [audio if part["type"] == "input_audio" else part for part in message["content"]]
