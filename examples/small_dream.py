"""Small Dream: six cards for two seats, one of each order, so that its whole tree can be walked."""

from cardrites import dream

SMALL_DREAM = dream.Game(2, dream.Rules(size=1, deck_size=1, target=3, cards="M0 M1 2C 3P M4 5C"))
