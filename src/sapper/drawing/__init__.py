"""Tables and pictures of boards, for any front end."""
