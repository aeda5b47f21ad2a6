"""The verbs of an assisted route, for any game. Each makes calls until the replies show that its step is done."""

from collections.abc import Callable, Sequence
from itertools import groupby

from linkcable.players.pokemon.assisted.replies import TrackedClient
from linkcable.players.pokemon.assisted.traveller import MAX_TRIES, BlackedOut, Traveller, arrived, got_there
from linkcable.players.pokemon.settings import RouteSettings
from linkcable.players.pokemon.steps import RouteStep, Verbs

_DIRECTIONS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}
_BALLS_TO_BUY, _FIT = 15, 0.8
_MAX_BLACKOUTS = 25


class AssistedVerbs(Verbs):
    def __init__(self, client: TrackedClient, settings: RouteSettings) -> None:
        traveller = Traveller(client, settings)
        self._client, self._settings = client, settings
        self._traveller, self._fighter = traveller, traveller.fighter
        self._act, self._until = traveller.act, traveller.until

    def follow(self, steps: Sequence[RouteStep]) -> None:
        """After a black-out, walk back and take the step again. Past a `commit`, start again at that line."""
        client, traveller = self._client, self._traveller
        index, restart, place, must_walk_back = 0, 0, "", False
        limit = client.blackouts + _MAX_BLACKOUTS
        while index < len(steps):
            if client.blackouts > limit:
                raise client.stuck("Too many black-outs")
            try:
                if must_walk_back:
                    traveller.hurry(f"to {place}")
                    must_walk_back = False
                if not traveller.committed:
                    restart, place = index, client.last.place
                self.take(steps[index])
                index += 1
            except BlackedOut:
                index, must_walk_back, traveller.committed = restart, True, False

    def walk(self, path: str) -> None:
        """`walk to Route 1; to north edge`, fighting whatever comes."""
        self._traveller.walk(path, "all")

    def hurry(self, path: str) -> None:
        """Like `walk`, but running from wild Pokémon, and never turning back to heal."""
        self._traveller.hurry(path)

    def meet(self, path: str) -> None:
        """`meet to north edge`: walk until a scene takes over."""
        self._until(
            lambda reply: "a dialogue" in reply or "trainer's battle" in reply, "walk", path=path, on_battle="auto"
        )

    def push(self, argument: str) -> None:
        """`push 5,15 down, right 4`: the boulder at a tile, along these legs."""
        boulder, _, legs = argument.partition(" ")
        x, y = map(int, boulder.split(","))
        pushes = [leg.split()[0] for leg in legs.split(", ") for _ in range(int(f"{leg} 1".split()[1]))]
        for _ in range(MAX_TRIES):
            self.hurry(f"to {x},{y}")
            path = f"to {x},{y}; push " + " ".join(pushes)
            reply = self._act("walk", path=path, on_battle="run")
            if arrived(reply):
                return
            for _ in range(int(reply.find(r"Stopped after (\d+) of") or 0)):
                dx, dy = _DIRECTIONS[pushes.pop(0)]
                x, y = x + dx, y + dy
            if "battle" not in reply:
                break
        raise self._client.stuck(f"The boulder at {boulder} doesn't get there")

    def steps(self, path: str) -> None:
        """`steps up 3, left`: plain steps, which go on from where a battle has cut them short."""
        left = [leg.split()[0] for leg in path.split(", ") for _ in range(int(f"{leg} 1".split()[1]))]
        for _ in range(MAX_TRIES):
            legs = ", ".join(f"{direction} {len(list(run))}" for direction, run in groupby(left))
            reply = self._act("walk", path=legs, on_battle="all")
            if arrived(reply):
                return
            left = left[int(reply.find(r"Stopped after (\d+) of") or 0) :]
            if "battle" not in reply:
                break
        raise self._client.stuck(f"The steps {path} don't get there")

    def talk(self, argument: str) -> None:
        """`talk nurse`, `talk 7,3 > YES, NO`. A battle that comes of it is fought."""
        target, _, answer = argument.partition(" > ")
        self._until(got_there, "talk", target=target, answer=answer, on_battle="all")

    def answer(self, answer: str) -> None:
        """`answer YES`; with no label, read on to the next choice."""
        self._act("talk", answer=answer)

    def heal(self, _: str) -> None:
        """At the nearest Pokémon Center."""
        self._traveller.heal()

    def buy(self, argument: str) -> None:
        """`buy 5 POTION`: fill up to that many, as far as the money goes."""
        count, _, item = argument.partition(" ")
        missing = int(count) - self._client.bag().get(item, 0)
        if missing > 0:
            reply = self._client.call("shop", item=item, qty=missing, may_fail=True)
            if reply.is_error and "enough for 0" not in reply:
                self._client.call("shop", item=item, qty=int(reply.find(r"enough for (\d+)") or missing))

    def sell(self, items: str) -> None:
        """`sell NUGGET, TM34`: all of each that is in the bag."""
        if held := self._held(items):
            self._client.call("shop", action="sell", item=", ".join(f"all {item}" for item in held))

    def store(self, items: str) -> None:
        """`store S.S.TICKET, HM01`, in the PC."""
        held = ", ".join(self._held(items))
        self._until(lambda reply: "Deposited" in reply, "manage", action="deposit", target=held)

    def _held(self, items: str) -> list[str]:
        bag = self._client.bag()
        return [item for item in items.split(", ") if item in bag]

    def use(self, argument: str) -> None:
        """`use MOON STONE on 1`. Of several Pokémon, `A or B`, the one that is in the party."""
        item, _, members = argument.partition(" on ")
        names = [member.name for member in self._client.last.party]
        member = next((name for name in members.split(" or ") if name in names), members)
        self._act("manage", action="use", target=item, target2=member)

    teach = use

    def spend(self, argument: str) -> None:
        """`spend MAX ELIXIR on 1`: like `use`, but a second try after a black-out does without it."""
        if argument.partition(" on ")[0] in self._client.bag():
            self.use(argument)

    def repel(self, item: str) -> None:
        """`repel MAX REPEL`: use one, if there is one. The game refuses while the last is still at work."""
        if item in self._client.bag():
            self._client.call("manage", action="use", target=item, may_fail=True)

    def mend(self, members: str) -> None:
        """`mend PIDGEY, ODDISH`: revive them, and give the best potion to each that is hurt."""
        for name in members.split(", "):
            for item in ("REVIVE", self._settings.potions[0]):
                one = next(member for member in self._client.last.party if member.name == name)
                needs = not one.hp if item == "REVIVE" else one.hp and (one.status or one.hp < one.max_hp * _FIT)
                if needs and item in self._client.bag():
                    self._client.call("manage", action="use", target=item, target2=name)

    def fly(self, town: str) -> None:
        """`fly Celadon City`"""
        self._act("manage", action="fly", target=town)

    def lead(self, member: str) -> None:
        """`lead PIDGEY`: put it first in the party."""
        self._act("manage", action="lead", target=member)

    def train(self, argument: str) -> None:
        """`train 12`: until the leader has that level, where wild Pokémon are nearest. `at 5,49` goes there first."""
        level, _, spot = argument.partition(" at ")
        for attempt in range(MAX_TRIES):
            if self._client.last.party[0].level >= int(level):
                return
            if spot and not attempt:
                self.walk(f"to {spot}")
            self._act("manage", action="train", target="1", qty=int(level))
        raise self._client.stuck(f"Training to level {level} gets nowhere")

    def catch(self, argument: str) -> None:
        """`catch ODDISH or BELLSPROUT, PIDGEY at 5,49`: one of each group, as they come."""
        groups, _, spot = argument.partition(" at ")
        start = len(self._client.events)

        def missing() -> list[str]:
            caught = {event.removeprefix("capture: ") for event in self._client.events[start:]}
            open_groups = (group.split(" or ") for group in groups.split(", "))
            return [species for group in open_groups if not caught & set(group) for species in group]

        self._fighter.wants = lambda species: species in missing()
        try:
            self._seek(f"to {self._client.last.map} {spot}", missing)
        finally:
            self._fighter.wants = lambda species: False

    def snare(self, argument: str) -> None:
        """`snare 14,6 > MASTER BALL`: throw one ball at the wild Pokémon that stands on that tile."""
        target, _, ball = argument.partition(" > ")
        self.hurry(f"to {target}")
        self._client.call("talk")
        self._act("battle", action="item", target=ball)

    def _seek(self, ground: str, missing: Callable[[], list[str]]) -> None:
        for attempt in range(MAX_TRIES):
            if not missing():
                return
            if restocks := self._fighter.out_of_balls:
                self.hurry("to nearest Mart")
                self.buy(f"{_BALLS_TO_BUY} {self._settings.ball}")
                self._fighter.out_of_balls = False
            has_strayed = not ground.startswith(f"to {self._client.last.map} ")  # On the way to a Center, say.
            if restocks or has_strayed or not attempt:
                self.walk(ground)
            self._act("manage", action="seek", target=", ".join(missing()))
        raise self._client.stuck(f"No {missing()[0]} gets caught")

    def commit(self, _: str) -> None:
        """No Center is in reach from here on: drink potions, and after a black-out start again at this line."""
        self._traveller.committed = True

    def relax(self, _: str) -> None:
        """The end of a `commit`."""
        self._traveller.committed = False

    def expect(self, event: str) -> None:
        """`expect badge: Boulder Badge`: give up unless a reply has had this EVENT."""
        if event not in self._client.events:
            raise self._client.stuck(f"There was no EVENT: {event}")
