"""The views for learning: the lesson strip, the page of notes and the noisy-data bar."""
