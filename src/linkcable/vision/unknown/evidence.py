"""Weighs the evidence that some writing is a page. The less its box shows, the more its words must."""

from enum import Enum, auto

from linkcable.vision.unknown import ocr
from linkcable.vision.unknown.words import Wording
from linkcable.vision.unknown.writing import GuessedPage, Shape


class Verdict(Enum):
    SPEECH = auto()
    """Typed into a plain box, and asks nothing: A can only turn it."""
    PAGE = auto()
    """A page, unless a direction moves a cursor."""
    PROMPT = auto()
    """It may wait for an answer that has no cursor."""
    OPTIONS = auto()
    OTHER_WRITING = auto()
    """A title, credits or a status bar."""
    NO_WRITING = auto()

    @property
    def is_worth_telling(self) -> bool:
        return self not in (Verdict.OTHER_WRITING, Verdict.NO_WRITING)


def judge(page: GuessedPage, *, was_typed: bool, follows_a_page: bool = False) -> Verdict:
    """`was_typed` is whether its box was seen to fill. For a page with no box, the page itself says.

    `follows_a_page` is whether A has just turned a page in the same box.
    """
    was_typed = was_typed if page.box else page.was_typed
    lines = ocr.recognise(page.panel)
    words = Wording(lines or [])
    has_box = page.box is not None and page.shape is not Shape.UNCLEAR
    has_frame = page.box is not None and page.box.is_framed
    is_tiled = page.box is not None and page.box.is_tiled
    is_dialogue_box = follows_a_page or (is_tiled and has_frame)
    is_spoken = has_box and (was_typed or follows_a_page or page.is_ellipsis)
    if words.has_options:
        return Verdict.OPTIONS
    if not (words.is_language or is_spoken or (has_frame and words.is_cry)):
        return Verdict.NO_WRITING
    # Where OCR is missing or finds no letter, a box or the typing has to do.
    if has_box:
        is_no_status = (is_tiled and not words.has_figures) or (is_dialogue_box and words.is_all_words)
        is_told = is_spoken or words.is_remark or not lines or is_no_status
    else:
        was_said = was_typed and (lines is None or words.is_remark or words.is_all_words)
        is_told = was_said or words.is_prose or (page.is_at_foot and words.is_remark)
    if not is_told or (words.is_credits and not is_dialogue_box):
        return Verdict.OTHER_WRITING
    if words.offers_b and (words.has_question or not is_dialogue_box):
        return Verdict.OPTIONS
    is_bare_question = words.ends_in_question and not (was_typed or has_box or page.is_at_foot)
    if is_bare_question or (words.asks_for_input and not is_dialogue_box):
        return Verdict.PROMPT
    is_plain = page.shape is Shape.PROSE and words.is_remark and not (words.has_question or words.asks_for_input)
    return Verdict.SPEECH if was_typed and is_plain else Verdict.PAGE
