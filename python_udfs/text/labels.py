"""Makes a heading for a record that has no name or title."""

import math

import pyarrow as pa

from python_udfs.runtime.registry import row_udf

# The arguments of `label_from_facts`, in order.
FACTS = ("company", "address", "property_type", "rooms", "bedrooms", "area_m2", "area_sqft", "price", "currency")


def _amount(value: float | None, unit: str | None, one: str | None = None) -> str | None:
    """Feeds write 0 for what they do not know."""
    if not value or not math.isfinite(value):
        return None
    return f"{value:,.2f}".rstrip("0").rstrip(".") + f" {(value == 1 and one) or unit or ''}".rstrip()


@row_udf([pa.string()] * 3 + [pa.float64()] * 5 + [pa.string()], pa.string())
def label_from_facts(
    company: str | None,
    address: str | None,
    property_type: str | None,
    rooms: float | None,
    bedrooms: float | None,
    area_m2: float | None,
    area_sqft: float | None,
    price: float | None,
    currency: str | None,
) -> str | None:
    """As much as is known of `12 Rue Carnot · Apartment, 2 rooms, 45 m², 1,200 EUR`."""
    facts = (
        property_type and property_type[0].upper() + property_type[1:].replace("_", " "),
        _amount(bedrooms, "bedrooms", "bedroom") or _amount(rooms, "rooms", "room"),
        _amount(area_m2, "m²") or _amount(area_sqft, "sq ft"),
        _amount(price, currency),
    )
    return " · ".join(filter(None, (company, address, ", ".join(filter(None, facts))))) or None
