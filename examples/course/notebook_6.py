"""The checks for "Conditional probability and expectation"."""

from fractions import Fraction

from .checking import exercise, expect_chance, expect_near


@exercise("6.1")
def second_heart(answer: object) -> str:
    slips = {
        Fraction(13, 52): "That is the chance before you knew anything. One heart has now gone.",
        Fraction(12, 52): "One heart has gone, so the deck is one card smaller too.",
        Fraction(13, 51): "The deck is one card smaller, and the card that left it was a heart.",
        Fraction(1, 17): "That is the chance of two hearts, but the first is already known.",
    }
    expect_chance(answer, Fraction(12, 51), slips, "How many cards are left, and how many hearts?")
    return "That is less than 1/4, so the two draws are not independent."


@exercise("6.2")
def was_an_eight(answer: object) -> str:
    before = "That is a chance before you heard that the card could pay. Count among the 16 ways."
    slips = {
        Fraction(6, 42): "That is the chance of paying, given a red eight. We want the reverse.",
        Fraction(12, 420): "Divide by the 16 ways that are still possible, and not by all 420.",
        Fraction(1, 2): "An eight can pay for more Crises than a two, so it is the likelier card.",
        Fraction(2, 10): before,
        Fraction(4, 10): before,
    }
    expect_chance(answer, Fraction(3, 4), slips, "How many of the ways in `payable` have an eight?")
    return "By Bayes' rule, the news raised the chance of an eight from 4/10 to 3/4."


@exercise("6.3")
def with_two_cards(answer: object) -> str:
    slips = {
        Fraction(6, 42): "You may also spend both cards together, which pays 4, 6 or 10.",
        Fraction(14, 52): "The Crisis is one of 42 cards, because ten cards are in your own deck.",
        Fraction(16, 42): "Only two twos are unseen, because the red twos are in your own deck.",
        Fraction(18, 42): "No unseen card costs 8, and each cost must be counted only once.",
        Fraction(20, 52): "The Crisis can't be one of your own ten cards. Count among `unseen`.",
    }
    hint = "The eight stands for 2, 4 or 8, and the two may add 2 to that."
    expect_chance(answer, Fraction(14, 42), slips, hint)
    return "14 of the 42 unseen cards cost 2, 4, 6 or 10."


@exercise("6.4")
def expected_cost(answer: object) -> str:
    slips = {
        Fraction(7): "That is the mean of a whole deck, but your own cards can't be the Crisis.",
        Fraction(324, 52): "Divide by the number of unseen cards, which is 42.",
    }
    expect_near(answer, Fraction(324, 42), slips, "Each card in `unseen` is equally likely.")
    return "That is 54/7, or about 7.71. It is above 7 because your own cards are mostly low."


@exercise("6.5")
def expected_payers(answer: object) -> str:
    slips = {
        Fraction(4, 105): "That is the expectation for one learner, and there are 100 learners.",
        1 - Fraction(101, 105) ** 100: "That is the chance that someone can pay. Add expectations.",
        Fraction(4, 105) ** 100: "That is the chance that all can pay. Add expectations.",
        Fraction(4): "An expectation need not be a whole number, so don't round it to one.",
    }
    expect_near(answer, Fraction(400, 105), slips, "Each learner can pay with a chance of 4/105.")
    return "That is 80/21, or about 3.81 learners."
