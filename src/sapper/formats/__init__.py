"""Decoding files, and a reader and a writer for each format."""
