"""A fine-tuning run on a Qwen2-Audio model with a few thousand random weights."""

ARGUMENTS = [
    *("--base", "base", "--method", "lora", "--output", "trained"),
    *("--dataset", "data/training.jsonl", "--mix", "conflict,aligned,audio_only,control"),
    *("-T", "counterbalance=true", "-T", "snr_db=10", "--seed", 2),
    *("--per_device_train_batch_size", 8, "--use_cpu"),
]
_TOKENS = ["<|im_start|>", "<|im_end|>", "<|AUDIO|>", "<|audio_bos|>", "<|audio_eos|>"]


def write_base(folder="base"):
    import transformers
    from tokenizers import ByteLevelBPETokenizer

    learner = ByteLevelBPETokenizer()
    learner.train_from_iterator([""], special_tokens=_TOKENS, show_progress=False)
    tokenizer = transformers.PreTrainedTokenizerFast(
        tokenizer_object=learner._tokenizer, eos_token="<|im_end|>"
    )
    features = transformers.WhisperFeatureExtractor(chunk_length=1)
    processor = transformers.Qwen2AudioProcessor(features, tokenizer)
    config = transformers.Qwen2AudioConfig(
        audio_config={
            "model_type": "qwen2_audio_encoder",
            "d_model": 16,
            "encoder_layers": 1,
            "encoder_attention_heads": 2,
            "encoder_ffn_dim": 16,
            "num_mel_bins": 80,
            "max_source_positions": 50,
        },
        text_config={
            "model_type": "qwen2",
            "vocab_size": len(tokenizer),
            "hidden_size": 16,
            "intermediate_size": 16,
            "num_hidden_layers": 1,
            "num_attention_heads": 1,
            "num_key_value_heads": 1,
        },
        audio_token_index=processor.audio_token_id,
    )
    transformers.Qwen2AudioForConditionalGeneration(config).save_pretrained(folder)
    processor.save_pretrained(folder)
