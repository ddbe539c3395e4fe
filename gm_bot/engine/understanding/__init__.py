"""Reads what people say in their own words, from declarations and choices alone."""
