"""Fits one domain's weights and thresholds to a workspace's own labels, and saves them there.

Of the `SHRINKAGES`, the one with the least cross-validated log loss is kept. `match_at` is then set for the best
cross-validated F1, and `review_at` so that `REVIEWED_SHARE` of the true pairs below it reach review.
"""

import csv
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from onelisting.intake.labels import Labels
from onelisting.measure.build import Build, shipped_model, shipped_parameter
from onelisting.measure.model import Model
from onelisting.measure.training import FOLDS, LabelledSet, Trainer
from onelisting.measure.truth import Tally
from onelisting.settings import Matching, Settings
from onelisting.settings.columns import DOMAINS
from onelisting.workspace import Workspace
from onelisting.workspace.errors import UserError
from onelisting.workspace.files import replacing
from onelisting.workspace.terminal import counted

THRESHOLD_NAMES = ("match_at", "review_at")
MIN_OF_EACH_KIND = 10
SHRINKAGES = (32.0, 8.0, 2.0, 0.5)
THRESHOLDS = tuple(step / 20 for step in range(3, 20))
# The review band aims to hold this share of the true pairs that score too low to match, within limits.
REVIEWED_SHARE = 0.75
LOWEST_REVIEW_AT = 0.1
NARROWEST_REVIEW_BAND = 0.05
# An earlier tuning may have seen these very labels, so it has to lead by a margin to be kept.
EARLIER_LEAD = 0.02


class CannotTune(UserError):
    """The labels or settings of one domain do not allow a fit."""


@dataclass(frozen=True)
class Tuning:
    """A fitted model. `held_out` is what the same procedure reached on entities that it had not seen."""

    model: Model
    shrinkage: float
    match_at: float
    review_at: float
    held_out: Tally


@dataclass(frozen=True)
class Outcome:
    """A tuning beside what it would replace: the shipped model at `shipped_at`, and any earlier tuning."""

    domain: str
    class_sizes: tuple[int, int]
    shipped_model: Model
    shipped_at: float
    shipped: Tally
    earlier: Tally | None
    tuning: Tuning
    fixed_by_settings: list[str]

    @property
    def objection(self) -> str | None:
        """Why this tuning should not be saved."""
        f1 = self.tuning.held_out.f1
        if not f1 >= self.shipped.f1:
            return "it does worse than the shipped model on entities that it had not seen"
        if self.earlier and self.earlier.f1 > f1 + EARLIER_LEAD:
            return "the earlier tuning does better, though it may have seen these labels"
        return None


def tune_domain(build: Build, workspace: Workspace, settings: Settings, domain: str, labels: Labels) -> Outcome:
    section = next((own for name, own in settings.matching.items() if name == domain), Matching.model_validate({}))
    if section.profile == "weighted":
        raise CannotTune("the weighted profile has fixed weights. Remove `profile` from onelisting.yml to tune.")
    fixed = {name: value for name, value in (section.model_extra or {}).items() if name in THRESHOLD_NAMES}
    shipped, match_at = shipped_model(domain), fixed.get("match_at", shipped_parameter(domain, "match_at"))
    found = build.labelled_set(domain, domain, labels, shipped)
    tuning = tune(found, shipped, match_at, is_threshold_fixed="match_at" in fixed)
    before = found.tally(shipped.score(found.signals), match_at)
    earlier = None
    if (saved := _saved(workspace, domain)) and set(saved[0].signals) == set(shipped.signals):
        earlier = found.tally(saved[0].score(found.signals), fixed.get("match_at", saved[1]))
    return Outcome(domain, found.class_sizes, shipped, match_at, before, earlier, tuning, list(fixed))


def _saved(workspace: Workspace, domain: str) -> tuple[Model, float] | None:
    """The model and match_at of an earlier tuning. A damaged one counts as none, so that tuning again mends it."""
    try:
        points = [row for row in saved_rows(workspace.tuned / "weights.csv") if row["domain"] == domain]
        values = {(row["domain"], row["name"]): row["value"] for row in saved_rows(workspace.tuned / "parameters.csv")}
        return Model.from_rows(row | {"prior": row["weight"]} for row in points), float(values[domain, "match_at"])
    except (KeyError, TypeError, ValueError):
        return None


