"""A small workspace for the review app: one entity to split, two to merge, a queue, and hostile text throughout."""

import shutil

import duckdb

from onelisting.settings.columns import DOMAIN_COLUMNS, LIST, SHARED_COLUMNS, TEXT
from onelisting.workspace.files import replacing

HOSTILE = "\"'></title></textarea></svg><script>window.hacked=1</script><img src=x onerror=window.hacked=1>{{7*7}}"
ODD_ID = "https://stay.example/a/b?c=1&d=\"é'#%20<i>"
ODD_SOURCE = "<b>&'odd"
COPIES = ["alpha:1", "beta:1", "gamma:1", f"delta:{ODD_ID}"]
LONER, OTHER_LONER = "alpha:2", "beta:3"
# No property pair is sure enough under this threshold, so each one is a question.
SETTINGS = {"matching": {"property": {"profile": "weighted", "match_at": 1, "review_at": 0.5}}}
STREETS = ["Rue des Tilleuls", "Avenue Berthelot", "Quai Perrache"]
UNTITLED = {"id": "1", "property_type": "house", "rooms": 5, "area_m2": 120.5, "price": 450000, "currency": "EUR"}
TOWNLESS = {"id": "1", "name": "Harbour Lights", "address": "7 Smugglers Wynd", "postcode": "KY10 3AB"}


def hotel(key, name, address, latitude, phone, **more):
    place = {"address": address, "city": "Lisboa", "country": "PT", "latitude": latitude, "longitude": -9.14}
    return {"id": key, "name": name, **place, "phone": phone, "currency": "EUR", **more}


def copy(key, **more):
    return hotel(key, "Hotel Miradouro Azul", "12 Rua das Flores", 38.71, "+351 213 456 789", **more)


def flat(number, is_second):
    return {
        "id": f"{number}{ODD_ID}" if is_second else str(number),
        "title": f"{'Sunny' if is_second else 'Bright'} flat on {STREETS[number]}",
        "description": f"Two bedrooms and a {'terrace' if is_second else 'balcony'} on {STREETS[number]}.",
        "address": f"{10 + number} {STREETS[number]}",
        "city": "Lyon",
        "country": "FR",
        "latitude": 45.7 + number / 10 + is_second / 10_000,
        "longitude": 4.83,
        "price": 900 + 400 * number + 10 * is_second,
        "currency": "EUR",
        "offer_type": "rent",
        "area_m2": 50 + 20 * number,
        "bedrooms": 2,
        "advertiser": HOSTILE,
        "url": "javascript:window.hacked=1//" + str(number),
    }


def hostile(domain, key):
    columns = SHARED_COLUMNS | DOMAIN_COLUMNS[domain]
    texts = {name: f"{HOSTILE} {domain}" for name, kind in columns.items() if kind in (TEXT, LIST)}
    links = dict.fromkeys(["url", "website", "photo_urls"], "javascript:window.hacked=1")
    return texts | links | {"id": key + HOSTILE, "price": 5, HOSTILE: HOSTILE}


def deliver(home, photo_url):
    home.settings(SETTINGS)
    loner = hotel(
        "2", "Pensão São Jorge", "80 Calçada do Combro", 38.75, "+351 218 000 111", description="Rooftop pool"
    )
    other = hotel("3", "Quinta Verde", "5 Estrada de Benfica", 38.79, "+351 217 999 222")
    home.deliver("hotels/alpha/2026-03-01.csv", [copy("1", price=120, url="https://www.alpha.example/h/1"), loner])
    home.deliver("hotels/alpha/2026-03-03.csv", [copy("1", price=95, url="https://www.alpha.example/h/1"), loner])
    home.deliver("hotels/beta/2026-03-03.csv", [copy("1", email="desk@miradouro.example"), other])
    home.deliver("hotels/gamma/2026-03-03.csv", [copy("1", photo_urls=f"{photo_url}|javascript:window.hacked=1")])
    home.deliver("hotels/delta/2026-03-03.csv", [copy(ODD_ID)])
    home.deliver("property/agency/2026-03-03.csv", [flat(number, False) for number in range(len(STREETS))])
    home.deliver("property/portal/2026-03-03.csv", [flat(number, True) for number in range(len(STREETS))])
    home.deliver("property/notary/2026-03-03.csv", [UNTITLED])
    home.deliver("hotels/guide/2026-03-03.csv", [TOWNLESS])
    for domain in DOMAIN_COLUMNS:
        rows = [hostile(domain, "a"), hostile(domain, "b"), hostile(domain, "c") | {"id": "", "url": ""}]
        home.deliver(f"{domain}/{ODD_SOURCE}{domain}/<img src=x> 2026-03-03.csv", rows)


def republish(home, *statements):
    with replacing(home.workspace.warehouse) as draft:
        shutil.copy(home.workspace.warehouse, draft)
        with duckdb.connect(draft) as connection:
            connection.execute(";".join(statements))
