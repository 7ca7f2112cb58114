"""The personal models of each client, and retraining them from the store."""
