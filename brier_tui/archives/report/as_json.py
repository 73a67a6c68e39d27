"""The audit for other programs."""

import json

from brier_tui.archives.results import Audit, Part


def as_json(audit: Audit) -> str:
    document = {
        **_part(audit.whole),
        "outcome": audit.outcome,
        "reference": audit.reference,
        "block": audit.block,
        "time": audit.time,
        "notes": audit.notes,
        "by": audit.by,
        "groups": [{"value": part.label, **_part(part)} for part in audit.parts],
    }
    return json.dumps(_plain(document), allow_nan=False)


def _part(part: Part) -> dict[str, object]:
    return {
        "forecasts": part.forecasts,
        "differences": part.differences,
        "skipped": part.skipped,
        "intervals": {"method": "resampled" if part.resampled else "analytic", "units": part.units},
    }


def _plain(value: object) -> object:
    """Named tuples as objects, which `json` would write as arrays."""
    if hasattr(value, "_asdict"):
        value = value._asdict()
    if isinstance(value, dict):
        return {name: _plain(item) for name, item in value.items()}
    return [_plain(item) for item in value] if isinstance(value, tuple | list) else value
