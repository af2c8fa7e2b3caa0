"""Traps for property matching. In each case, listings with the same first letter in their ID are one home."""

from itertools import count

LOFT = (
    "A bright corner loft with exposed brick, three tall sash windows and a freight lift that opens into the hall. "
    "The kitchen was refitted last spring, and the mezzanine holds a study under the old roof lantern."
)
GARDEN = (
    "Quiet and newly painted, this home looks over a walled garden with two pear trees. It has a separate larder, "
    "underfloor heating in the bathroom and a porch that catches the evening sun. Pets are welcome by agreement."
)
TEMPLATE = (
    "Harbour Lettings is delighted to offer this well presented property, close to shops, schools and transport. "
    "Early viewing is advised. Call our friendly team today to book, or visit our website for more homes like this."
)
FLAT = {"offer_type": "rent", "price": 1400, "bedrooms": 2, "area_m2": 70}
METRE = 1 / 111_195


def at(metres=0):
    """A position this far north of the case's own spot."""
    return {"north": metres}


def pair(shared, first, second, *, same):
    return {"a1": shared | first, "a2" if same else "b1": shared | second}


def in_text(template, first, second, **shared):
    texts = ({"description": f"{template.format(value)} {LOFT}"} for value in (first, second))
    return pair(FLAT | at() | shared, *texts, same=False)


def near_miss(name, shared, first, second, other):
    """The first two are one home, and the other is not."""
    return {name: {"a1": shared | first, "a2": shared | second, "b1": shared | other}}


TWIN = FLAT | {"description": LOFT}
ROUND = {"offer_type": "rent", "price": 900, "bedrooms": 2, "area_m2": 60}
# Nothing in common but a town and round figures.
QUESTIONS = {
    "round figures alone": pair(ROUND, {}, {}, same=False),
    "round figures under a stock title": pair(
        ROUND | {"title": "Bright 2 bedroom flat to rent", "bathrooms": 1, "floor": 1, "posted_at": "2026-03-01"},
        {"advertiser": "Alder & Co", "description": LOFT},
        {"advertiser": "Birchwood", "description": GARDEN},
        same=False,
    ),
    "round figures in one district": pair(ROUND | {"address": "Westside"}, {}, {}, same=False),
    "a round price with no area": pair(
        ROUND | {"area_m2": None, "title": "2 bed flat to rent", "bathrooms": 1, "floor": 1}, {}, {}, same=False
    ),
    "round figures in square feet": pair({"price": 1500, "bedrooms": 2, "area_sqft": 900}, {}, {}, same=False),
}

