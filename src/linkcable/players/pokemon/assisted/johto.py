"""The verbs that Gold, Silver and Crystal need."""

from linkcable.players.pokemon.assisted.verbs import AssistedVerbs


class JohtoVerbs(AssistedVerbs):
    def asked(self, argument: str) -> None:
        """`asked to Route 31 > NO`: walk until somebody, or the phone, asks a question, and give these answers."""
        path, _, answers = argument.partition(" > ")
        self._until(lambda reply: "came to a question" in reply, "walk", rests=False, path=path, on_battle="auto")
        self.answer(answers)

    def manage(self, argument: str) -> None:
        """`manage wait Monday 10:00`: any action of that tool, and its target."""
        action, _, target = argument.partition(" ")
        self._act("manage", action=action, target=target)

    def give(self, argument: str) -> None:
        """`give MYSTIC WATER to 1`"""
        item, _, member = argument.partition(" to ")
        self._act("manage", action="give", target=item, target2=member)
