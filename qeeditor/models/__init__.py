"""Quality estimation models: features, training, prediction and retraining."""
