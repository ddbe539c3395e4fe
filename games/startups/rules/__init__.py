"""The board, and what moves do: a file for each subject. A move changes the state in place, or raises `Refusal`."""
