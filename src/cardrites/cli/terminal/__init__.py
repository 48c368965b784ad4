"""Any game at the keyboard, from its pages."""
