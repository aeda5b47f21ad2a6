"""A run's metrics as the text of a reply."""

from linkcable.records.metrics import Metrics, Moment, game_time

_LISTED_MOMENTS = 12


def metrics_text(metrics: Metrics) -> str:
    lines = [
        f"{metrics.calls} calls ({metrics.wrong_calls} wrong), {metrics.images} images, "
        f"{metrics.text_bytes} bytes of text, {metrics.frames} frames (game time {game_time(metrics.frames)}), "
        f"{metrics.seconds:.1f} s",
        f"{metrics.state_loads} state loads, {metrics.resets} resets, {metrics.memory_writes} memory writes, "
        f"{metrics.interventions} interventions",
    ]
    if metrics.skipped_seconds:
        lines.append(f"The cartridge's clock was moved on by {metrics.skipped_seconds / 3600:.1f} hours.")
    if metrics.inherited:
        lines.append(f"These count from the fork. Before it came {metrics.inherited.calls} calls.")
    if metrics.events:
        lines.append("Events: " + ", ".join(f"{kind} {count}" for kind, count in metrics.events.items()))
    lines.append(_moments("Milestones", metrics.milestones))
    if metrics.declared:
        lines.append(_moments("Declared", metrics.declared))
    starts = [mark for mark in metrics.declared if mark.kind == "start"]
    if starts:
        start = starts[-1]
        calls, frames = metrics.calls - start.calls, metrics.frames - start.frames
        lines.append(f"Since the last start: {calls} calls, {frames} frames, {metrics.seconds - start.seconds:.1f} s")
    return "\n".join(lines)


def _moments(title: str, moments: list[Moment]) -> str:
    if len(moments) > _LISTED_MOMENTS:
        title += f" (the last {_LISTED_MOMENTS} of {len(moments)})"
    listed = (f"{str(moment).removesuffix(': ')} (call {moment.calls})" for moment in moments[-_LISTED_MOMENTS:])
    return f"{title}: {'; '.join(listed) or 'none yet'}"
