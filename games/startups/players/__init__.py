"""The computer: one estimate of who will win, the plans that it ranks, and the search that tests them."""
