"""Cards as pictures: text for `print`, and SVG for a notebook or a page."""

from cardrites.display.pictures import Picture, picture

__all__ = ["Picture", "picture"]
