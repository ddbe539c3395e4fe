"""The rulebook, a chapter to a module. Each function changes the state in place, or raises `Refusal`."""
