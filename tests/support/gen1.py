"""Real Red, Blue and Yellow for tests: starting points, and a reading of memory apart from the profile's."""

from linkcable.games.pokemon.gen1.cartridge.text import CHARACTERS
from linkcable.games.pokemon.gen1.maps.names import MAP_NUMBERS
from linkcable.players.pokemon import PokemonPlayer, load_route
from tests.support.gen1_tables import tables_of
from tests.support.hands import BaseHands
from tests.support.playing import refusal
from tests.support.roms import chapter_end

CHAPTERS = load_route("red").chapters

# Red's addresses. Yellow's are one lower from CF1B up.
PARTY_COUNT, PARTY, NICKNAMES, PLAYER_NAME = 0xD163, 0xD16B, 0xD2B5, 0xD158
MAP, Y, X, FACING, VEHICLE, DARKNESS = 0xD35E, 0xD361, 0xD362, 0xC109, 0xD700, 0xD35D
BAG, STORED_ITEMS, MONEY, BADGES, OPTIONS, TRAINER_ID = 0xD31D, 0xD53A, 0xD347, 0xD356, 0xD355, 0xD359
IN_BATTLE, OPPONENT, OPPONENT_LEVEL, ACTIVE_MEMBER, DISABLED = 0xD057, 0xD059, 0xD127, 0xCC2F, 0xD06D
ENEMY, ACTIVE, BOX, BOX_NUMBER, SAFARI_BALLS, SPRITES = 0xCFE5, 0xD014, 0xDA80, 0xD5A0, 0xDA47, 0xC200
SCREEN, TEXT_IS_OPEN, PLAYING, OWNED, SEEN, COINS = 0xC3A0, 0xCFC4, 0xD732, 0xD2F7, 0xD30A, 0xD5A4
TRAINER_NAMES, WILD_RATE, REPEL_STEPS, SAFARI_STEPS, EVENTS = 0xD273, 0xD887, 0xD0DB, 0xD70D, 0xD747
# Offsets in a party member, and in a Pokémon in battle.
HP, STATUS, MOVES, EXPERIENCE, PP, LEVEL, MAX_HP = 1, 4, 8, 14, 29, 33, 34
FIGHTER_SPEED, FIGHTER_PP = 21, 25

MASTER_BALL, POKE_BALL, POTION, RARE_CANDY, ETHER, NUGGET, FRESH_WATER = 0x01, 0x04, 0x14, 0x28, 0x50, 0x31, 0x3C
RATTATA, PIDGEY, GEODUDE, CHANSEY, GASTLY = 0xA5, 0x24, 0xA9, 0x28, 0x19
DITTO, TRANSFORM, SWIFT, DRAGON_RAGE, SOFTBOILED, POISONED = 0x4C, 0x90, 0x81, 0x52, 0x87, 0x08
TACKLE, WRAP, DISABLE, SPLASH, DIG, BUBBLE, THUNDERBOLT, EXPLOSION = 0x21, 0x23, 0x32, 0x96, 0x5B, 0x91, 0x55, 0x99

TEAM = ("WARTORTLE 32 BUBBLEBEAM, BITE, BUBBLE, WATER GUN", "ODDISH 13 ABSORB", "PIDGEY 14 GUST", "DROWZEE 13 POUND")
CHAMPION = "MEWTWO 100 SWIFT, PSYCHIC"
_CODES = {character: code for code, character in CHARACTERS.items()}


def after(chapter, game="red"):
    """The end of a chapter of the scripted player's route."""
    return chapter_end(game, chapter)


def letters(data):
    return "".join(chr(65 + b - 0x80) if b < 0x9A else chr(97 + b - 0xA0) for b in data.partition(b"\x50")[0])


