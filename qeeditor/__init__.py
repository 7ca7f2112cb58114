"""A desktop assistant for post-editing machine translation."""

import os

# onnxruntime reports to its makers unless it finds this when it is first imported.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
