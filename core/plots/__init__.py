"""What each plot shows, for the window and for files alike."""
