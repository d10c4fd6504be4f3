"""One small module for each command: arguments in, text out."""
