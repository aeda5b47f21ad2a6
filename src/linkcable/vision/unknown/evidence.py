"""Weighs the evidence that some writing is a page. The less its box shows, the more its words must."""

from enum import Enum, auto

from linkcable.vision.unknown import cards, offers, prose
from linkcable.vision.unknown.boxes import CELL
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
    words = Wording(cards.rows_of(page.read()))
    has_box = page.box is not None and page.shape is not Shape.UNCLEAR
    has_frame = page.box is not None and page.box.is_framed
    is_tiled = page.box is not None and page.box.is_tiled
    # Away from the screen's foot, a frame of tiles may as well hold a title, a sign or a status bar.
    is_low = page.area.bottom >= len(page.screen) - 2 * CELL
    is_tiled_speech = is_tiled and (was_typed or is_low)
    is_dialogue_box = follows_a_page or (is_tiled_speech and has_frame)
    is_status = words.has_figures and not (words.is_language or words.stops)  # It may share the pages' box.
    is_spoken = has_box and (was_typed or page.is_ellipsis or (follows_a_page and not is_status))
    if words.has_options and has_box:
        return Verdict.OPTIONS
    if not (words.is_language or is_spoken or (has_frame and words.is_cry)):
        return Verdict.NO_WRITING
    if is_spoken or (has_box and is_tiled_speech and (has_frame or page.shape is not Shape.MENU)):
        is_told = is_spoken or words.is_remark or not words.has_figures or (has_frame and words.is_all_words)
    else:
        is_placed_as_speech = page.is_at_foot or (has_frame and is_low and page.shape is Shape.PROSE)
        is_told = prose.is_prose(page, was_typed=was_typed) or (is_placed_as_speech and words.stops > 0)
    if not is_told or (words.is_credits and not is_dialogue_box):
        return Verdict.OTHER_WRITING
    everything = cards.on_screen(page.screen)
    beside = [line for line in everything if not cards.is_in(line, page.area)]
    others = Wording([line.text for line in beside])
    is_over_a_menu = was_typed and is_dialogue_box and not (words.has_question or words.labels)
    if words.has_options or others.offers_yes_and_no or (others.labels + words.labels > 1 and not is_over_a_menu):
        return Verdict.OPTIONS
    if words.offers_b and words.has_question:
        return Verdict.OPTIONS
    has_lines_below = any(line.area.top >= page.area.bottom for line in beside)
    is_bare_question = words.ends_in_question and not (
        has_box or page.is_at_foot or (was_typed and not has_lines_below)
    )
    if is_bare_question or ((words.asks_for_input or words.offers_b) and not is_dialogue_box):
        return Verdict.PROMPT
    if not (is_dialogue_box or is_spoken) and offers.is_a_menus_screen("\n".join(cards.rows_of(everything))):
        return Verdict.PROMPT
    is_plain = page.shape is Shape.PROSE and words.is_remark and not (words.has_question or words.asks_for_input)
    return Verdict.SPEECH if was_typed and is_plain and len(beside) < 2 else Verdict.PAGE
