"""Reading the plain text forms, as Sapper writes them and as people do."""
