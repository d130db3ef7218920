"""Write a Qwen2.5-Omni with a few random weights to a folder. Run it with the engine's Python."""

import sys
from pathlib import Path

import torch
import transformers
from safetensors.torch import save_file

TOKENS = {
    "audio_token": "<|AUDIO|>",
    "image_token": "<|IMAGE|>",
    "video_token": "<|VIDEO|>",
    "audio_bos_token": "<|audio_bos|>",
    "audio_eos_token": "<|audio_eos|>",
    "vision_bos_token": "<|vision_bos|>",
    "vision_eos_token": "<|vision_eos|>",
}
TEMPLATE = (
    "{% for message in messages %}<|im_start|>{{ message.role }}\n"
    "{% if message.content is string %}{{ message.content }}{% else %}"
    "{% for part in message.content %}"
    "{% if part.type == 'image' %}<|vision_bos|><|IMAGE|><|vision_eos|>"
    "{% elif part.type == 'audio' %}<|audio_bos|><|AUDIO|><|audio_eos|>"
    "{% else %}{{ part.text }}{% endif %}{% endfor %}{% endif %}<|im_end|>\n{% endfor %}"
    "<|im_start|>assistant\n"
)


def processor():
    tokenizer = transformers.AutoTokenizer.from_pretrained(
        "HuggingFaceTB/SmolLM2-135M-Instruct", extra_special_tokens=TOKENS
    )
    tokenizer.chat_template = TEMPLATE
    pixels = {"min_pixels": 56 * 56, "max_pixels": 224 * 224}
    return transformers.Qwen2_5OmniProcessor(
        image_processor=transformers.Qwen2VLImageProcessor(**pixels),
        video_processor=transformers.Qwen2VLVideoProcessor(**pixels),
        feature_extractor=transformers.WhisperFeatureExtractor(feature_size=128, chunk_length=300),
        tokenizer=tokenizer,
        chat_template=TEMPLATE,
    )


def config(tokenizer):
    ids = {name: tokenizer.convert_tokens_to_ids(token) for name, token in TOKENS.items()}
    thinker = {
        "audio_config": {
            "d_model": 64,
            "encoder_layers": 1,
            "encoder_attention_heads": 1,
            "encoder_ffn_dim": 64,
            "output_dim": 128,
        },
        "vision_config": {
            "depth": 1,
            "hidden_size": 64,
            "intermediate_size": 64,
            "num_heads": 1,
            "out_hidden_size": 128,
            "fullatt_block_indexes": [0],
        },
        "text_config": {
            "vocab_size": len(tokenizer),
            "hidden_size": 128,
            "intermediate_size": 128,
            "num_hidden_layers": 1,
            "num_attention_heads": 2,
            "num_key_value_heads": 2,
            "tie_word_embeddings": False,
            "rope_parameters": {
                "rope_type": "default",
                "rope_theta": 1e6,
                "mrope_section": [8, 12, 12],
            },
        },
        **{f"{kind}_token_index": ids[f"{kind}_token"] for kind in ("audio", "image", "video")},
        "audio_start_token_id": ids["audio_bos_token"],
        "audio_end_token_id": ids["audio_eos_token"],
        "vision_start_token_id": ids["vision_bos_token"],
        "vision_end_token_id": ids["vision_eos_token"],
        "seconds_per_chunk": 2,
    }
    return transformers.Qwen2_5OmniConfig(
        thinker_config=thinker, enable_audio_output=False, architectures=["Qwen2_5OmniModel"]
    )


def main(folder):
    parts = processor()
    whole = config(parts.tokenizer)
    torch.manual_seed(0)
    thinker = transformers.Qwen2_5OmniThinkerForConditionalGeneration(whole.thinker_config)
    parts.save_pretrained(folder)
    whole.save_pretrained(folder)
    weights = {f"thinker.{name}": each.clone() for name, each in thinker.state_dict().items()}
    save_file(weights, folder / "model.safetensors")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
