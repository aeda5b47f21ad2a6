"""A seeded player that tries everything once. It knows only what replies have said."""

import random
import re
from collections import Counter, defaultdict, deque

NONSENSE = ["", " ", "0", "-1", "99999999999", "to", "push", "to ,", "7,", "♂", "'\"", "A" * 300, "\0", "٣", "none"]
WAYS = ["up", "down", "left", "right"]
SECTIONS = [
    "summary",
    "map",
    "nearby",
    "party",
    "battle",
    "items",
    "places",
    "box",
    "tms",
    "pokedex",
    "townmap",
    "full",
]
CHORES = "lead swap use save heal teach field fly toss deposit withdraw box release"
_WRONG_CALLS, _WRONG_WORDS = 0.12, 0.15
_MAX_MENU_DEPTH = 5


def call(tool, **arguments):
    return tool, arguments


class CuriousPlayer:
    def __init__(self, seed, holds_items=False):
        self._holds_items = holds_items
        self.random = random.Random(seed)
        self.plans = deque()
        """Calls to make as soon as the player is free."""
        self._reply, self._place, self._depth = None, "", 0
        self._party, self._bag, self._boxed, self._stock = [], [], [], []
        self._people, self._exits, self._wild = defaultdict(dict), defaultdict(dict), defaultdict(dict)
        self._tried, self._heard, self._wanted = Counter(), deque(maxlen=4), False

    def hear(self, reply):
        self._reply, text = reply, reply.text
        self._heard += reply.transcript
        self._depth = self._depth + 1 if reply.hint else 0
        if found := re.match(r"(.*?) \d+,\d+.*? \| (.*?) \| ", reply.status):
            self._place = found[1]
            self._party = self._party if "unchanged" in found[2] else re.findall(r"(?:^|, )(.+?) L\d", found[2])
        if pockets := re.findall(r"^(?:Bag|.+ \(\d+/\d+\)): (.*)", text, re.MULTILINE):
            entries = ", ".join(listed for listed in pockets if listed != "nothing").split(", ")
            self._bag = [re.sub(r" ×\d+|(?<=[TH]M\d\d) .*", "", entry) for entry in entries]
        if found := re.search(r"^Box .*\(in use\).*?: (.*)", text, re.MULTILINE):
            self._boxed = re.findall(r"(?:^|, )(\S+) ", found[1])
        if found := re.search(r"^For sale: (.*)", text, re.MULTILINE):
            self._stock = re.findall(r"(?:^|, )(.+?) \$", found[1])
        for listed in re.findall(r"^(?:Here|In view): (.*)", text, re.MULTILINE):
            for entry in listed.split("; "):
                name = re.sub(r" \d+,\d+.*", "", entry)
                self._people[self._place][name] = re.findall(r"\d+,\d+", entry)
        for listed in re.findall(r"^Exits(?: in view)?: (.*)", text, re.MULTILINE):
            for entry in (entry for entry in listed.split("; ") if "out of reach" not in entry):
                if way := re.search(r"\w+ edge|\d+,\d+|.*(?= by elevator)", entry):
                    self._exits[self._place][way[0]] = None
        self._wild[self._place] |= dict.fromkeys(re.findall(r"(?:ran from|fought) (\S+) L", text))

    def want_next_foe(self):
        self._wanted = True

    def next_call(self):
        if self.random.random() < _WRONG_CALLS and not self._wanted:
            return self._stray()
        if self._reply.hint:
            return self._answer(self._reply.hint, self._reply.view)
        self._wanted = False
        return self.plans.popleft() if self.plans else self._roam()

    def _pick(self, options, otherwise="1"):
        return self.random.choice(list(options) or [otherwise])

    def _least_tried(self, kind, options):
        options = self.random.sample(list(options), len(options))
        chosen = min(options, key=lambda option: self._tried[kind, option], default=None)
        self._tried[kind, chosen] += 1
        return chosen

    def _member(self):
        return self._pick([*self._party, *map(str, range(1, len(self._party) + 1))])

    def _on_battle(self):
        return self._pick(["all", "finish", "auto", "run", "run", "stop"])

    # Answers.

    def _answer(self, hint, view):
        chance = self.random.random()
        if hint.startswith('battle("forget"'):
            known = re.findall(r"(?:Known: |\); )([^(]+) \(", view)
            return call("battle", action="forget", target=self._pick([*known, "none"]))
        if hint.startswith('battle("switch"'):
            return self._pick([call("battle", action="switch", target=self._member()), self._finish()])
        if hint.startswith("battle"):
            return self._turn(hint)
        if "the name" in hint and "label" not in hint:
            name = self._pick(["Pip", "Zo", "Moss", "Ada", "Fig", "Oz", "Rue", "Bo", "POTION"])
            return call(
                "talk", answer=name if hint.startswith('talk(answer="the') else self._pick(["NO", f"YES, {name}"])
            )
        if found := re.match(r'press\("(.*)"\)', hint):
            return call("press", buttons=found[1])
        if "10:30" in hint:
            return call("talk", answer=self._pick(["10:30", "11 pm"]))
        if "talk()" in hint:
            return call("talk") if chance < 0.8 else call("press", buttons="A")
        if found := re.match(r'talk\(answer="(\w+)"\) or talk\(answer="(\w+)"\)', hint):
            is_keen = chance < 0.7 or "trade" in " ".join(self._heard)
            return call("talk", answer=found[1] if is_keen and self._depth < 2 * _MAX_MENU_DEPTH else found[2])
        if hint.startswith("shop("):
            return self._shop() if chance < 0.5 else call("talk", answer=self._pick(["1", "2", "3"]))
        return call("talk", answer=self._label(hint, view))

    def _label(self, hint, view):
        menu = next((line for line in view.splitlines() if "▶" in line), "").removeprefix("Menu: ")
        entries = [entry.strip("▶") for entry in menu.split(" | ") if entry]
        said = " ".join(self._heard)
        if asked := [at for at, entry in enumerate(entries, 1) if "trade" in said and entry.split()[0] in said]:
            return str(asked[0])
        if "a town" in hint:
            return self._pick(view.partition("Fly to: ")[2].split(", "))
        if "CLOSE" in hint and (not entries or self._depth > _MAX_MENU_DEPTH):
            return "CLOSE"
        labels = [re.sub(r" (×|\$|L\d|\().*", "", entry) for entry in entries]
        return self._least_tried("label", labels) or self._pick(["1", "2", "CANCEL"])

    def _finish(self):
        return call("battle", action="auto", target="finish")

    def _turn(self, hint):
        if hint.startswith('battle("item"'):
            thrown = [call("battle", action="item", target=name) for name in re.findall(r'"([A-Z]+)"', hint)]
            return self._pick([*thrown, thrown[0], call("battle", action="run")])
        balls = [item for item in self._bag if item.endswith("BALL")]
        if "also balls" in hint and balls and self._depth < 8 and (self._wanted or self.random.random() < 0.3):
            return call("battle", action="item", target=balls[0] if self._wanted else self._pick(balls))
        return self._pick(
            [
                *[call("battle", action="auto"), self._finish()] * 3,
                call("battle", action="fight", target=self._pick("1234"), **self._aim(hint)),
                call("battle", action="switch", target=self._member()),
                call("battle", action="item", target=self._least_tried("in battle", self._bag) or "", target2="1, 1"),
                call("battle", action="run"),
                call("state", section="battle"),
            ]
        )

    def _aim(self, hint):
        return {"target2": self._pick(["1", "2", "partner", ""])} if "a foe" in hint else {}

    # With nothing to answer.

    def _roam(self):
        urges = {
            self._talk: 26,
            self._leave: 14,
            self._use: 16,
            self._feed: 6,
            self._look: 10,
            self._steps: 6,
            self._arrange: 8,
            self._hunt: 3,
            self._open_menu: 4,
            self._shop: 25 if re.search("Mart|Store|Corner", self._place) else 0,
        }
        return self.random.choices(list(urges), list(urges.values()))[0]()

    def _talk(self):
        people = self._people[self._place]
        spots = [spot for spots in people.values() for spot in spots if not self._tried[self._place, spot]]
        if not spots:
            return self._leave()
        chance = self.random.random()
        chosen = self.random.sample(spots, min(len(spots), 3 if chance < 0.25 else 1))
        self._tried.update((self._place, spot) for spot in chosen)
        name = self._pick(people)
        target = f"every {name}" if chance > 0.93 else f"nearest {name}" if chance > 0.8 else "; ".join(chosen)
        return call("talk", target=target, on_battle=self._on_battle())

    def _leave(self):
        way = self._least_tried(f"exit of {self._place}", self._exits[self._place])
        if not way:
            return call("state", section="map")
        plain = ["outside", "north edge", "water", "grass", "nearest Mart", f"{self._pick(self._exits)} 3,4"]
        goal = way if self.random.random() < 0.8 else self._pick(plain)
        return call("walk", path=f"to {goal}", on_battle=self._on_battle())

    def _use(self):
        item, member = self._least_tried("item", self._bag) or "", self._member()
        action = "teach" if re.match(r"[TH]M\d", item) else "use"
        target = self._pick([member, f"{member}, {self._pick('1234')}"])
        return call("manage", action=action, target=item, target2=target, qty=self._pick([0, 0, 0, 2]))

    def _feed(self):
        candy = self._pick(item for item in self._bag if "CANDY" in item)
        member = self._pick([str(len(self._party)), self._member()])
        return call("manage", action="use", target=candy, target2=member, qty=self._pick([1, 1, 3]))

    def _look(self):
        return call("state", section=self._least_tried("section", SECTIONS))

    def _steps(self):
        legs = [f"{self._pick(WAYS)} {self.random.randint(1, 4)}" for _ in range(self.random.randint(1, 3))]
        return call("walk", path=self._pick([", ", "; "]).join(legs), on_battle=self._on_battle())

    def _arrange(self):
        items, boxed = self.random.sample(self._bag, min(2, len(self._bag))), self._pick(self._boxed)
        chores = [
            ("lead", self._member(), ""),
            ("swap", self._member(), self._member()),
            ("heal", "", ""),
            ("save", "", ""),
            ("toss", ", ".join(f"1 {item}" for item in items), ""),
            ("field", self._pick(["CUT", "SURF", "DIG", "FLASH", "STRENGTH", "TELEPORT"]), ""),
            ("fly", self._pick(self._exits), ""),
            ("deposit", self._pick(self._bag), ""),
            ("deposit", self._member(), ""),
            ("deposit", str(len(self._party)), ""),
            ("withdraw", boxed, ""),
            ("release", self._pick([boxed, "1"]), ""),
            ("box", self._pick("112"), ""),
            *[("give", self._pick(self._bag), self._member()), ("take", self._member(), "")] * self._holds_items,
        ]
        action, target, target2 = chores[self._least_tried("chore", range(len(chores)))]
        return call("manage", action=action, target=target, target2=target2)

    def _hunt(self):
        seen = list(self._wild[self._place])
        if self.random.random() < (0.6 if seen else 0.3):
            return call("manage", action="seek", target=", ".join(seen or ["PIDGEY", "RATTATA", "ZUBAT", "SPEAROW"]))
        return call("manage", action="train", target=self._member())

    def _open_menu(self):
        return call("press", buttons=self._pick(["START", "START", "START", "A", "SELECT"]))

    def _shop(self):
        wanted = ", ".join(f"{self.random.randint(1, 3)} {self._pick(self._stock)}" for _ in range(2))
        return self._pick(
            [
                call("shop", action="list"),
                call("shop", item=wanted),
                call("shop", item=self._pick(self._stock), qty=2),
                call("shop", action="sell", item=f"{self._pick(self._bag)}, {self._pick(self._bag)}"),
            ]
        )

    # Calls that take no notice of what the game waits for, with nonsense among their arguments.

    def _any(self, *options):
        return self._pick(NONSENSE if self.random.random() < _WRONG_WORDS else options)

    def _stray(self):
        number = self.random.randint
        item, member = self._any(*self._bag), self._any(self._member(), "7")
        spot = self._any(f"{number(0, 20)},{number(0, 20)}")
        path = self._any(f"to {spot}", f"to Lighthouse {spot}", f"push {self._pick(WAYS)}", f"{self._pick(WAYS)} 2")
        buttons = " ".join(self._any("A", "A", "B", "START", "SELECT", "W9", "A:9", *WAYS) for _ in range(3))
        action = self._any("auto", "fight", "run", "switch", "item", "forget")
        return self._pick(
            [
                call("walk", path=path, on_battle=self._any("stop", "all")),
                call("talk", target=spot),
                call("talk", answer=self._any("1", "YES", "NO", "CANCEL", "CLOSE", "Abc")),
                call("press", buttons=buttons),
                call("press", buttons=buttons),
                call("battle", action=action, target=self._any(item, member)),
                call("manage", action=self._any(*CHORES.split()), target=self._any(item, member), target2=member),
                call("shop", item=item, qty=number(0, 3), action=self._any("buy", "sell", "list")),
                call("state", section=self._any(*SECTIONS)),
                call("wait", frames=number(0, 90)),
                call("screen", mode="text"),
                call(self._pick(["save_state", "save_state", "load_state"]), slot="quick"),
            ]
        )
