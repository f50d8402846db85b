"""Where the panels go: the layouts, and the containers that make them fit any screen."""
