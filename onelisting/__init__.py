"""Resolves job, property and hotel listings into one record for each real vacancy, home or hotel.

The functions here take a pandas or Polars frame or an Arrow table, and give back the same kind.
"""

from collections.abc import Mapping
from os import PathLike
from typing import Any, Literal, TypeVar, overload

from onelisting.workspace.errors import ReadingWarning, UserError

__all__ = ["ReadingWarning", "UserError", "dedupe", "match"]

Frame = TypeVar("Frame")
Domain = Literal["jobs", "property", "hotels"]
_Settings = Mapping[str, Any] | None


@overload
def dedupe(
    frames: Mapping[str, Frame],
    domain: Domain,
    *,
    golden: Literal[False] = False,
    settings: _Settings = None,
    verbose: bool = False,
) -> dict[str, Frame]: ...
@overload
def dedupe(
    frames: Mapping[str, Frame],
    domain: Domain,
    *,
    golden: Literal[True],
    settings: _Settings = None,
    verbose: bool = False,
) -> Frame: ...
@overload
def dedupe(
    frames: Frame, domain: Domain, *, golden: bool = False, settings: _Settings = None, verbose: bool = False
) -> Frame: ...
def dedupe(
    frames: Any, domain: Domain, *, golden: bool = False, settings: _Settings = None, verbose: bool = False
) -> Any:
    """Each row of a frame, or of a dict of frames by source, with its `entity_id`, `is_primary` and `confidence`.

    A row that cannot be used has a `rejected_reason` instead. With `golden`, there is one row for each entity.
    `settings` has the keys of onelisting.yml; a single frame is the source `frame`. `verbose` shows the progress.
    """
    from onelisting.answers.frames import dedupe_frames

    return dedupe_frames(frames, domain, golden, settings, verbose)


def match(
    frame: Frame,
    domain: Domain,
    *,
    home: str | PathLike[str] | None = None,
    source: str | None = None,
    verbose: bool = False,
) -> Frame:
    """Each row with the `entity_id`, `decision`, `score` and `evidence` that loading it into a workspace would give.

    Nothing is landed or changed. `source` names the workspace's source that the rows come from, if they do.
    """
    from onelisting.answers.frames import match_frame

    return match_frame(frame, domain, home, source, verbose)
