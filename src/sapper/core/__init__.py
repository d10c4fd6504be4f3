"""The rules, and the types that they are written in. No files, terminal or clock."""
