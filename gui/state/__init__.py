"""What the window knows. Views read it and ask it for changes; it never calls a view."""
