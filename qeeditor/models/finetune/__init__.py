"""Fine-tuning and exporting the encoder. Needs the `finetune` extra."""
