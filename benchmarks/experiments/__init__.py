"""What the reruns of the two papers share: data, scoring and presentation."""
