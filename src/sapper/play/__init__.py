"""All that lies between the rules and a screen. It takes a `Host`, and returns plain data."""
