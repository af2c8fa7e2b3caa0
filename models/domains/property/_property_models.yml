models:
  - name: property_normalised
    description: |
      One row for each version of a property listing, in the forms in which it is compared. A cache.

      - An area or a price of 0 or 1 is unknown, and so is any figure outside the seed `plausible_values`. An area comes from the
        text's opening if the column is empty, or for the decimals that it lacks. Prices are never compared between sale and rent,
        or between currencies.
      - `3-1250 St-Denis` is `1250 Rue Saint-Denis, app. 3`. A postcode or `Dublin 8` is no house number. A street in the text is
        the first that its opening names and does not call near.
      - Floors are read as in `5th floor`, `au rez-de-chaussée`, `2. OG`, `2ª planta`, `terzo piano`, `3/9 этаж` and `3階`. The
        floor of a laundry or gym is passed over, and so are the storeys in a house's text.
      - Units and door sides are read as in `Unit 4B`, `Wohnung Nr. 5`, `9/14` in Austria, `2. OG links`, `porte droite` and `3º
        Esq`.
      - References are read as in `Ref: AH-2041`, `Mandat n° 1218` and `Objekt-Nr. 77/3`.
      - Rooms are read as in `2 bed`, `T3` and `trilocale`. A Québec `4 ½` is two bedrooms.
      - A photo is known by its address without the query, or by its file name alone where that is a long code.
    columns:
      - {name: version_key, description: "{{ doc('matching_version_key') }}"}
      - {name: source, description: "The source's name."}
      - {name: url_key, description: "The URL without tracking."}
      - {name: canonical_url_key, description: "The same for the canonical URL."}
      - {name: agency_key, description: "The first telling word of the advertiser's name."}
      - {name: phone_key, description: "The last eight digits."}
      - {name: reference_keys, description: "The references in the column and the text."}
      - {name: reference_shapes, description: "Their patterns, which the references of one series share."}
      - {name: country, description: "The ISO code."}
      - {name: city_key, description: "One spelling of the town."}
      - {name: postcode_key, description: "Without spaces, country prefix or leading zeros."}
      - {name: street_key, description: "The street's name, folded. From the address, else from the title."}
      - {name: house_number, description: "As written there, with any letter or range."}
      - {name: building_key, description: "For an address with no number, the name before its street."}
      - {name: may_be_district, description: "The address has neither a number nor a word such as `road`."}
      - {name: house_numbers, description: "Every plain number that it may stand for."}
      - {name: written_street_key, description: "For a listing with no address, the street that its text names."}
      - {name: written_number, description: "The house number beside that street."}
      - {name: unit_key, description: "The flat, from the column, the address, the title or the text."}
      - {name: side_key, description: "The side of the landing, after its floor where that is given: `2left`."}
      - {name: latitude, description: "Null for 0,0 and out of range."}
      - {name: longitude, description: "Null where the latitude is."}
      - {name: kind, description: "Flat, house, parking, premises or land."}
      - {name: offer_type, description: "As delivered, else `rent` where the price has a period."}
      - {name: currency, description: "As delivered."}
      - {name: stated_price, description: "The price for its own period; null if implausible."}
      - {name: price_period, description: "As delivered."}
      - {name: is_odd_price, description: "The price is not a round one."}
      - {name: price, description: "A rent by the month, or a sale price."}
      - {name: area_m2, description: "From the columns, else from the text."}
      - {name: is_area_stated, description: "The area is from a column."}
      - {name: is_round_in_feet, description: "The area is a round number of square feet."}
      - {name: rooms, description: "From the column, else from the text."}
      - {name: stated_bedrooms, description: "From the column alone."}
      - {name: bedrooms, description: "From the column, else from the text."}
      - {name: bathrooms, description: "Null if implausible."}
      - {name: floors, description: "Each floor that the column, the address or the text allows. A 0 in the column is left out."}
      - {name: floor_keys, description: "A key of `floors`."}
      - {name: stated_floor, description: "From the column alone."}
      - {name: unit_floor, description: "The floor that a unit such as 5D suggests."}
      - {name: likely_floor, description: "The first of `floors`, else `unit_floor`."}
      - {name: year_built, description: "Null if implausible."}
      - {name: amenity_keys, description: "The amenities' stems."}
      - {name: features, description: "Features that the text affirms, or denies with a leading minus."}
      - {name: photo_names, description: "What stays the same in each photo's address across sizes and mirrors."}
      - {name: posted_at, description: "As delivered."}
      - {name: title_key, description: "The title's distinct words, sorted."}
      - {name: title_own_words, description: "How many of them say more than size, kind, town and praise."}
      - {name: title_labels, description: "The bare numbers in the title, as in `Villa Rosa 3`."}
      - {name: text_key, description: "A fingerprint of the description's words."}
      - {name: word_count, description: "The description's length in words."}
      - {name: phrases, description: "The MinHash sketch of its phrases."}
      - {name: text_bands, description: "The LSH bands of `phrases`."}

  - name: property_shared_values
    description: |
      One row for each property listing and value that it shares with another. Exact positions are kept only where they are
      common, and addresses only where they are rare.

      Homes are told apart by size, price, place, unit and floor, so any number of true copies count as one towards
      `common_homes`. A position stays valid where its listings share one house number.
    columns:
      - {name: kind, description: "What the value is, such as `url`, `photo`, `text` (an LSH band) or `point`."}
      - {name: value_key, description: "A hash of the value."}
      - {name: is_common, description: "Many different homes share the value, so it is no evidence and no blocking key."}

  - name: property_profiles
    description: One row for each current property listing, with what depends on the other listings. Counts are levels.
    columns:
      - {name: version_key, description: "{{ doc('matching_version_key') }}"}
      - {name: place_key, description: "The town, else the postcode."}
      - {name: latitude, description: "Null where many homes share the position."}
      - {name: longitude, description: "Null where the latitude is."}
      - {name: has_common_title, description: "Many homes share the title."}
      - {name: has_template, description: "Many homes share some of the text."}
      - {name: own_words, description: "About how many words of the text are no template."}
      - {name: first_day, description: "When it was posted or first seen, in days since 1970."}
      - {name: seen_until, description: "When it was last seen, in days since 1970."}
      - {name: fingerprint, description: "A hash of all its main fields."}
      - {name: is_bare, description: "It has a position and an area, but no title, street or text."}
      - {name: sort_key, description: "{{ doc('matching_sort_key') }}"}
      - {name: alike_in_town, description: "How many homes of the town have about its area and price."}
      - {name: alike_in_postcode, description: "The same within its postcode."}
      - {name: alike_nearby, description: "How many homes close by have about its area, and its bedrooms."}
      - {name: alike_in_building, description: "How many homes at its address have about its area."}
      - {name: agency_share, description: "Its advertiser's share of the town's homes."}
      - {name: size_share, description: "For a bare listing, the share of the town's bare homes that have its size."}
      - {name: twins, description: "For a bare listing, how many close by have its size and floor."}

  - name: property_town_keys
    description: |
      One row for each property listing and blocking key made of its town or postcode and its figures.

      None is made where 128 or more listings look alike, since figures alone could not make a match there. Under a town key, a
      pair is passed over if its streets and numbers, or its positions, show two places.

  - name: property_weighted_keys
    description: |
      One row for each property listing and further blocking key that the weighted profile needs.

      Pairs that could only reach review are sought in full only where a cell about 900 m wide holds at most
      `weighted_review_block` listings.

  - name: property_keys
    description: |
      One row for each property listing and blocking key.

      - `identifier:url`, `identifier:reference`: a URL or canonical URL; a reference at one agency, or a long one in one town.
      - `fingerprint:fields`, `facts`, `description`: all main fields; all but the description; the description.
      - `block:minhash`, `photo`, `title`, `short_reference`: one of 8 bands of the description's sketch; a photo; a rare title; a
        short reference in one town.
      - `block:address`: a rare address anywhere; in one town or postcode, a street with any of the house's numbers, or with the
        unit.
      - `block:cell_area`, `cell_price`, `spot`: an area within 200 m; bedrooms and a price to 1.5% within 150 m; a position
        within 20 m.
      - `block:town_area_price`, `town_area`, `town_price`, `street_price`, `agency_price`: a town or postcode and those facts,
        where a position or address is lacking.

      Cells lie on shifted grids, so these distances hold across any border, and many pairs up to three times as far apart meet
      too. An oversized block is ordered by unit, floor, area and price.

  - name: property_blocks
    description: One row for each property listing and blocking key that stands, given who else has it.

  - name: property_comparisons
    description: >
      One row for each candidate pair of property listings, with how far each fact agrees. Null where a side lacks it. A
      cache.

  - name: property_evidence
    description: One row for each candidate pair of property listings, with the facts that its signals are made from.

  - name: property_signals
    description: >
      One row for each candidate pair of property listings, with a column for each signal. Null is no evidence.
    columns:
      - {name: key_a, description: "{{ doc('matching_key_a') }}"}
      - {name: key_b, description: "{{ doc('matching_key_b') }}"}
      - {name: url, description: "One page."}
      - {name: reference, description: "1 for one reference, 0 for one that is too short to be sure of."}
      - {name: next_reference, description: "Another number of one agency's series: the days between the two adverts."}
      - {name: other_reference, description: "One agency's references, of different series."}
      - {name: photos, description: "The number of photos in common."}
      - {name: description, description: "How far the texts agree, discounted if they are short or a template."}
      - {name: other_description, description: "How far one agency's two texts agree."}
      - {name: title, description: "How far the titles agree, unless both are common."}
      - {name: other_number_in_title, description: "How far two titles agree that number the home differently."}
      - {name: equal_fields, description: "For rows equal in all main fields, how much they hold that is unusual."}
      - name: round_figures
        description: >
          The gap in area or price, where a town and round figures are all that is in common. It replaces the signals of the
          facts, and such a pair reaches review at most.
      - {name: one_round_figure, description: "The same where only one of the two figures can be compared."}
      - {name: advertiser, description: "One agency: how rare it is in the town."}
      - {name: phone, description: "One phone under different advertisers."}
      - {name: rival_agencies, description: "Two agencies with only figures in common; 0 if both areas are round."}
      - {name: opposite_feature, description: "One text affirms a feature that the other denies."}
      - {name: other_kind, description: "0 for a flat against a house, 1 for any other two kinds."}
      - {name: building, description: "One street, and one house number or building name."}
      - {name: unit, description: "1 for one unit of one building, 0.5 for one house or for one unit of one street, 0 for one unit elsewhere."}
      - {name: floor_of_unit, description: "How far one's floor is from that which the other's unit suggests."}
      - {name: other_building, description: "Two addresses with no number name two buildings."}
      - {name: street, description: "Short of one building: 1 for one street, 0.5 for what may be one district, 0 for two."}
      - {name: other_address, description: "Two streets with numbers: the metres between them."}
      - {name: street_in_text, description: "From 1 to -1, how a street named in the text agrees."}
      - {name: other_town, description: "1 where the towns or countries differ, 0.5 where one town lies within or beside the other."}
      - {name: other_postcode, description: "The postcodes differ."}
      - {name: exact_area, description: "The gap in square metres between two areas with decimals."}
      - {name: other_area, description: "The gap in price, where the areas are as far apart as two lots'."}
      - name: price_change
        description: >
          The gap in price, as a share, where a text, reference, photos or unit ties the two, or one follows the other at an
          address. It is gentler than `price`.
      - {name: second_advert, description: "That gap for two adverts of one agency that are open at once on one portal."}
      - {name: posted_apart, description: "Days between the postings."}
      - {name: off_market, description: "Days between one's last sighting and the other's first."}
      - {name: look_alikes_in_town, description: "The log of how many homes in the town look the same."}
      - {name: look_alikes_in_building, description: "The log of how many homes in the building look the same."}
      - {name: distance, description: "Metres between the positions."}
      - {name: area, description: "The gap in area, as a share."}
      - {name: price, description: "The gap in price, as a share."}
      - {name: odd_price, description: "That gap, where two prices that are not round all but agree."}
      - {name: rooms, description: "The difference in rooms."}
      - {name: bedrooms, description: "The difference in bedrooms."}
      - {name: bathrooms, description: "The difference in bathrooms."}
      - {name: floor, description: "1 for one floor, 0.5 where both say 0, and 0 for two."}
      - {name: year_built, description: "The difference in years."}
      - {name: amenities, description: "The Jaccard similarity of the amenities."}
      - {name: look_alikes_nearby, description: "The log of how many homes close by look the same."}
      - {name: repost_distance, description: "Metres apart. The `repost_` signals replace those of place, facts and price for two bare records of one source."}
      - {name: repost_area, description: "The gap in square metres."}
      - {name: repost_usual_size, description: "The log of the share of the town's homes that have this size."}
      - {name: repost_twins, description: "How many homes close by have this size and floor."}
      - {name: repost_price, description: "The gap in price, as a share."}
      - {name: repost_rooms, description: "The largest difference in rooms, bedrooms or bathrooms."}
      - {name: repost_floor, description: "As `floor`."}
      - {name: repost_year_built, description: "The difference in years."}
      - {name: repost_same_amenities, description: "The number of amenities, where the lists are equal."}
      - {name: repost_other_amenities, description: "The number of amenities that only one has."}
      - {name: repost_other_fields, description: "How many of the year and the floor only one gives."}
      - {name: repost_look_alikes, description: "As `look_alikes_nearby`."}

  - name: property_weighted_scores
    description: |
      One row for each candidate pair of property listings, scored by the weighted profile. Empty while that is off.

      Distance and price agree less and less, evenly, between their `weighted_near_…` and `weighted_far_…` parameters. Bedrooms
      are those of the columns. The address is the normalised Levenshtein similarity of house number and street, and the title the
      Jaccard similarity of its words, without stop words. A common position counts as missing.

  - name: property_scores
    description: >
      One row for each candidate pair of property listings, scored by the fitted model or by the weighted profile.
    columns:
      - {name: key_a, description: "{{ doc('matching_key_a') }}"}
      - {name: key_b, description: "{{ doc('matching_key_b') }}"}
      - {name: score, description: "{{ doc('matching_score') }}"}
      - {name: signals, description: "{{ doc('matching_signals') }}"}
      - {name: barred_by, description: "{{ doc('matching_barred_by') }}"}
      - {name: duplicate_kind, description: "{{ doc('matching_duplicate_kind') }}"}
      - {name: stand_in_key, description: "{{ doc('matching_stand_in_key') }}"}

  - name: property_traits
    description: |
      One row for each property listing and value of it that a hard rule compares.

      - `house number` parts 12 from 14 or 12A, and 9/14 from 9/15. It spares 31 and 31-33, 6 and 812/6, and 12A and flat A of 12.
      - `unit` and `door side` part 2 from 5, 2B from 3B, and left from right. They spare 2B and B, and left and unit 5.
      - `floor` parts 2 from 5. It spares 4 and "4th and 5th floor", a 0 in a column and 4, and 4 and 5 for unit 502.
      - `area` parts stated areas that differ by more than both `area_veto_share` and `area_veto_m2`. It spares an area read from
        the text, and allows `named_area_factor` times the gap for one unit or reference.
    columns:
      - {name: version_key, description: "{{ doc('matching_version_key') }}"}
      - {name: rule, description: "{{ doc('matching_rule') }}"}
      - {name: test, description: "{{ doc('matching_test') }}"}
      - {name: scope, description: "{{ doc('matching_scope') }}"}
      - {name: value, description: "{{ doc('matching_value') }}"}
      - {name: agreement_key, description: "{{ doc('matching_agreement_key') }}"}
      - {name: is_exact, description: "{{ doc('matching_is_exact') }}"}

  - name: property_records
    description: "One row for each home: its golden record, before the gate."
