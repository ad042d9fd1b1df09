"""One result shown inside another's widget. `js/src/views/matrix/OneVsRest.tsx` is the other end."""

from contextlib import nullcontext
from typing import Any

from nbeval.results.base import Result


class _Listener:
    """Stands in for a widget during one message, and keeps what a widget would have been sent."""

    hold_sync = nullcontext


def relay(inner: Result, message: dict[str, Any]) -> dict[str, Any]:
    """Pass on a `question` or `changes` of state, and give what results. With neither, give it all."""
    if "question" not in message and "changes" not in message:
        return {"view": inner._view(), "state": inner._state, "answers": inner._answers(False)}
    listener: Any = _Listener()
    inner._widgets.add(listener)
    try:
        if "changes" in message:
            inner._update(listener, **message["changes"])
        value = inner._answer(message["question"], message["arguments"]) if "question" in message else None
    finally:
        inner._widgets.discard(listener)
    sent = vars(listener)
    return {
        "value": value,
        "view": sent.pop("_view", None),
        "answers": sent.pop("_answers", None),
        "state": sent,
    }
