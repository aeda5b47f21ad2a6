"""The route's verbs. Each reacts to the replies until its step is done."""

import re
from collections.abc import Callable

from linkcable.players.gen1.journey import MAX_TRIES, Journey, arrived, got_there
from linkcable.players.gen1.table import Seen

_PACING = "l r " * 60
_DIRECTIONS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}
_BALLS_TO_BUY = 15


class Verbs:
    def __init__(self, journey: Journey) -> None:
        self._journey, self._table, self._fighter = journey, journey.table, journey.fighter
        self._act, self._until = journey.act, journey.until

    def walk(self, path: str) -> None:
        """`walk to Route 1`, fighting whatever comes."""
        self._until(arrived, "walk", path=path, on_battle="auto")

    def hurry(self, path: str) -> None:
        """Like `walk`, but running from wild Pokémon, and never turning back to heal."""
        self._journey.hurry(path)

    def meet(self, path: str) -> None:
        """`meet to north edge`: walk until a scene takes over."""
        self._until(
            lambda seen: "a dialogue" in seen or "trainer's battle" in seen, "walk", path=path, on_battle="auto"
        )

    def push(self, argument: str) -> None:
        """`push 5,15 down, right 4`: the boulder at a tile, along these legs."""
        boulder, _, legs = argument.partition(" ")
        x, y = map(int, boulder.split(","))
        pushes = [leg.split()[0] for leg in legs.split(", ") for _ in range(int(f"{leg} 1".split()[1]))]
        for _ in range(MAX_TRIES):
            self.hurry(f"to {x},{y}")
            path = "push " + " ".join(pushes)
            seen = self._act("walk", path=path, on_battle="run")
            if arrived(seen):
                return
            for _ in range(int(seen.find(r"Stopped after (\d+) of") or 0)):
                dx, dy = _DIRECTIONS[pushes.pop(0)]
                x, y = x + dx, y + dy
            if "battle" not in seen:
                break
        raise self._table.stuck(f"The boulder at {boulder} doesn't get there")

    def talk(self, argument: str) -> None:
        """`talk nurse`, `talk 7,3 > YES, NO`. A battle that comes of it is fought."""
        target, _, answer = argument.partition(" > ")
        self._until(got_there, "talk", target=target, answer=answer, on_battle="auto")

    def answer(self, answer: str) -> None:
        """`answer YES`; with no label, read on to the next choice."""
        self._act("talk", answer=answer)

    def heal(self, _: str) -> None:
        """At the nearest Pokémon Center."""
        self._journey.heal()

    def buy(self, argument: str) -> None:
        """`buy 5 POTION`: fill up to that many, as far as the money goes."""
        count, _, item = argument.partition(" ")
        missing = int(count) - self._table.bag().get(item, 0)
        if missing > 0:
            seen = self._table.call("shop", item=item, qty=missing, may_fail=True)
            if seen.is_error and "enough for 0" not in seen:
                self._table.call("shop", item=item, qty=int(seen.find(r"enough for (\d+)") or missing))

    def sell(self, items: str) -> None:
        """`sell NUGGET, TM34`: all of each that is in the bag."""
        for item, count in self._held(items):
            self._table.call("shop", action="sell", item=item, qty=count)

    def store(self, items: str) -> None:
        """`store S.S.TICKET, HM01`, in the PC."""
        held = ", ".join(item for item, _ in self._held(items))
        self._until(lambda seen: "Deposited" in seen, "manage", action="deposit", target=held)

    def _held(self, items: str) -> list[tuple[str, int]]:
        bag = self._table.bag()
        return [(item, bag[item]) for item in items.split(", ") if item in bag]

    def use(self, argument: str) -> None:
        """`use MOON STONE on 1`. Of several Pokémon, `A or B`, the one that is in the party."""
        item, _, members = argument.partition(" on ")
        names = [member.name for member in self._table.last.party]
        member = next((name for name in members.split(" or ") if name in names), members)
        self._act("manage", action="use", target=item, target2=member)

    teach = use

    def fly(self, town: str) -> None:
        self._act("manage", action="fly", target=town)

    def lead(self, member: str) -> None:
        self._act("manage", action="lead", target=member)

    def train(self, argument: str) -> None:
        """`train 12 at 5,49`: pace left and right there until the leader has that level."""
        level, _, spot = argument.partition(" at ")
        self._pace(spot, "auto", lambda: self._table.last.party[0].level >= int(level))

    def catch(self, argument: str) -> None:
        """`catch ODDISH or BELLSPROUT, PIDGEY at 5,49`: one of each group, as they come."""
        groups, _, spot = argument.partition(" at ")
        start = len(self._table.events)

        def missing() -> list[str]:
            caught = {event.removeprefix("capture: ") for event in self._table.events[start:]}
            open_groups = (group.split(" or ") for group in groups.split(", "))
            return [species for group in open_groups if not caught & set(group) for species in group]

        self._fighter.wants = lambda species: species in missing()
        try:
            self._pace(spot, "stop", lambda: not missing())
        finally:
            self._fighter.wants = lambda species: False

    def _pace(self, spot: str, on_battle: str, done: Callable[[], bool]) -> None:
        goal = f"to {self._table.last.map} {spot}"
        for _ in range(MAX_TRIES):
            if done():
                return
            if self._fighter.out_of_balls:
                self.hurry("to nearest Mart")
                self.buy(f"{_BALLS_TO_BUY} POKé BALL")
                self._fighter.out_of_balls = False
            self._journey.rest_if_needed()
            self._act("walk", path=f"{goal}; {_PACING}", on_battle=on_battle)
        raise self._table.stuck(f"Pacing at {spot} gets nowhere")

    def unlock(self, _: str) -> None:
        """Vermilion Gym: search the cans for the first switch, then try a neighbour for the second."""
        listed = self._table.call("state", section="map").find(r"trash can ([\d, ]+)")
        cans = [(int(x), int(y)) for x, y in re.findall(r"(\d+),(\d+)", listed)]
        for attempt in range(MAX_TRIES):
            first = next(can for can in cans if "1st" in self._look_in(can))
            neighbours = [can for can in cans if abs(can[0] - first[0]) + abs(can[1] - first[1]) == 2]
            if "2nd" in self._look_in(neighbours[attempt % len(neighbours)]):
                return
        raise self._table.stuck("The second switch never turns up")

    def _look_in(self, can: tuple[int, int]) -> Seen:
        return self._until(got_there, "talk", target=f"{can[0]},{can[1]}")

    def leave(self, _: str) -> None:
        """Walk out of the Safari Zone, or be called out when the steps are used up."""
        self._until(lambda seen: seen.map == "Safari Zone Gate", "walk", path="to Safari Zone Gate", on_battle="run")
        if "YES" in self._table.last.hint:
            self.answer("YES")

    def commit(self, _: str) -> None:
        """No Center is in reach from here on: drink potions, and after a black-out start again at this line."""
        self._journey.committed = True

    def relax(self, _: str) -> None:
        """The end of a `commit`."""
        self._journey.committed = False

    def expect(self, event: str) -> None:
        """`expect badge: Boulder Badge`"""
        if event not in self._table.events:
            raise self._table.stuck(f"There was no EVENT: {event}")
