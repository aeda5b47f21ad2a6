"""What a user can get wrong. Each message names the cause and the way out."""


class LinkcableError(Exception):
    """An error whose message is fit to show as it is, to a person or a model."""


class CartridgeError(LinkcableError):
    """A cartridge file is missing, damaged or of a kind that we can't run."""


class ConsoleError(LinkcableError):
    """An emulator is missing or unreachable, or refuses a state or a save."""


class SessionError(LinkcableError):
    """A session's folder, lock or stored files can't be used."""


class WrongCall(LinkcableError):
    """A tool call that can't be carried out as asked. Raised before any button is pressed."""


class MissingExtra(LinkcableError):
    """A feature needs packages that the base install leaves out."""

    def __init__(self, feature: str, extra: str) -> None:
        super().__init__(f'{feature} needs the extra "{extra}". In linkcable\'s folder, run: pip install ".[{extra}]"')
