"""Short ways to call the tools of a Pokémon game. Each generation adds its own ways to read memory and set a scene."""

from tests.support.playing import ok


class BaseHands:
    """Each tool returns its reply's text. A refused call fails the test."""

    on_battle = "run"
    """What a walk does about a battle, unless it is told."""

    def __init__(self, session):
        self.session = session

    def __call__(self, tool, **arguments):
        return ok(self.session, tool, **arguments).text

    def walk(self, path, on_battle=None):
        return self("walk", path=path, on_battle=on_battle or self.on_battle)

    def talk(self, target="", answer="", **more):
        return self("talk", target=target, answer=answer, **more)

    def answer(self, answer):
        return self.talk(answer=answer)

    def battle(self, action, target="", target2=""):
        return self("battle", action=action, target=target, target2=target2)

    def manage(self, action, target="", target2="", qty=0):
        return self("manage", action=action, target=target, target2=target2, qty=qty)

    def shop(self, item="", qty=1, action="buy"):
        return self("shop", item=item, qty=qty, action=action)

    def state(self, section):
        return self("state", section=section)

    def press(self, buttons):
        return self("press", buttons=buttons)
