"""What each plot and table shows, and the files made from them."""
