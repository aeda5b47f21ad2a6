"""What the game waits for, as text, and the call that answers it. Nothing here runs the game."""

from linkcable.games.pokemon.battle.arena import GameArena
from linkcable.games.pokemon.battle.tactics import is_routine
from linkcable.games.pokemon.game import PokemonGame
from linkcable.games.pokemon.model import Battle
from linkcable.games.pokemon.prompts import Asks, Prompt
from linkcable.games.pokemon.views import battle_line, foe_line, town_map
from linkcable.games.pokemon.wording import describe_move, sentences
from linkcable.observation import Outcome


def explain_prompt(game: PokemonGame) -> Outcome:
    """An outcome that has only a `view` and a `hint`, both empty while the player is free to walk."""
    prompt = game.dialogue.prompt
    view, hint = _menu(game, prompt) if prompt.menu else _screen(game, prompt)
    return Outcome(view=view, hint=hint)


def _screen(game: PokemonGame, prompt: Prompt) -> tuple[str, str]:
    if prompt.asks is Asks.STEP or prompt.hint:
        return prompt.view, prompt.hint
    if prompt.asks is Asks.NAME:
        return f"The game asks for a name of up to {prompt.limit} characters.", 'talk(answer="the name")'
    if prompt.asks is Asks.TOWN:
        return f"Fly to: {', '.join(map(game.region.name, game.region.towns()))}", 'talk(answer="a town")'
    if prompt.asks is Asks.TOWN_MAP:
        return town_map(game), 'talk(answer="CLOSE") leaves it.'
    if prompt.asks is Asks.QUANTITY:
        return f"A number from 1 to {prompt.limit}", 'talk(answer="1"), or talk(answer="CANCEL")'
    if prompt.asks is Asks.TIME:
        return sentences("The game asks for the time.", prompt.view), 'talk(answer="10:30") sets it.'
    if prompt.asks is Asks.TITLE or (prompt.asks is Asks.NOTHING_YET and not game.state.playing):
        return "", "talk() goes on to the first choice."
    text = "\n".join(game.dialogue.screen_lines())
    if prompt.asks is Asks.OTHER:
        return "\n".join(filter(None, (prompt.view, text))), 'press works this screen; talk(answer="CLOSE") leaves it.'
    return text, "talk() reads on." if prompt.asks is Asks.PAGE else "The game is busy; talk() lets it finish."


def _menu(game: PokemonGame, prompt: Prompt) -> tuple[str, str]:
    menu, battle = str(prompt.menu), game.state.battle
    if prompt.hint:
        return f"Menu: {menu}", prompt.hint
    if prompt.learning:
        member, new = prompt.learning
        known = "; ".join(map(describe_move, member.moves))
        return f"New: {describe_move(new)}. Known: {known}.", 'battle("forget", "a known move"), or "none".'
    if battle and prompt.asks is Asks.TURN:
        return battle_line(battle), _turn_hint(game, battle)
    if battle and prompt.asks is Asks.SEND_OUT:
        return f"{foe_line(battle)}\nSend out: {menu}", 'battle("switch", "a Pokémon"), or battle("auto", "finish").'
    if battle and prompt.asks is Asks.USE_NEXT:
        return (
            f"{foe_line(battle)}\n{menu}",
            'battle("switch", "a Pokémon"), battle("auto", "finish"), or battle("run").',
        )
    if battle and prompt.asks is Asks.WANT_SWITCH:
        return menu, f'battle("switch", "a Pokémon"), battle("auto"), or talk(answer="{prompt.decline}")'
    naming = f'talk(answer="{prompt.accept}, the name") with up to {prompt.limit} letters'
    if prompt.asks is Asks.NICKNAME:
        return menu, f'talk(answer="{prompt.decline}"), or {naming}'
    if prompt.asks is Asks.WHICH_NAME:
        return menu, f'talk(answer="a label"), or {naming}'
    if prompt.asks is Asks.BUY_OR_SELL:
        return menu, f'shop("item", qty), shop(action="list"), or talk(answer="{prompt.decline}")'
    if prompt.is_yes_or_no:
        return menu, f'talk(answer="{prompt.accept}") or talk(answer="{prompt.decline}")'
    way_out = '; "CLOSE" leaves the menus.' if prompt.closes and game.begun else ""
    return f"Menu: {menu}", f'talk(answer="a label"){way_out}'


def _turn_hint(game: PokemonGame, battle: Battle) -> str:
    if battle.throwables:
        ball, *others = (f'"{label}"' for label in battle.throwables)
        return f'battle("item", {ball}), {" or ".join(sorted(others))}; or battle("run").'
    standing = GameArena(game).standing()
    routine = standing is not None and is_routine(standing) and not battle.foes[0].unidentified
    first = "auto, fight" if routine else "fight (a move, one turn)"
    if not routine and not battle.foes[0].unidentified:
        first += ', ("auto", "finish")'
    if len(battle.foes) > 1:
        first = first.replace("fight (a move, one turn)", "fight").replace("fight", "fight (a move, target2 a foe)")
    return f"battle: {first}, switch, item{' (also balls), run' if battle.is_wild else ''}"
