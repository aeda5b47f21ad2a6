"""The way from power-on to the Stone Badge, as a boy with MUDKIP."""

from linkcable.players.emerald.steps import Enter, Press, Read, Step, Talk, Train, Walk

_HEAL = (Walk("up 4"), Talk("up", until="see you again", answers=("YES",)), Enter("down 5"))
"""From a Pokémon Center's mat, out to the tile below its door."""

ROUTE: dict[str, tuple[Step, ...]] = {
    "intro": (
        Press("START", until="NEW GAME"),
        Press("DOWN A"),
        Press("LEFT LEFT DOWN RIGHT B"),  # Text speed FAST, battle scenes OFF.
        Press("UP A"),
        Read(until="YOUR NAME", answers=("BOY",)),
        Press("START A"),
        Read(until="Facing", answers=("YES",)),
    ),
    "truck": (
        Enter("right 3"),
        Read(until="set it"),
    ),
    "clock": (
        Enter("up 5"),
        Walk("left 2"),
        Talk("up", until="CONFIRM"),
        Press("A"),
        Read(until="your desk", answers=("YES",)),
    ),
    "neighbours": (
        Enter("right 2, up 1"),
        Read(until="introduce yourself"),
        Enter("right 4, down 4"),
        Enter("right 9, up 1"),
        Read(until="upstairs"),
        Enter("up 6"),
        Walk("down 3, right 4"),
        Talk("up", until="later"),
        Enter("left 4, up 4"),
        Enter("down 6"),
    ),
    "starter": (
        Walk("left 3, up 8"),
        Read(),
        Walk("up 2"),
        Read(until="BAG"),
        Walk("left 4"),
        Talk("up", until="rescue"),
        Press("RIGHT A"),
        Read(until="be a TRAINER", answers=("YES", "NO", "YES")),
        Enter("down 8"),
    ),
    "oldale": (
        Walk("right 4, up 20, left 4, up 7, right 8, up 5, left 5, up 6"),
        Enter("left 4, up 3"),
        *_HEAL,
        Train(
            level=10,
            there=(Walk("right 4, up 25, right 1"),),
            pace="right 2, left 2",
            back=(Walk("left 1, down 8"), Enter("down 17, left 4, up 1"), *_HEAL),
        ),
    ),
    "rival": (
        Walk("right 4, up 26, right 4, up 2, left 5, up 5, left 4, up 2, right 5"),
        Talk("up", until="head back"),
        Walk("down 37"),
        Read(until="hurry home"),
        Walk("down 21"),
        Enter("down 17, left 3, up 1"),
        Read(until="them with"),
        Enter("down 8"),
        Walk("right 3, up 8"),
        Read(until="come home"),
    ),
    "petalburg": (
        Walk("up 10, right 1, up 2, left 4, up 7, right 8, up 5, left 5, up 6"),
        Enter("left 4, up 3"),
        *_HEAL,
        Walk("left 2, up 7, left 15, down 7"),
        Walk("left 8, down 1, left 7, up 1, left 5, up 7, left 1, up 5, left 5, down 1, left 14, down 1"),
        Enter("left 9, up 1"),
        *_HEAL,
        Enter("left 2, up 2, left 3, up 7"),
        Walk("up 3"),
        Talk("up", until="stronger"),
        Enter("down 4"),
        Walk("down 3, left 11"),
        Read(until="your time"),
    ),
    "woods": (
        Walk("left 5"),
        Enter("up 1, left 12, up 8, left 6, up 10, left 11, up 5"),
        Walk("up 3, left 7, up 10, right 4, down 1, right 13, up 3"),
        Read(until="wasting time"),
        Enter("up 7, left 19, up 5, right 7, up 7"),
        Walk("up 7, right 20, up 6, left 6, up 9, left 5, up 8"),
        Enter("up 6, right 1, up 11, left 4, up 4"),
        *_HEAL,
    ),
    "training": (
        Train(
            level=16,
            there=(Walk("right 5, up 29, right 21, down 4, right 3"),),
            pace="right 2, left 2",
            back=(Walk("left 3, up 4, left 3"), Enter("left 18, down 29, left 5, up 1"), *_HEAL),
        ),
    ),
    "badge": (
        Enter("right 7, up 18, right 4, up 2"),
        Walk("left 4, up 9, right 1, up 5, right 3, up 2"),
        Talk("up", until="STONE BADGE"),
    ),
}
"""The chapters, in order."""