class Hands(BaseHands):
    """A session, with short ways to call it, to read its memory, and to set a scene."""

    def __init__(self, session, game):
        super().__init__(session)
        self._yellow, self.tables = game == "yellow", tables_of(game)

    def refused(self, tool, **arguments):
        """A wrong call, which must leave memory as it is."""
        self.session.call("state")  # Ends the action that a test's own writes began.
        before = self.session.console.read(0xC000, 0x2000)
        text = refusal(self.session, tool, **arguments)
        assert self.session.console.read(0xC000, 0x2000) == before
        return text

    def script(self, lines):
        """Steps of the scripted player, which fights whatever comes on the way."""
        PokemonPlayer(self.session).follow(lines.replace("; ", "\n"))

    def read(self, address, length=1):
        return self.session.console.read(address - (self._yellow and address > 0xCF1B), length)

    def number(self, address, length=1):
        return int.from_bytes(self.read(address, length))

    def write(self, address, *values):
        self.session.console.write(address - (self._yellow and address > 0xCF1B), bytes(values))

    def member(self, index, offset, length=1):
        return self.number(PARTY + 44 * index + offset, length)

    def set_member(self, index, offset, *values):
        self.write(PARTY + 44 * index + offset, *values)

    def moves(self, index=0):
        return [move for move in self.read(PARTY + 44 * index + MOVES, 4) if move]

    def nickname(self, index):
        return letters(self.read(NICKNAMES + 11 * index, 11))

    @property
    def species(self):
        return list(self.read(PARTY_COUNT + 1, self.number(PARTY_COUNT)))

    @property
    def xy(self):
        return self.number(X), self.number(Y)

    @property
    def place(self):
        return self.number(MAP), *self.xy

    @property
    def money(self):
        return int(self.read(MONEY, 3).hex())

    def items(self, address=BAG):
        data = self.read(address + 1, 2 * self.number(address))
        return dict(zip(data[::2], data[1::2], strict=True))

    def sprite(self, number):
        y, x = self.read(SPRITES + 16 * number + 4, 2)
        return x - 4, y - 4

    def set_party(self, *members):
        """Each as `ODDISH 13 ABSORB, CUT`. What the scripted player has by a chapter's end is a matter of luck."""
        kinds = []
        for index, member in enumerate(members):
            species, level, moves = member.split(" ", 2)
            record = self.tables.record(species, int(level), moves.split(", "), self.read(TRAINER_ID, 2), index)
            self.write(PARTY + 44 * index, *record)
            self.write(NICKNAMES + 11 * index, *bytes(map(_CODES.get, species)).ljust(11, b"\x50"))
            self.write(TRAINER_NAMES + 11 * index, *self.read(PLAYER_NAME, 11))
            kinds.append(record[0])
        self.write(PARTY_COUNT, len(kinds), *kinds, 0xFF)

    def set_money(self, amount):
        self.write(MONEY, *bytes.fromhex(f"{amount:06}"))

    def warp(self, place, door=0):
        """Arrive on any map, by one of its doors, as a script would send the player."""
        self.session.console.write(0xFF8B, bytes([MAP_NUMBERS[place]]))
        self.write(0xD42F, door)
        self.write(0xD72D, self.number(0xD72D) | 0x08)
        reply = self("press", buttons="W4")
        assert self.number(MAP) == MAP_NUMBERS[place]
        return reply

    def enter_safari_zone(self):
        self.set_money(500)
        self.warp("Safari Zone Gate")
        self.walk("to 3,0")
        self.talk(answer="YES")

    def give(self, item, count=1):
        """An item by its number or its name."""
        bag = {**self.items(), self.tables.item_numbers.get(item, item): count}
        self.write(BAG, len(bag), *(value for entry in bag.items() for value in entry), 0xFF)

    def meet(self, species, level, moves=None):
        """Start a wild battle. With `moves`, the enemy knows those alone."""
        self.write(OPPONENT_LEVEL, level)
        self.write(OPPONENT, species)
        self("wait", frames=4)
        text = self.talk()
        if moves:
            self.write(ENEMY + MOVES, *moves, *[0] * (4 - len(moves)))
        return text
