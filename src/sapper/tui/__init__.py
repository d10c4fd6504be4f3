"""The full-screen game. It draws and takes input, and holds no rule."""
