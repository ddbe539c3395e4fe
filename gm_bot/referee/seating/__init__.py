"""Who has which seat, from the open table on."""
