"""The form in which a secret is kept."""

import hashlib


def hashed(secret: str) -> str:
    """Each is random and long, so a plain hash will do."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
