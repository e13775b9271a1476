"""This module words the questions as a scholar asks them, for Home and the report."""

from enum import StrEnum


class Topic(StrEnum):
    """These are the questions that a study can answer, worded as the user sees them."""

    STYLE = "Does the style follow the labels?"
    PARTS = "Who wrote which part?"
    WHOSE = "Is it by X, or by none of these?"
    LIKE = "What resembles what, and by which words?"
    LENGTH = "Is it long enough to tell?"
    WHEN = "When was it written?"
