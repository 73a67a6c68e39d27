"""The report's words: how the file was read, what the figures assume, and what they mean."""

from brier_tui.archives.intervals import DRAWS, FEWEST_TO_JUDGE
from brier_tui.archives.reading.cells import quoted
from brier_tui.archives.report.comparisons import lower_one
from brier_tui.archives.results import Audit, Finding, Holdout, Part, Score
from brier_tui.pages.model import Note, Text
from brier_tui.pages.text import counted

_MOST_PARTS_NAMED = 5


def bullets(title: str, sentences: list[str]) -> Text:
    return Text(title, tuple(Note(f"• {sentence}") for sentence in sentences))


def with_lesson(finding: Finding) -> str:
    return f"{finding.text} (Lesson: {finding.lesson})"


def reading(audit: Audit, part: Part) -> Text:
    score = part.forecasts[0]
    reasons = ", ".join(f"{count:,} {reason}" for reason, count in score.skips.items())
    skipped = f"{score.skipped:,} skipped: {reasons}" if reasons else "none skipped"
    return bullets("Cases", [f"{counted(score.n, 'case')} scored; {skipped}.", *audit.notes])


def _reference(audit: Audit) -> str:
    if audit.reference is None:
        return "Skill is against the sample frequency, which nobody knew beforehand."
    if isinstance(audit.reference, str):
        return f"Skill is against {quoted(audit.reference)}, on the same cases."
    return f"Skill is against a constant forecast of {audit.reference:.6g}."


def _intervals(audit: Audit, part: Part) -> str:
    method = f"from {DRAWS:,} resamples" if part.resampled else "analytic"
    if audit.block is None:
        text = f"Intervals ({method}) and bands treat rows as independent; if not, use --block."
    else:
        text = (
            f"Intervals ({method}) keep the {counted(part.units, 'block')} of "
            f"{quoted(audit.block)} whole. Bands still treat rows as independent."
        )
    score = part.forecasts[0]
    counts = {"events": score.events, "non-events": score.n - score.events}
    counts["cases" if audit.block is None else "blocks"] = part.units
    few = [name for name, count in counts.items() if count < FEWEST_TO_JUDGE]
    return f"{text} With so few {few[-1]}, intervals are too narrow to trust." if few else text


def _thinness(score: Score) -> list[str]:
    if not score.thin:
        return []
    if score.distinct == score.n:
        why = "No forecast repeats, so REL would be BS and RES would be UNC, which says nothing."
    else:
        why = (
            f"With {counted(score.n, 'case')} in {counted(score.distinct, 'group')}, chance "
            "pushes both REL and RES up."
        )
    return [with_lesson(Finding(f"The isotonic split leads. {why}", "bins"))]


def assumptions(audit: Audit, part: Part, score: Score) -> Text:
    sentences = [*_thinness(score), _reference(audit), _intervals(audit, part)]
    return bullets("How to read it", sentences)


def _recalibration(audit: Audit, trial: Holdout) -> Finding:
    verdict = {
        None: "made no clear difference",
        0: "lowered BS",
        1: "raised BS",
    }[lower_one(trial.interval, trial.units)]
    withheld = f" {trial.withheld:,} more share a block with those, and were not used."
    return Finding(
        f"An isotonic recalibration fitted on {counted(trial.fitted_on, 'earlier case')} {verdict} "
        f"on the {trial.scored_on:,} with {quoted(audit.time or '')} from {trial.since} on."
        + withheld
        * bool(trial.withheld),
        "held-out",
    )


def meaning(audit: Audit, part: Part, forecaster: int) -> Text:
    score = part.forecasts[forecaster]
    findings = list(score.findings)
    if score.holdout:
        findings.append(_recalibration(audit, score.holdout))
    if part is audit.whole and (hidden := _faulty_parts(audit, forecaster)):
        findings.append(hidden)
    sentences = [*map(with_lesson, findings), "To open a lesson: brier-tui lesson ID"]
    return bullets("What it means", sentences)


def _faulty_parts(audit: Audit, forecaster: int) -> Finding | None:
    faulty = [
        f"{quoted(part.label)} ({defect})"
        for part in audit.parts
        if part.forecasts and (defect := part.forecasts[forecaster].findings[0].defect)
    ]
    if not faulty:
        return None
    named = ", ".join(faulty[:_MOST_PARTS_NAMED]) + ", and more" * (len(faulty) > _MOST_PARTS_NAMED)
    return Finding(
        f"Split by {quoted(audit.by or '')}, a defect shows in {len(faulty):,} of "
        f"{len(audit.parts):,}: {named}. Among many, chance alone marks a few.",
        "hidden-groups",
    )
