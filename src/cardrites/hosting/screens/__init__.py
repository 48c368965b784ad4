"""A seat's screen as HTML, made from what it may know. Its buttons carry their requests."""
