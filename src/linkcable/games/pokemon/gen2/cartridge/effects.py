"""What a move does besides its damage, by the number that the cartridge gives its effect."""

from enum import IntEnum


class Effect(IntEnum):
    """Those that the rules tell apart."""

    EXPLODE = 0x07
    DREAM_EATER = 0x08
    NEVER_MISSES = 0x11
    BIDE = 0x1A
    THRASH = 0x1B
    MANY_HITS = 0x1D
    ONE_HIT_KNOCK_OUT = 0x26
    RAZOR_WIND = 0x27
    HALVE = 0x28
    FIXED_DAMAGE = 0x29
    TWO_HITS = 0x2C
    RECOIL = 0x30
    SKY_ATTACK = 0x4B
    TWINEEDLE = 0x4D
    RECHARGE = 0x50
    LEVEL_DAMAGE = 0x57
    PSYWAVE = 0x58
    COUNTER = 0x59
    SNORE = 0x5C
    REVERSAL = 0x63
    FALSE_SWIPE = 0x65
    TRIPLE_KICK = 0x68
    ROLLOUT = 0x75
    RETURN = 0x79
    PRESENT = 0x7A
    FRUSTRATION = 0x7B
    MAGNITUDE = 0x7E
    HIDDEN_POWER = 0x87
    MIRROR_COAT = 0x90
    SKULL_BASH = 0x91
    FUTURE_SIGHT = 0x94
    SOLARBEAM = 0x97
    FLY = 0x9B


_REST = 0x9C
_STATS = ("ATK", "DEF", "SPD", "SP.ATK", "SP.DEF", "accuracy", "evasion")
_STAT_CHANGES = {
    0x0A: "raises {}",
    0x12: "lowers {}",
    0x32: "raises {} sharply",
    0x3A: "lowers {} sharply",
    0x44: "may lower {}",
}
_RUNS = {
    0x01: "puts to sleep|may poison|drains HP|may burn|may freeze|may paralyze|the user faints|drains a sleeping foe|"
    "copies the foe's last move",
    0x11: "never misses",
    0x19: "resets all stat changes|waits 2-3 turns, then returns damage doubled|2-3 turns, then confuses the user|"
    "drives the foe away|hits 2-5 times|takes a move's type|may cause a flinch|heals half|poisons badly|"
    "scatters money|halves special damage|may burn, freeze or paralyze||knocks out a foe of no higher level|"
    "takes two turns|halves the foe's HP||traps for 2-5 turns||hits twice|a miss hurts the user|"
    "guards against lowered stats|raises the chance of critical hits|recoil|confuses",
    0x39: "becomes the foe",
    0x41: "halves physical damage|poisons|paralyzes",
    0x4B: "takes two turns|may confuse|hits twice, may poison||a decoy for a quarter of the HP|then rests a turn|"
    "grows stronger when hit|copies a move of the foe|a random move|drains HP each turn|does nothing|"
    "disables a move of the foe|damage by the user's level|random damage by the user's level|"
    "returns a physical hit doubled|the foe repeats its move|evens out both sides' HP|only while asleep|"
    "takes a type that resists the last hit|the next move can't miss|learns the foe's last move||"
    "a random known move while asleep|a foe that fells the user faints too|stronger at low HP|lowers the foe's PP|"
    "leaves 1 HP|cures the party|strikes first|hits up to 3 times|steals a held item|the foe can't leave|"
    "hurts a sleeping foe each turn|may burn|raises ATK and DEF, lowers SPD; a GHOST curses the foe||"
    "blocks a move|hurts foes that come in|any move can hit the foe|both faint in 3 turns|starts a sandstorm|"
    "survives a hit|5 turns, doubling|confuses, and raises the foe's ATK|doubles with each hit in a row|"
    "infatuates|stronger with friendship|random damage, or heals the foe|stronger without friendship|"
    "guards against ailments|may burn|random power|switches out, keeping stat changes|hits a foe that leaves|"
    "frees the user|||heals by the time and weather|heals by the time and weather|heals by the time and weather|"
    "type and power vary by user|starts rain|brings strong sun|may raise DEF|may raise ATK|may raise all stats||"
    "half the HP for top ATK|copies the foe's stat changes|returns a special hit doubled|takes two turns|"
    "may cause a flinch||hits two turns later||may cause a flinch|takes two turns|may paralyze|ends a wild battle|"
    "the whole party hits|takes two turns, out of reach|raises DEF",
}
_EFFECTS = {
    **{first + at: text.format(stat) for first, text in _STAT_CHANGES.items() for at, stat in enumerate(_STATS)},
    **{first + at: text for first, run in _RUNS.items() for at, text in enumerate(run.split("|"))},
}


def describe_effect(move: int, effect: int, power: int, is_certain: bool, high_critical: bool) -> str:
    about = "heals fully, sleeps two turns" if move == _REST else _EFFECTS.get(effect, "")
    about = f"always {power} damage" if effect == Effect.FIXED_DAMAGE else about
    about = about.replace("may ", "will ") if is_certain else about
    return ", ".join(filter(None, (about, "often critical" if high_critical else "")))
