"""`linkcable guide`."""

import sys
from typing import Annotated

from typer import Option

from linkcable.session.options import Mode


def guide(mode: Annotated[Mode, Option(help="Whose guide.")] = "assisted") -> None:
    """Print the guide that a model gets, to extend it for `serve --guide`."""
    from linkcable.server.guide import load_guide

    sys.stdout.buffer.write(f"{load_guide(mode).text}\n".encode())
