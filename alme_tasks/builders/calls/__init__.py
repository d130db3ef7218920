"""Turn long recordings and their transcripts into utterances for the stimulus builder."""
