"""`linkcable compare`."""

import json

from linkcable.cli.flags import DataDir


def compare(
    data_dir: DataDir = None, session: str = "", json_: bool = __import__("typer").Option(False, "--json")
) -> None:
    """Compare runs."""
    from linkcable.records.log import Log
    from linkcable.records.metrics import measure
    from linkcable.session.folder import Folder

    log = Log(Folder.named(session, data_dir).run)
    print(json.dumps({"runs": [measure(log.conditions(), log.entries()).model_dump()]}))
