"""Ways of cutting a translation into phrases."""
