"""The two line games. They draw and take input, and hold no rule."""
