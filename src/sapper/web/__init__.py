"""Sapper in the browser. `page/` draws, a `Tab` answers it, and `server` connects the two."""
