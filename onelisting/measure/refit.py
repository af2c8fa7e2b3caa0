"""Refits the shipped weights: `python -m onelisting.measure.refit WORKSPACE... [--write]`.

It starts from the priors, so repeating it changes nothing. Shrinkage is one over the variance of a segment's rise. A
weaker pull flattens the signals that part look-alikes, which the labelled sets hardly hold.
"""

from collections import defaultdict
from pathlib import Path

import click
import numpy as np

from onelisting.intake.labels import read_labels
from onelisting.measure.build import last_build, shipped_model, shipped_parameter
from onelisting.measure.model import write_seed
from onelisting.measure.training import FOLDS, LabelledSet, Trainer
from onelisting.measure.worst import worst_errors
from onelisting.settings.columns import DOMAINS
from onelisting.workspace import Workspace
from onelisting.workspace.errors import UserError
from onelisting.workspace.terminal import table
from python_udfs.runtime.seeds import seed_path

THRESHOLDS = (0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9)


def load_sets(homes: tuple[Path, ...], domains: tuple[str, ...]) -> dict[str, list[LabelledSet]]:
    sets = defaultdict(list)
    for home in homes:
        workspace = Workspace.at(home)
        path = next((path for path in (workspace.home / "truth.csv", workspace.labels_file) if path.exists()), None)
        if path is None:
            raise UserError(f"{home} holds neither truth.csv nor labels.csv.")
        labels = read_labels(path)
        with last_build(workspace) as build:
            known = build.domains_of(labels.listings)
            if missing := len(labels.listings) - len(known):
                click.echo(f"{path}: {missing:,} listings are not in the workspace, and are left out.", err=True)
            for domain in (domain for domain in labels.domains(known) if domain in domains):
                sets[domain].append(build.labelled_set(workspace.home.name, domain, labels, shipped_model(domain)))
    if not sets:
        raise UserError("No labelled listing was found. Run each workspace first.")
    return sets


def report(trainer: Trainer, out_of_fold: list[np.ndarray], left_out: list[np.ndarray], match_at: float) -> str:
    figures, by_threshold, by_rule = [], [], []
    for found, scores, unseen in zip(trainer.sets, out_of_fold, left_out, strict=True):
        held_out, unfitted = found.tally(scores, match_at), found.tally(trainer.model.score(found.signals), match_at)
        blocking, forbidden = found.blocking_recall, found.forbidden_true_pairs
        counts = [held_out.actual, blocking.actual - blocking.right, forbidden.total()]
        figures.append([found.name, *counts, *held_out.rates, found.tally(unseen, match_at).f1, unfitted.f1])
        by_threshold.append([found.name, *(found.tally(scores, threshold).f1 for threshold in THRESHOLDS)])
        by_rule += [[found.name, rule, count] for rule, count in forbidden.most_common()]
    header = ["set", "true pairs", "not compared", "ruled out", "precision", "recall", "F1", "left-out F1", "priors F1"]
    return "\n\n".join(
        [
            f"Precision, recall and F1 are cross-validated by entity in {FOLDS} folds, at match_at {match_at:g}.\n"
            "Left-out F1 is that of a model fitted to the other sets alone, which is what a new user gets.",
            table(header, figures),
            table(["F1 at", *map(str, THRESHOLDS)], by_threshold),
            *([table(["set", "hard rule", "true pairs forbidden"], by_rule)] if by_rule else []),
        ]
    )


@click.command(context_settings={"show_default": True})
@click.argument("workspaces", nargs=-1, required=True, type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--domain", "domains", multiple=True, type=click.Choice(DOMAINS), help="Fit only this domain.")
@click.option("--shrinkage", type=click.FloatRange(0.001), help="The pull towards the priors. Default: the seeds'.")
@click.option("--balance", default=0.5, type=click.FloatRange(0, 1), help="0: pairs count alike. 1: sets do.")
@click.option(
    "--errors", default=0, type=click.IntRange(0), help="List this many errors of each kind, with the set left out."
)
@click.option("--write", is_flag=True, help="Save the fitted weights in the seeds.")
def main(
    workspaces: tuple[Path, ...],
    domains: tuple[str, ...],
    shrinkage: float | None,
    balance: float,
    errors: int,
    write: bool,
) -> None:
    """Fit one model for each domain to built WORKSPACES that hold truth.csv or labels.csv."""
    try:
        labelled = load_sets(workspaces, domains or tuple(DOMAINS))
    except UserError as error:
        raise click.ClickException(str(error)) from None
    for domain, sets in labelled.items():
        match_at = shipped_parameter(domain, "match_at")
        trainer = Trainer(shipped_model(domain).at_priors(), sets, balance)
        pull = shrinkage or shipped_parameter(domain, "refit_shrinkage")
        left_out = trainer.left_out(pull)
        click.echo(f"\n{domain}\n{report(trainer, trainer.out_of_fold(pull), left_out, match_at)}")
        for found, scores in zip(sets, left_out, strict=True) if errors else ():
            for kind, wrong in worst_errors(found, scores, match_at, found.groups(scores, match_at), errors).items():
                click.echo(f"\n{found.name}: {kind}\n{table(['listing_a', 'listing_b', 'score', 'why'], wrong)}")
        if write:
            write_seed(trainer.fit(pull), seed_path(f"{domain}_weights"))
            click.echo(f"\nWrote {seed_path(f'{domain}_weights')}")


if __name__ == "__main__":
    main()
