"""A page as HTML, whose buttons carry their requests, and the script that shows it."""
