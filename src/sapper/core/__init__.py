"""The rules, and the words they are told in. No files, terminal or clock."""
