"""Invented listings with known duplicates, for the demo, the benchmark and trying things out.

Four sources deliver each domain, from 2026-03-02. About half of the entities have one listing, and the rest two to six
at first. Cities, employers and hotel chains follow Zipf's law. Each day brings new entities, late copies, reposts,
edits, price cuts and closings. `careerpages` stands for employers' own sites. `hirewire`, `nestwatch` and `wandermap`
drop a closed listing without saying so, which closes it only if the source is set to `complete`.

Names are invented and hosts end in `.example`. Phone numbers are random, so some may be real. Texts are English in
every country and are built from a few hundred phrases, so unrelated adverts share more wording than real ones do.
"""

from onelisting.generate.delivery import Generated, generate
from onelisting.generate.market import NextDay

__all__ = ["Generated", "NextDay", "generate"]
