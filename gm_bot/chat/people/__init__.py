"""Which connection holds which seat."""