CASES = {
    "a street is spelt two ways and the area is rounded": pair(
        {"price": 549000, "rooms": 3},
        {"address": "Torstraße 12", "area_m2": 78},
        {"address": "Torstr. 12", "area_m2": 78.4},
        same=True,
    ),
    "an address, a price and bedrooms are enough": pair(
        {"price": 1500, "bedrooms": 2}, {"address": "14 Elm Road"}, {"address": "14 Elm Rd"}, same=True
    ),
    "an address in Cyrillic is abbreviated": pair(
        FLAT, {"address": "улица Ленина, дом 5, кв. 12"}, {"address": "ул. Ленина, 5, кв 12"}, same=True
    ),
    "the house next door": pair(
        FLAT | at() | {"description": LOFT}, {"address": "12 Elm Road"}, {"address": "14 Elm Road"}, same=False
    ),
    "12A is not 12B": pair(
        FLAT | {"description": LOFT}, {"address": "12A Elm Rd"}, {"address": "12B Elm Rd"}, same=False
    ),
    "the same number in another street": pair(
        FLAT | {"title": "Bright two bedroom flat"}, {"address": "12 Elm Road"}, {"address": "12 Quay Lane"}, same=False
    ),
    "the same address in another town": pair(
        FLAT | {"address": "12 High Street", "title": "Bright two bedroom flat"}, {}, {"city": "Farborough"}, same=False
    ),
    "a template in another town": pair(FLAT | {"description": TEMPLATE}, {}, {"city": "Otherham"}, same=False),
    "a template far across town": pair(FLAT | {"description": TEMPLATE}, at(), at(6000), same=False),
    "a door is given with and without its floor": pair(
        FLAT, {"address": "Calle Feria 8, 2º B"}, {"address": "Calle Feria 8", "unit": "B", "floor": 2}, same=True
    ),
    "a Québec size and a unit before the number": pair(
        {"price": 1650, "country": "CA"},
        {"title": "Grand 4 ½ près du métro", "address": "1250 Rue Saint-Denis, app. 3", "area_m2": 79},
        {"title": "Large 2 bedroom near metro", "address": "3-1250 St-Denis", "area_sqft": 850},
        same=True,
    ),
    "one unit is for sale and for rent": pair(
        FLAT | {"address": "88 Calder Road, Unit 14"}, {}, {"offer_type": "sale", "price": 510000}, same=True
    ),
    "a house is for sale and for rent": pair(
        FLAT | {"address": "88 Calder Road", "property_type": "house"},
        {},
        {"offer_type": "sale", "price": 5e5},
        same=True,
    ),
    "a rent is weekly on one portal and monthly on another": pair(
        FLAT,
        at() | {"price": 450, "price_period": "week"},
        at(15) | {"price": 1950, "price_period": "month"},
        same=True,
    ),
    "rent with and without charges": pair(
        FLAT | {"description": LOFT}, {"address": "Gartenweg 7"}, {"address": "Inselstadt", "price": 1750}, same=True
    ),
    "a relisting is cheaper and has a new reference": pair(
        FLAT | {"description": LOFT, "advertiser": "Alder & Co", "source": "north"},
        {"reference": "AL-1041"},
        {"reference": "AL-1377", "price": 1240, "day": "2026-04-20"},
        same=True,
    ),
    "a relisting without text is cheaper": pair(
        FLAT | {"address": "5 Elm Road", "source": "north"}, {}, {"price": 1240, "day": "2026-04-20"}, same=True
    ),
    "a call centre answers for every home": {
        f"{letter}1": {"phone": "020 7946 0000", "bedrooms": 2, "price": 1000 + 20 * n, "area_m2": 50 + 2 * n}
        for n, letter in enumerate("abcdefghij")
    },
    "a reference is in a column and in the text": pair(
        {"advertiser": "Almenara Homes", "bedrooms": 2},
        {"reference": "AH-2041", "price": 219000, "description": LOFT},
        {"description": f"{GARDEN} Ref: AH2041", "price": 205000},
        same=True,
    ),
    "two agencies use the same short reference": pair(
        {"reference": "104", "bedrooms": 2},
        {"advertiser": "Alder & Co", "price": 1400, "description": LOFT},
        {"advertiser": "Birchwood", "price": 1550, "description": GARDEN},
        same=False,
    ),
    "one link leads to both": pair(
        {},
        {"url": "https://homes.example/l/88412?utm_source=x"},
        {"canonical_url": "https://homes.example/l/88412"},
        same=True,
    ),
    "the flats of a building share its page": {
        f"{home}1": {"source": "north", "url": "https://rent.example/building/ash-house", "title": "Ash House"}
        | {"address": "4 Ash Grove", "bedrooms": bedrooms, "price": price}
        for home, bedrooms, price in [("a", 1, 900), ("b", 2, 1250), ("c", 3, 1690)]
    },
    "the photos are the same and the text is not": pair(
        FLAT | {"photo_urls": [f"https://img.example/77/{n}.jpg" for n in range(4)]},
        {"description": LOFT},
        {"description": GARDEN, "price": 1340},
        same=True,
    ),
    "rival agencies agree on price, floor and area": pair(
        {"price": 1385, "rooms": 3, "floor": 4},
        {"advertiser": "Alder & Co", "description": LOFT, "area_m2": 61},
        {"advertiser": "Birchwood", "description": GARDEN, "area_m2": 62.5},
        same=True,
    ),
    "rival agencies pin one home a street apart": pair(
        {"bedrooms": 2},
        at() | {"description": LOFT, "area_m2": 61, "price": 1400},
        at(70) | {"description": GARDEN, "area_m2": 62, "price": 1390},
        same=True,
    ),
    "neighbours differ in price and area": pair(
        {"bedrooms": 2},
        at() | {"description": LOFT, "area_m2": 61, "price": 1400},
        at(30) | {"description": GARDEN, "area_m2": 66, "price": 1540},
        same=False,
    ),
    "look-alikes are a kilometre apart": pair(FLAT | {"title": "Bright two bedroom flat"}, at(), at(1000), same=False),
    "lots differ only in their reference": pair(
        FLAT | at() | {"description": LOFT, "advertiser": "Almenara", "photo_urls": ["https://img.example/n1.jpg"]},
        {"reference": "AH-2041"},
        {"reference": "AH-2077"},
        same=False,
    ),
    "lots differ only in area": pair(FLAT | at() | {"description": LOFT}, {}, {"area_m2": 86}, same=False),
    "lots differ in bedrooms and price": pair(
        at() | {"address": "3 Mill Lane"}, {"bedrooms": 1, "price": 1100}, {"bedrooms": 2, "price": 1400}, same=False
    ),
    "columns name other floors than the shared text": pair(
        FLAT | {"description": f"Flat on the 2nd floor. {LOFT}"}, {"floor": 2}, {"floor": 5}, same=False
    ),
    "floor 0 may mean unknown": pair(FLAT | {"description": LOFT}, {"floor": 0}, {"floor": 4}, same=True),
    "floors differ in English": in_text(
        "Flat on the {} floor, with a bike store on the ground floor.", "second", "5th"
    ),
    "floors differ in French": in_text("Appartement {} avec ascenseur.", "au rez-de-chaussée", "au 3ème étage"),
    "floors differ in German": in_text("Wohnung mit Balkon im {}.", "2. OG", "vierten Stock"),
    "floors differ in Spanish": in_text("Vivienda en la {} planta.", "2ª", "quinta"),
    "floors differ in Italian": in_text("Appartamento al {} piano.", "terzo", "5°"),
    "floors differ in Russian": in_text("Квартира на {} этаже.", "3", "7-м"),
    "floors differ in Japanese": in_text("{}階の角部屋です。", "3", "７"),
    "units differ in the text": in_text("Unit {} is now available.", "4B", "7B"),
    "a template names two addresses": pair(
        {"price": 130, "area_m2": 12, "advertiser": "Garelà"},
        {"description": f"Parking au 59 rue Victor Hugo. {TEMPLATE}"},
        {"description": f"Parking au 2 rue Pablo Neruda. {TEMPLATE}"},
        same=False,
    ),
    "a text in Japanese is copied with a new ending": pair(
        {"price": 98000, "area_m2": 41},
        {"description": "南向きの明るい角部屋です。駅から徒歩五分で、昨年キッチンと浴室を新しく。ペット可。"},
        {"description": "南向きの明るい角部屋です。駅から徒歩五分で、昨年キッチンと浴室を新しく。即入居可。"},
        same=True,
    ),
    "missing values do not agree": pair(
        {"title": "Apartment for rent", "price": 900, "address": "N/A", "area_m2": 0, "reference": "-"}
        | {"latitude": 0, "longitude": 0},
        {"advertiser": "Agence du Parc"},
        {"advertiser": "Rhône Logis"},
        same=False,
    ),
    "a town, a price and bedrooms are too little": pair(
        {"price": 1200, "bedrooms": 1, "posted_at": "2026-03-01"},
        {"description": LOFT},
        {"description": GARDEN},
        same=False,
    ),
    "a portal gives everything the town centre": {
        f"{letter}1": at() | {"bedrooms": 1, "price": 1200 + 5 * n, "title": f"{name} flat", "area_m2": 50}
        for n, (letter, name) in enumerate(
            zip("abcdef", ["Loft", "Garden", "Mews", "Tower", "Dock", "Park"], strict=True)
        )
    },
    "an agency uses one text, one logo and one reference for everything": {
        f"{letter}1": {"description": TEMPLATE, "advertiser": "Harbour Lettings", "reference": "HL-0001"}
        | {"photo_urls": ["https://img.example/logo.png"], "bedrooms": 2, "price": 1000 + 45 * n, "area_m2": 50 + 3 * n}
        for n, letter in enumerate("abcdefgh")
    },
    "six portals carry one home, each in its own way": {
        f"a{n}": at()
        | {"bedrooms": 2, "area_m2": 70 + n % 2, "price": 1400 - 10 * (n % 3), "title": f"Corner loft {word}"}
        for n, word in enumerate(["to let", "available", "with lift", "in town", "for rent", "near park"])
    },
    "a postcode is no house number": pair(
        {"bedrooms": 2},
        at() | {"address": "Alder Road Unit#101, Saltby, NL, A1B2C3", "price": 2400},
        at(460) | {"address": "Quarry Road Unit#101, Saltby, NL, A1B4D5", "price": 2450},
        same=False,
    ),
    "a postcode does not part a home from its address": pair(
        TWIN, {"address": "Ferry Road, Northcote, Vic 3078"}, {"address": "80 Ferry Road"}, same=True
    ),
    "a compass point makes another street": pair(
        FLAT, {"address": "1418 Plover Ave N"}, {"address": "1418 Plover Ave S"}, same=False
    ),
    "two units of a tower share its photos": pair(
        {"bedrooms": 3, "photo_urls": [f"https://img.example/tower/{n}.jpg" for n in range(4)]},
        {"address": "1402/80 Ferry Road"},
        {"address": "611/80 Ferry Road"},
        same=False,
    ),
    "portals count the floor of one unit differently": pair(
        FLAT | {"address": "7 Pier Road, Apt 502"}, {"floor": 5}, {"floor": 4}, same=True
    ),
    **near_miss(
        "a house number is only in the title",
        FLAT | {"address": "Alder Road"},
        {"title": "Two bedroom flat, 18 Alder Road", "description": LOFT},
        {"address": "18 Alder Rd"},
        {"title": "Two bedroom flat, 20 Alder Road", "description": LOFT},
    ),
    **near_miss(
        "a unit is only in the title",
        TWIN | {"address": "Calle Feria 8"},
        {"title": "Piso en Calle Feria 8, 2º B"},
        {"unit": "2B"},
        {"title": "Piso en Calle Feria 8, 2º C"},
    ),
    **near_miss(
        "a title numbers the home",
        TWIN | at(),
        {"title": "Villa Mimosa 3"},
        {"title": "Villa Mimosa 3 - 2 bed"},
        {"title": "Villa Mimosa 4"},
    ),
    **near_miss(
        "a door is on the left",
        TWIN,
        {"address": "Lindenweg 4, 2. OG links"},
        {"address": "Lindenweg 4", "unit": "2. OG li."},
        {"address": "Lindenweg 4, 2. OG rechts"},
    ),
    **near_miss(
        "a text puts the door on the left",
        FLAT | {"address": "9 rue Hoche"},
        {"description": f"Au 3e étage gauche. {LOFT}"},
        {"description": f"Troisième étage, porte gauche. {LOFT}", "unit": "12"},
        {"description": f"Au 3e étage droite. {LOFT}"},
    ),
    **near_miss(
        "a building has a name and no number",
        {"bedrooms": 2, "price": 1800},
        {"address": "Apartment 6, Heron Quay, Dock Road"},
        {"address": "Apt 6, Heron Quay, Dock Rd", "price": 1700},
        {"address": "Apartment 6, Swan Wharf, Dock Road"},
    ),
    **near_miss(
        "a street and a unit have no number",
        {"bedrooms": 2, "price": 1800},
        {"address": "Flat 6, Weir Road"},
        {"address": "Weir Rd", "unit": "6", "price": 1780},
        {"address": "Flat 7, Weir Road"},
    ),
    **near_miss(
        "a house has two numbers",
        {"floor": 3, "area_m2": 54},
        {"address": "Šafránová 812/6", "price": 16350},
        {"address": "Šafránová 6", "price": 16000, "area_m2": 53},
        {"address": "Šafránová 812/8", "price": 16350},
    ),
    **near_miss(
        "a door follows the house number",
        FLAT | {"country": "AT"},
        {"address": "Amselgasse 9/14"},
        {"address": "Amselgasse 9 Top 14"},
        {"address": "Amselgasse 9 Top 15"},
    ),
    **near_miss(
        "rows are equal and have no place",
        {"city": None, "price": 4200, "rooms": 2},
        {"title": "Jasne poddasze z widokiem na rzekę"},
        {"title": "Jasne poddasze z widokiem na rzekę"},
        {"title": "Jasne poddasze z widokiem na rzekę", "price": 5200},
    ),
    "one unit is measured with and without its walls": pair(
        FLAT | {"address": "Calle Sol 3", "unit": "4"}, {}, {"area_m2": 84}, same=True
    ),
    "a larger and dearer lot has the development's reference": pair(
        TWIN | {"address": "Calle Luna 3", "reference": "LUNA-2026"}, {}, {"area_m2": 84, "price": 1600}, same=False
    ),
    **near_miss(
        "a district lies in its city",
        FLAT,
        {"city": "Brooklyn", "address": "77 Plover Street"},
        {"city": "New York", "address": "77 Plover St"},
        {"city": "Denver", "address": "77 Plover St"},
    ),
    "round figures come with a title of their own": pair(
        ROUND | {"title": "Converted chapel with mezzanine and bell tower"}, {}, {"bathrooms": 1}, same=True
    ),
    **QUESTIONS,
    "three hundred copies of one advert": {f"a{n}": FLAT | {"description": GARDEN} for n in range(300)},
} | {
    # Whatever the size of a cell, one of these pairs lies across its border.
    f"neighbours {start} m along a street": pair(
        {"price": 1400, "bedrooms": 2, "title": "Sunny corner flat with balcony"},
        at(start),
        at(start + 40) | {"price": 1410},
        same=True,
    )
    for start in range(0, 640, 40)
}

SOURCES = ("north", "south", "east", "west", "upper", "lower")


def _apart(text, number):
    """Cases share a workspace, so each gets words of its own, lest a text that many use should count as a template."""
    for shared in (LOFT, GARDEN, TEMPLATE):
        text = text.replace(shared, " ".join(word + _letters(number) for word in shared.split()))
    return text


def _letters(number):
    return "".join("bdgkmnprst"[int(digit)] for digit in f"{number:02}") * (number // 10 + 2)


def listings():
    """Each listing as (case, home, source, day, row). Every case has a town and a spot to itself."""
    for number, (name, rows) in enumerate(CASES.items()):
        town = "".join("bdgkmnprst"[int(digit)] + "aiouy"[int(digit) % 5] for digit in f"{number:02}")
        for turn, (label, given) in zip(count(), rows.items()):
            row = {"id": f"{number}{label}", "city": f"{town}ton"} | given
            if "north" in row:
                row |= {"latitude": 45 + row.pop("north") * METRE, "longitude": number / 5}
            for column in ("description", "title"):
                if column in row:
                    row[column] = _apart(row[column], number)
            yield name, label[0], row.pop("source", SOURCES[turn % len(SOURCES)]), row.pop("day", "2026-03-02"), row