def tune(found: LabelledSet, shipped: Model, match_at: float, is_threshold_fixed: bool = False) -> Tuning:
    """Fit from the shipped model and threshold. Raises CannotTune if the labels cannot support a fit."""
    true, false = found.class_sizes
    if min(true, false) < MIN_OF_EACH_KIND:
        raise CannotTune(
            f"the labels hold {counted(true, 'true pair')} and {counted(false, 'false pair')} that were compared and "
            f"that no hard rule settles. Tuning needs at least {MIN_OF_EACH_KIND} of each; `onelisting sample` "
            "draws more to label."
        )
    trainer = Trainer(shipped, [found])
    trials = {shrinkage: trainer.out_of_fold(shrinkage)[0] for shrinkage in SHRINKAGES}
    shrinkage = min(trials, key=lambda tried: _log_loss(found, trials[tried]))
    scores = trials[shrinkage]
    base_rate = np.average(trainer.examples.is_match, weights=trainer.examples.weight)
    if _log_loss(found, scores) >= _log_loss(found, np.full(len(scores), base_rate)):
        raise CannotTune(
            "the signals predict these labels no better than chance. Check that yes and no are not swapped, and that "
            "the answers were not sorted apart from their rows."
        )
    thresholds = [match_at] if is_threshold_fixed else sorted({match_at, *THRESHOLDS})
    chosen, held_out = _choose_threshold(found, scores, thresholds, match_at)
    return Tuning(trainer.fit(shrinkage), shrinkage, chosen, _review_at(found, scores, chosen), held_out)


def _log_loss(found: LabelledSet, scores: np.ndarray) -> float:
    rows, weights = found.examples
    is_match, chance = found.verdicts[rows], scores[rows].clip(1e-9, 1 - 1e-9)
    return float(-weights @ np.log(np.where(is_match, chance, 1 - chance)))


def _choose_threshold(
    found: LabelledSet, scores: np.ndarray, thresholds: Sequence[float], shipped: float
) -> tuple[float, Tally]:
    """The threshold for all the labels, and the tally when each fold gets the one that the other folds choose."""
    in_fold = found.folds[:, None] == np.arange(FOLDS)
    credit = {threshold: found.truth.credit(found.groups(scores, threshold)) @ in_fold for threshold in thresholds}

    def best(folds: np.ndarray) -> float:
        tallies = {threshold: Tally.of(credit[threshold][:, folds]) for threshold in thresholds}
        f1 = {threshold: np.nan_to_num(tally.f1) for threshold, tally in tallies.items()}
        # A gain worth less than one pair is noise, and no reason to leave the shipped threshold.
        enough = max(f1.values()) - 1 / max(tallies[shipped].actual, 1)
        return min((threshold for threshold in thresholds if f1[threshold] >= enough), key=lambda at: abs(at - shipped))

    folds = np.arange(FOLDS)
    tested = [credit[best(folds[folds != fold])][:, fold] for fold in folds]
    return best(folds), Tally.of(np.array(tested).T)


def _review_at(found: LabelledSet, scores: np.ndarray, match_at: float) -> float:
    rows = found.examples[0]
    missed = scores[rows][(found.verdicts[rows] == 1) & (scores[rows] < match_at)]
    wanted = float(np.quantile(missed, 1 - REVIEWED_SHARE)) if len(missed) else match_at / 2
    return round(max(0.0, min(max(wanted, LOWEST_REVIEW_AT), match_at - NARROWEST_REVIEW_BAND)), 2)


def save(workspace: Workspace, tunings: dict[str, Tuning]) -> None:
    """Replace these domains' rows in the workspace's tuned files, and keep those of other domains."""
    weights = [
        (domain, *point, weight) for domain, own in tunings.items() for point, weight in own.model.points().items()
    ]
    parameters = [(domain, name, getattr(own, name)) for domain, own in tunings.items() for name in THRESHOLD_NAMES]
    with workspace.lock():
        _replace_rows(workspace.tuned / "weights.csv", ("domain", "signal", "value", "weight"), weights)
        _replace_rows(workspace.tuned / "parameters.csv", ("domain", "name", "value"), parameters)


def saved_rows(path: Path) -> list[dict[str, str]]:
    if not path.exists():
        return []
    with path.open(encoding="utf-8-sig", newline="") as stream:
        return list(csv.DictReader(stream))


def _replace_rows(path: Path, header: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    new = [dict(zip(header, row, strict=True)) for row in rows]
    domains = {row["domain"] for row in new}
    kept = [row for row in saved_rows(path) if row.get("domain") in set(DOMAINS) - domains]
    with replacing(path) as draft, draft.open("w", encoding="utf-8", newline="") as stream:
        writer = csv.DictWriter(stream, header, extrasaction="ignore", lineterminator="\n")
        writer.writeheader()
        writer.writerows(sorted(kept + new, key=lambda row: row["domain"]))
