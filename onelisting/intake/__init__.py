"""Lands the files of the inbox, and reads them into typed tables."""

from onelisting.intake.loading import land_file, land_inbox, reread_all
from onelisting.intake.store import drop_old_readings
from onelisting.intake.store.committed import landed_tables

__all__ = ["drop_old_readings", "land_file", "land_inbox", "landed_tables", "reread_all"]
