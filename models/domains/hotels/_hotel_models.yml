models:
  - name: hotel_normalised
    description: One row for each version of a hotel or short-term rental, in the forms that are compared. A cache.
    columns:
      - {name: version_key, description: "{{ doc('matching_version_key') }}"}
      - {name: site, description: "The board if the file names one, else the source."}
      - name: name_words
        description: >
          The name, else the title, without articles, star ratings, the kind of lodging or the town: `Hôtel d'Argenson Paris ***`
          gives `argenson`.
      - {name: first_word, description: "The first of `name_words`."}
      - {name: sorted_words, description: "`name_words` in alphabetical order, with no spaces."}
      - {name: name_run, description: "The name with the town, and with no spaces."}
      - name: name_sound
        description: >
          `name_words` spelt by ear, in Latin letters. Greek, Cyrillic, Armenian and Georgian are read letter by letter; other
          scripts meet Latin as whole names, by sound or by consonants.
      - {name: consonants, description: "The first two consonants of `name_sound`, which any script keeps."}
      - {name: name_asides, description: "Words that another source may leave out: the town, an owner, a former name."}
      - {name: kinds, description: "Bits for what the name says is let: 1 rooms, 2 beds, 4 flats, 8 pitches."}
      - {name: brand, description: "The chain's brand, if the vocabulary has it. `Holiday Inn Express` is not `Holiday Inn`."}
      - name: is_rental
        description: >
          One flat or room, rather than an establishment: its name or `property_type` says flat, studio, room or entire, or it has
          `bedrooms`.
      - {name: is_other_business, description: "The name is that of a bar, a shop or the like."}
      - name: trade
        description: >
          What the place is, if its name reads as a hotel's café, spa, shop or the like: `The Spa at Hotel Sol`, but not `Hotel
          Sol & Spa`.
      - {name: is_inside_hotel, description: "The name says which hotel that is in."}
      - {name: trades_named, description: "Every such trade in the name, even as a hotel's boast."}
      - {name: title_key, description: "A rental's title, folded, with every word in order."}
      - {name: title_units, description: "The codes in it that may number a unit."}
      - {name: room_name, description: "The blue of a blue room."}
      - {name: floors, description: "The floors that the title gives."}
      - {name: told_bedrooms, description: "`bedrooms`, else the title's count."}
      - {name: letting, description: "`whole`, `room` or `bed`, from the property type."}
      - {name: has_town, description: "The name holds the town."}
      - {name: street, description: "The street's name, folded and in Latin letters."}
      - {name: house_number, description: "As written, with any letter or range."}
      - {name: unit, description: "The flat or suite."}
      - {name: postcode, description: "Without spaces, country prefix or leading zeros."}
      - {name: address_words, description: "All the words of the address, sorted."}
      - {name: address_numbers, description: "All the numbers of the address, sorted."}
      - {name: is_plain_address, description: "The address is only a street and one number."}
      - {name: city, description: "One spelling of the town."}
      - {name: state, description: "Given only where towns are known by their state."}
      - {name: country, description: "The ISO code."}
      - {name: latitude, description: "Null for 0,0. Exchanged with the longitude where it is past 90."}
      - {name: longitude, description: "Null where the latitude is."}
      - {name: phone_key, description: "The last eight digits."}
      - {name: email_key, description: "In lower case."}
      - {name: website_key, description: "Without tracking."}
      - {name: url, description: "The canonical URL, else the page's, as delivered."}
      - {name: url_stub, description: "The end of the URL's path, which all its spellings share."}
      - {name: reference_key, description: "A supplier's code or a licence number, without punctuation."}
      - {name: stars, description: "Null if implausible."}
      - {name: bedrooms, description: "As delivered."}
      - {name: bathrooms, description: "As delivered."}
      - {name: currency, description: "As delivered."}
      - {name: price, description: "Null if implausible."}
      - {name: photo_urls, description: "As delivered."}
      - {name: text_key, description: "A fingerprint of the description. Only rentals and listings with no house number have their text read."}
      - {name: text_sketch, description: "The description's MinHash sketch."}
      - {name: text_bands, description: "The sketch's LSH bands."}

  - name: hotel_templates
    description: >
      One row for each current hotel listing whose text has phrases that its site also shows for another place in the town.
    columns:
      - {name: template_bits, description: "One bit for each bin of the text's sketch that holds such a phrase."}

  - name: hotel_profiles
    description: |
      One row for each current hotel listing, with what depends on the other listings.

      A value's term frequency is the number of different hotels that carry it on an average site, as a ratio of levels, so copies
      of one hotel count once. A value that too many share is unknown, which removes call centres and city-centre pins. Rentals
      may share a pin up to 16. A position with two decimals at most is coarse.
    columns:
      - {name: version_key, description: "{{ doc('matching_version_key') }}"}
      - {name: place_key, description: "The town."}
      - name: name_weights
        description: >
          For each of `name_words`, from 0 (everywhere) to 1 (only here). Well-known words such as `grand` are light however small
          the workspace is.
      - {name: name_weight, description: "The sum of `name_weights`."}
      - {name: rarest_word, description: "The sound of the word of the name that weighs most."}
      - {name: other_word, description: "A second word to seek the name by."}
      - {name: name_frequency, description: "How many hotels have this name on an average site."}
      - {name: title_frequency, description: "How many rentals in the town have this title on an average site."}
      - {name: door_frequency, description: "How many hotels have this door on an average site."}
      - {name: address_frequency, description: "How many hotels, in any town, have this address's words and numbers."}
      - {name: template_bits, description: "From `hotel_templates`, or 0."}
      - {name: text_frequency, description: "How many hotels have this description on an average site."}
      - {name: phone_key, description: "A hash of the phone; null once `crowd_at` hotels share it."}
      - {name: email_key, description: "A hash of the e-mail address; null once `crowd_at` hotels share it."}
      - {name: website_key, description: "A hash of the website; null once `crowd_at` hotels share it."}
      - {name: url_key, description: "A hash of the URL; null once `crowd_at` hotels share it."}
      - {name: reference_key, description: "A hash of the reference; null once `crowd_at` hotels share it."}
      - {name: text_key, description: "A hash of the description; null once `crowd_at` hotels share it."}
      - {name: latitude, description: "Null if coarse, or once `crowd_at` hotels, or a building's worth of rentals, share the position."}
      - {name: longitude, description: "Null where the latitude is."}

  - name: hotel_photos
    description: |
      One row for each current hotel listing and photo that shows it, rather than a logo or a host's street.

      A photo stops counting once sites show it under two names.

  - name: hotel_keys
    description: |
      One row for each hotel listing and blocking key.

      - `identifier:url`, `identifier:reference`: a page, or a reference.
      - `fingerprint:name_and_address`, `name_and_position`: name and kind, with the address or a spot some 200 m wide.
      - `fingerprint:description`, `block:description`: a text, or an LSH band of it within a town.
      - `block:name`, `address`, `title`: a name, only within a town if it is common; a rare address; a rental's title within a
        town.
      - `block:cell_and_initials`: a cell, or neighbouring ones, and the first three letters of the first or the rarest word.
      - `block:city_and_word`, `consonants`: a town, the rarest word and the first letters, all by sound; across scripts, a place
        and two consonants.
      - `block:city_and_door`, `postcode_and_door`, `door_and_initials`: a house number and the start of the street.
      - `block:phone`, `website`, `photo`, `rental_pin`, `cell_and_unit`: that value.
      - `block:country_and_word`, `town_and_word`, `postcode_and_…`, `number_and_name`, `street_and_name`: looser keys, among
        listings with no position.

  - name: hotel_blocking_fields
    description: One row for each current hotel listing, with the fields that its blocking keys are made of and sorted by.

  - name: hotel_screenings
    description: |
      One row for each candidate pair of hotel versions, with whether it is alike enough to be compared in full. A cache.

      Only a pair with no phone, page, reference, text or photos to go on is screened. The more its places disagree, the more
      alike its names must be. One house number counts for nothing on two streets that lie apart, or in two towns.
    columns:
      - {name: is_alike, description: "False where neither name nor place agrees enough to compare further."}
      - {name: degrees, description: "The larger of the gaps in latitude and longitude."}

  - name: hotel_comparisons
    description: |
      One row for each candidate pair of hotel versions that passes screening, with every comparison that no other listing bears
      on. A cache.

      Names are set word against word. A typo, a spelling by ear, or a word joined in one name and split in the other counts as
      shared. A word that names the other listing's town or street counts for nothing. Positions allow for exchanged columns and
      lost signs.
    columns:
      - {name: shared_a, description: "One bit for each word of the first name that the second has too."}
      - {name: is_titled, description: "One is a rental with no address, so the names are compared as titles."}
      - {name: is_facility, description: "True if one is surely a hotel's café or the like; false if it may be."}
      - {name: own_a, description: "One bit for each word that it alone has, and that does not name the place."}

  - name: hotel_word_pairs
    description: One row for each pair of alike hotels whose names differ, with the weight of the words that they share and add.

  - name: hotel_agreements
    description: >
      One row for each pair of current hotels that are at all alike: field by field, how the two compare. Null where
      either does not say.

  - name: hotel_signals
    description: One row for each candidate pair of hotels, with the signals that the score adds up. Null is no evidence.
    columns:
      - {name: key_a, description: "{{ doc('matching_key_a') }}"}
      - {name: key_b, description: "{{ doc('matching_key_b') }}"}
      - {name: unlike, description: "The pair failed screening, and has no other signal."}
      - {name: name_shared, description: "The weight of the words that the names share."}
      - {name: name_overlap, description: "That weight as a share of both names."}
      - {name: name_containment, description: "That weight as a share of the shorter name."}
      - {name: name_letters, description: "The likeness of the names letter by letter."}
      - {name: other_name, description: "The names have next to nothing in common."}
      - {name: longer_name, description: "The weight that one name adds, where no street or position vouches for the pair."}
      - {name: namesakes, description: "The log of how many hotels bear the name, away from one address."}
      - {name: transliteration, description: "How many consonants' worth two names in different scripts share, if they are one."}
      - {name: brand_on_spot, description: "One brand, within a corner's distance (100 m)."}
      - {name: shown_apart, description: "Two or more sites each show both names."}
      - {name: title_shared, description: "The weight of the words that two titles share."}
      - {name: title_overlap, description: "That weight as a share of both titles."}
      - {name: same_title, description: "Equal titles: the log of how many rentals in the town have it."}
      - {name: swapped_word, description: "The titles are one form, filled in with another word or two that are not praise."}
      - {name: title_unit, description: "1 for one unit in both titles, 0.5 for a unit in one, 0 for two units or named rooms."}
      - {name: other_floor, description: "The titles give different floors."}
      - {name: other_layout, description: "How many of bedrooms, bathrooms and what is let differ."}
      - {name: price_gap, description: "The log of the ratio of two rentals' prices."}
      - {name: stock_name, description: "A bare chain name, or a stock name of a rental with an address."}
      - {name: sister_brand, description: "Another brand or tier, such as `Express`."}
      - {name: numbered, description: "One name ends in a number or letter of its own."}
      - {name: other_kind, description: "From 0 for one kind of lodging to 3 for kinds with nothing in common."}
      - {name: not_lodging, description: "1 if one looks like a business or a street, 2 if it is a hotel's café, spa or shop."}
      - {name: same_address, description: "One door: the log of how many hotels share it."}
      - {name: other_address, description: "Two plain addresses on different streets."}
      - {name: street, description: "The likeness of the streets, where both have a house number."}
      - {name: street_without_number, description: "The likeness of the streets otherwise."}
      - {name: address, description: "The likeness of all the addresses' words."}
      - {name: house_number, description: "How the numbers agree on one street."}
      - {name: number_elsewhere, description: "How the numbers agree otherwise."}
      - {name: distance, description: "log10 of the metres plus 10, where the positions can be trusted."}
      - {name: rental_distance, description: "The same for a rental with no address, whose pin sites may blur by 300 m."}
      - {name: postcode, description: "How the postcodes agree, where the distance is unknown."}
      - {name: city, description: "How the towns agree, where the distance is unknown."}
      - {name: other_town_in_name, description: "The names give two towns."}
      - {name: other_town, description: "Both town and postcode differ, and the distance is unknown."}
      - {name: other_state, description: "The states or countries differ."}
      - {name: no_common_place, description: "Nothing puts the two in one place."}
      - {name: star_gap, description: "The difference in stars."}
      - {name: contact, description: "1 for one phone or e-mail address, 0.5 for one website, 0 for other phones."}
      - {name: renamed, description: "One phone and one address under unrelated names."}
      - {name: same_url, description: "One page."}
      - {name: same_reference, description: "One supplier's code or licence number."}
      - {name: description, description: "How much of the shorter text is in the longer, templates aside."}
      - {name: template, description: "The same with templates, where `description` shows no copy."}
      - {name: photos, description: "The number of photos in common."}
      - {name: better_match, description: "How much liker another listing on the other's site is."}
      - {name: better_rental, description: "The same for a rental with no address."}
      - {name: same_site, description: "One site shows both; from 1 to 3 as their differences count for more."}

  - name: hotel_scores
    description: One row for each candidate pair of hotels, with the probability that it is one hotel.
    columns:
      - {name: key_a, description: "{{ doc('matching_key_a') }}"}
      - {name: key_b, description: "{{ doc('matching_key_b') }}"}
      - {name: score, description: "{{ doc('matching_score') }}"}
      - {name: signals, description: "{{ doc('matching_signals') }}"}
      - {name: barred_by, description: "{{ doc('matching_barred_by') }}"}
      - {name: duplicate_kind, description: "{{ doc('matching_duplicate_kind') }}"}
      - {name: stand_in_key, description: "{{ doc('matching_stand_in_key') }}"}

  - name: hotel_traits
    description: |
      One row for each hotel listing and value of it that a hard rule compares.

      - `sibling` parts names that each extend a shared one by a word or two. It spares the bare name, which joins one of them;
        typos, synonyms and towns; a rebranding that keeps its phone; and rentals with no address. At one door it needs a
        contrast: one word swapped after the first, or only well-known words. For one brand at one door, or five shared words,
        only a number or a compass point will do.
      - `kind_of_lodging` parts a hotel or hostel from its apartments or campsite. It spares aparthotels and names with no kind.
      - `house_number` parts two numbers of one street. It spares ranges, mistyped numbers, and a hotel (but not a rental) within
        20 numbers under the same name, with no other kind or phone.
      - `unit` parts rentals whose addresses give two units.
      - `bedrooms` parts counts that differ by two or more. A studio counts as one bedroom.
    columns:
      - {name: version_key, description: "{{ doc('matching_version_key') }}"}
      - {name: rule, description: "{{ doc('matching_rule') }}"}
      - {name: test, description: "{{ doc('matching_test') }}"}
      - {name: scope, description: "{{ doc('matching_scope') }}"}
      - {name: value, description: "{{ doc('matching_value') }}"}
      - {name: agreement_key, description: "{{ doc('matching_agreement_key') }}"}
      - {name: is_exact, description: "{{ doc('matching_is_exact') }}"}

  - name: hotel_records
    description: "One row for each hotel or short-term rental: its golden record, before the gate."
