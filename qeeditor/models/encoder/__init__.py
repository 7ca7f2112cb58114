"""The multilingual encoder at run time: ONNX, with no PyTorch."""
