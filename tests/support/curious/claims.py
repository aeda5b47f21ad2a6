"""Each kind of thing that a reply can claim, and whether memory bears it out."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import product

from linkcable.console.directions import parse_steps
from linkcable.observation import Observation
from tests.support.curious.truth import Facts


@dataclass(frozen=True)
class Turn:
    tool: str
    arguments: Mapping
    before: Facts
    reply: Observation
    after: Facts
    last_reply: Observation


CLAIMS = []


def claim(section, pattern, *tools):
    """The function is asked about each match in that section of a reply; with `tools`, only in their replies."""

    def register(holds):
        CLAIMS.append((holds, section, re.compile(pattern, re.MULTILINE), tools))
        return holds

    return register


def verdicts(turn):
    """For each claim in the reply: its kind, its words, and whether it is true."""
    for holds, section, pattern, tools in CLAIMS:
        if not tools or turn.tool in tools:
            for found in pattern.finditer(getattr(turn.reply, section)):
                yield holds.__name__, found[0], bool(holds(turn, *found.groups()))


def _xy(text):
    return tuple(map(int, text.split(",")))


def _shown(one):
    if not one.level:
        return one.name
    return f"{one.name} L{one.level} {one.hp}/{one.max_hp} {one.status if one.hp else 'FNT'}".rstrip()


def _pairs(turn):
    now = {one.identity: one for one in turn.after.party}
    return [(one, now[one.identity]) for one in turn.before.party if one.identity in now]


def _gained(turn, item):
    if item == "coins":
        return turn.after.coins - turn.before.coins
    return turn.after.bag.get(item, 0) - turn.before.bag.get(item, 0)


def _percent(foe):
    return math.ceil(100 * foe.hp / foe.max_hp)


# Every reply.


@claim("summary", r"\A(.*)")
def no_internal_error(turn, _):
    return not re.search("Internal error|Stopped part-way|didn't go along", turn.reply.summary)


@claim("status", r"\A")
def no_spent_wait(turn):
    return turn.after.spent_waits == turn.before.spent_waits


@claim("status", r"\A")
def an_error_pressed_nothing(turn):
    return not turn.reply.is_error or turn.after.fingerprint == turn.before.fingerprint


@claim("status", r"\A(.*)")
def status_line(turn, line):
    now = turn.after
    if "before the game begins" in line:
        return not now.begun or now.wait != "step"
    if line.count(" | ") not in (3, 4):
        return False
    place, party, money, badges, *_ = line.split(" | ")
    wanted = [_shown(one) for one in now.party]
    if party.endswith(" unchanged"):
        old = [_shown(one) for one in turn.before.party]
        changed = [f"#{at} {one}" for at, one in enumerate(wanted, 1) if at > 1 and old[at - 1 : at] != [one]]
        wanted = [*wanted[:1], *changed, f"{len(wanted) - 1 - len(changed)} unchanged"]
    return (
        re.match(rf"{re.escape(now.place)} {now.xy[0]},{now.xy[1]}\b", place)
        and party == (", ".join(wanted) or "no Pokémon")
        and (money, int(badges.split()[0])) == (f"${now.money}", len(now.badges))
    )


@claim("hint", r"\A(.*)")
def hint(turn, text):
    waits = {
        "^$": ("step",),
        r"^battle: |^battle\(\"item\"": ("turn",),
        r"^battle\(\"(forget|switch)|a label|^shop\(": ("question", "menu"),
        r"answer=\"NO\"": ("question",),
        r"^talk\(answer=\"the name": ("keyboard",),
        "reads on|CLOSE|CANCEL|a town": ("other", "menu"),
    }
    fitting = next((wait for pattern, wait in waits.items() if re.search(pattern, text)), None)
    if "busy" in text:  # Only a call that runs for a given time, or none, may leave the game in motion.
        return turn.tool in ("wait", "load_state") or turn.after.fingerprint == turn.before.fingerprint
    return fitting is None or turn.after.wait in fitting


@claim("view", r"^(?:Menu: |Send out: )?(?:[^▶\n]* \| )?▶(?:[TH]M\d\d (?=[A-Z]))?([^ |\n]+)(?=.* \| )")
def cursor(turn, label):
    return not turn.after.at_cursor or label in turn.after.at_cursor


# Places.


@claim("summary", r"^(?:Reached|At) (?:([A-Z][^;:]*?) )?(\d+,\d+)\.", "walk")
def reached(turn, place, xy):
    last = re.split(";|then", turn.arguments["path"])[-1]
    named = re.fullmatch(r"\s*to ([A-Z].*) \d+,\d+", last)
    return turn.after.xy == _xy(xy) and all(turn.after.place == name for name in (place, named and named[1]) if name)


@claim(
    "summary",
    r"(?:^Entered|Flew to|Healed at|You are now in|[Yy]ou woke in|you were taken to) ([^;,]*?)(?:, |\.$|\. (?:On|Th))",
)
def place(turn, name):
    return turn.after.place == name


@claim("summary", r"the scene took you to (.*?) (\d+,\d+)")
def escort(turn, name, xy):
    return (turn.after.place, turn.after.xy) == (name, _xy(xy))


@claim("summary", r"^(?:Walked (\d+) steps?|Stopped after (\d+) of \d+ steps?)(.*)", "walk")
def steps(turn, walked, part, rest):
    if turn.after.place != turn.before.place or re.search("carried|led to|dialogue|blacked|woke|parts|taken", rest):
        return True
    legs, ends = parse_steps(turn.arguments["path"].replace(";", ",")), set()
    for jumps in product((0, 1), repeat=min(len(legs), 4)):  # A ledge can carry a leg one tile too far.
        lengths = [leg.steps + jump for leg, jump in zip(legs, [*jumps, *[0] * len(legs)], strict=False)]
        ways = [leg.direction for leg, length in zip(legs, lengths, strict=True) for _ in range(length)]
        if part or len(ways) == int(walked):
            taken = ways[: int(walked or part)]
            ends.add((sum(way.dx for way in taken), sum(way.dy for way in taken)))
    return (turn.after.xy[0] - turn.before.xy[0], turn.after.xy[1] - turn.before.xy[1]) in ends


@claim("summary", r"Gates (opened|closed): ([\d,; ]+)\.")
def gates(turn, change, listed):
    spots = {_xy(spot) for spot in listed.split("; ")}
    was, now = turn.before.open_tiles, turn.after.open_tiles
    return spots <= (now - was if change == "opened" else was - now) or (
        not was and change == "opened" and spots <= now
    )


@claim("view", r"^(?:Here|In view): (.*)")
def beaten_marks(turn, listed):
    trainers = turn.after.trainers
    for entry in listed.split("; "):
        spots, is_marked = [_xy(spot) for spot in re.findall(r"\d+,\d+", entry)], "beaten " in entry
        if not re.match("sign|item ball|your |statue|trash|quiz|switch|odd ", entry) and any(
            trainers.get(spot, False) not in (is_marked, None) for spot in spots
        ):
            return False
    return True


# Battles.


@claim("summary", r"HP: (.*?→\d+%?)\.", "battle")
def hp_changes(turn, listed):
    own = [f"{now.name} {was.hp}→{now.hp}" for was, now in _pairs(turn) if was.hp != now.hp]
    was, now = turn.before.foe, turn.after.foe
    foe = [f"enemy {_percent(was)}%→{_percent(now)}%"] if "enemy" in listed and was and now else []
    if turn.before.other_foes:
        later = {one.identity: one for one in (now, *turn.after.other_foes) if one}
        pairs = ((one, later.get(one.identity, one)) for one in (was, *turn.before.other_foes))
        foe = [f"enemy {one.name} {_percent(one)}%→{_percent(then)}%" for one, then in pairs if one.hp != then.hp]
    return listed == ", ".join(own + foe)


@claim("view", r"^(Wild|.+'s) (.+? L\d+ .*?\d+%.*?)(?: vs |$)")
def enemy(turn, owner, listed):
    told = re.findall(r"(?:^| and )(?:shiny )?(.+?) L(\d+) (?:\S+ )?(?:\(.*?\) )?(\d+)%", listed)
    foes = [(foe.name, str(foe.level), str(_percent(foe))) for foe in (turn.after.foe, *turn.after.other_foes) if foe]
    return told == foes and turn.after.against_trainer == (owner != "Wild")


@claim("summary", r"A battle is on|battle started")
def in_battle(turn):
    return turn.after.foe


@claim("summary", r"No battle is on")
def not_in_battle(turn):
    return not turn.after.foe


@claim("summary", r"\$(\d+) poorer")
def money_lost(turn, amount):
    return turn.after.blackouts > turn.before.blackouts and turn.before.money - turn.after.money == int(amount)


@claim("summary", r"Healed at|party was healed|, healed, ")
def healed(turn):
    return all(one.hp == one.max_hp and not one.status for one in turn.after.party)


@claim("status", r"\A", "battle")
def move_forgotten(turn):
    asked = re.search(r"^New: (.*?) \(.*Known: (.*)", turn.last_reply.view, re.MULTILINE)
    if turn.arguments.get("action") != "forget" or turn.reply.is_error or not asked:
        return True
    known, wanted = re.findall(r"(?:^|\); )([^(]+) \(", asked[2]), turn.arguments.get("target", "")
    if wanted not in (*known, "none"):
        return True
    changed = [(was.moves, now.moves) for was, now in _pairs(turn) if len(was.moves) == len(known)]
    expected = (tuple(known), tuple(asked[1] if move == wanted else move for move in known))
    return expected in changed and all(was == now or (was, now) == expected for was, now in changed)


# Chores.


@claim("summary", r"^(Bought|Sold) (.*) for \$(\d+)\. \$(\d+) left", "shop")
def purchase(turn, verb, listed, price, left):
    sign, entries = 1 if verb == "Bought" else -1, [entry.split(" ", 1) for entry in listed.split(", ")]
    return (turn.before.money - sign * int(price), int(left)) == (turn.after.money,) * 2 and all(
        _gained(turn, item) == sign * int(count) for count, item in entries
    )


@claim("summary", r"Tossed (\d+) (.*?); (\d+) left", "manage")
def tossed(turn, count, item, left):
    return (_gained(turn, item), turn.after.bag.get(item, 0)) == (-int(count), int(left))


@claim("summary", r"^([^:;]+): (\d+) left\.", "manage")
def items_left(turn, item, left):
    return turn.after.bag.get(item, 0) == int(left)


@claim("summary", r"^(.+) was not used\.", "manage")
def not_used(turn, item):
    return not _gained(turn, item)


@claim("summary", r"(Deposited|Withdrew) (\d+) (.*?)\.(?: [A-Z][a-z]|$)", "manage")
def items_stored(turn, verb, count, item):
    moved = turn.after.stored.get(item, 0) - turn.before.stored.get(item, 0)
    return moved == -_gained(turn, item) == int(count) * (1 if verb == "Deposited" else -1)


@claim("summary", r"^(\S+) is in box (\d+)\.", "manage")
def deposited(turn, name, number):
    left = [one for one in turn.before.party if one.identity in {boxed.identity for boxed in turn.after.boxed}]
    return name in [one.name for one in left] and turn.after.box_number == int(number)


@claim("summary", r"^(\S+) is in the party\.", "manage")
def withdrawn(turn, name):
    return name in [one.name for one in turn.after.party[len(turn.before.party) :]]


@claim("summary", r"Released (.*?) L(\d+)\.", "manage")
def released(turn, name, level):
    gone = [(one.name, one.level) for one in turn.before.boxed if one not in turn.after.boxed]
    return gone == [(name, int(level))]


@claim("summary", r"^Order: (.*)\.", "manage")
def order(turn, listed):
    return listed == ", ".join(one.name for one in turn.after.party)


@claim("summary", r"^(\S+) knows ([^\d]*?)\.(?: [A-Z][a-z]|$)", "manage")
def move_taught(turn, name, listed):
    return any((one.name, ", ".join(one.moves)) == (name, listed) for one in turn.after.party)


@claim("summary", r"Trained (.*?) from L(\d+) to L(\d+)", "manage")
def levels_trained(turn, name, first, last):
    return any((now.name, was.level, now.level) == (name, int(first), int(last)) for was, now in _pairs(turn))


@claim("summary", r"Found (.*?) in ", "manage")
def species_found(turn, name):
    return turn.after.foe and turn.after.foe.species == name and not turn.after.against_trainer


# What `state` tells.


@claim("view", r"^(\d) .*?(?:, (\d+) EXP to L\d+)?: (.*\))$", "state")
def experience_and_moves(turn, number, missing, moves):
    one = turn.after.party[int(number) - 1]
    told = missing and int(missing), tuple(re.findall(r"(?:^|\), )([^(]+) \(", moves))
    return told == (one.to_next_level, one.moves)


@claim("view", r"((?:^.+ \(\d+/\d+\): .*\n)+)PC: (.*)", "state")
def item_counts(turn, pockets, stored):
    listed = ", ".join(line.partition("): ")[2] for line in pockets.splitlines())
    return (_counts(listed), _counts(stored)) == (turn.after.bag, turn.after.stored)


def _counts(listed):
    told = {}
    for name, count in re.findall(r"(?:^|, )((?:[TH]M\d\d)|[^,×]+?(?= ×|,|$))[^,×]*(?:×(\d+))?", listed):
        told[name] = told.get(name, 0) + int(count or 1)
    return {name: count for name, count in told.items() if name != "nothing"}


@claim("view", r"^Box (\d+) \(in use\) \d+/\d+: (.*)", "state")
def box(turn, number, listed):
    boxed = [
        f"{one.name}{f' ({one.species})' if one.species != one.name else ''} L{one.level}".removesuffix(" L0")
        for one in turn.after.boxed
    ]
    return (int(number), listed) == (turn.after.box_number, ", ".join(boxed) or "empty")


@claim("view", r"^([TH]M\d\d) teaches .*\)\. (.*) can learn it", "state")
def learners(turn, machine, listed):
    return listed == (
        ", ".join(one.name for one in turn.after.party if machine in one.machines) or "Nobody in the party"
    )


@claim("view", r"Coins: (\d+)\.", "state")
def coins(turn, count):
    return turn.after.coins == int(count)


@claim("view", r"^(Owned|Seen only) \(\d+\): (.*)", "state")
def pokedex(turn, title, listed):
    species = turn.after.owned if title == "Owned" else turn.after.seen - turn.after.owned
    return set(re.findall(r"\d+ ([^,]+)", listed)) == species
