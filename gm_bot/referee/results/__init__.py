"""How games end, and what is kept and shown of them."""
