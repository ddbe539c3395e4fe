"""Works out the legal uses of the moves that have many, with what each would do."""
