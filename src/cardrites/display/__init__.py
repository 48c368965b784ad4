"""Cards as pictures: text for `print`, and SVG for a notebook or a page."""

from cardrites.core.artwork import Artwork
from cardrites.display.pictures import CardFace, Picture, card_picture, picture

__all__ = ["Artwork", "CardFace", "Picture", "card_picture", "picture"]
