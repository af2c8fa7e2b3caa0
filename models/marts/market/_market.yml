models:
  - name: price_history
    description: One row for each listing and change of price, its first price included.
    data_tests:
      - onelisting.keyed_by:
          name: price_history_has_no_repeated_or_null_key
          arguments: {columns: [listing_id, observed_at]}
    columns:
      - {name: listing_id, data_type: string, description: "{{ doc('ol_listing_id') }}"}
      - {name: entity_id, data_type: string, description: "{{ doc('ol_entity_id') }}"}
      - {name: observed_at, data_type: timestamp, description: "{{ doc('ol_observed_at') }}"}
      - {name: replaced_at, data_type: timestamp, description: "When the listing's next price was observed; null for its latest."}
      - {name: price, data_type: double, description: "{{ doc('ol_price') }}"}
      - {name: previous_price, data_type: double, description: "The price before, if it was on the same terms."}
      - {name: currency, data_type: string, description: "{{ doc('ol_currency') }}"}
      - {name: price_period, data_type: string, description: "{{ doc('ol_price_period') }}"}
      - {name: offer_type, data_type: string, description: "{{ doc('ol_offer_type') }}"}

  - name: entity_price_history
    description: One row for each entity, kind of offer and change in the range of prices that its listings ask.
    data_tests:
      - onelisting.keyed_by:
          name: entity_price_history_has_no_repeated_or_null_key
          arguments: {columns: [entity_id, observed_at], nullable: [offer_type, currency, price_period]}
    columns:
      - {name: entity_id, data_type: string, description: "{{ doc('ol_entity_id') }}"}
      - {name: offer_type, data_type: string, description: "{{ doc('ol_offer_type') }}"}
      - {name: currency, data_type: string, description: "{{ doc('ol_currency') }}"}
      - {name: price_period, data_type: string, description: "{{ doc('ol_price_period') }}"}
      - {name: observed_at, data_type: timestamp, description: "{{ doc('ol_observed_at') }}"}
      - {name: lowest_price, data_type: double, description: The lowest price asked from then on.}
      - {name: highest_price, data_type: double, description: The highest price asked from then on.}

  - name: offers
    description: One row for each listing of an entity that has several, to set their terms side by side.
    data_tests:
      - onelisting.keyed_by:
          name: offers_has_no_repeated_or_null_key
          arguments: {columns: [listing_id]}
    columns:
      - {name: entity_id, data_type: string, description: "{{ doc('ol_entity_id') }}"}
      - {name: listing_id, data_type: string, description: "{{ doc('ol_listing_id') }}"}
      - {name: source, data_type: string, description: "{{ doc('ol_source') }}"}
      - {name: advertiser, data_type: string, description: "{{ doc('ol_advertiser') }}"}
      - {name: url, data_type: string, description: "{{ doc('ol_url') }}"}
      - {name: offer_type, data_type: string, description: "{{ doc('ol_offer_type') }}"}
      - {name: price, data_type: double, description: "{{ doc('ol_price') }}"}
      - {name: currency, data_type: string, description: "{{ doc('ol_currency') }}"}
      - {name: price_period, data_type: string, description: "{{ doc('ol_price_period') }}"}
      - {name: above_lowest_open_price, data_type: double, description: How much more it asks than the cheapest open listing on the same terms.}
      - {name: first_seen_at, data_type: timestamp, description: "{{ doc('ol_first_seen_at') }}"}
      - {name: last_seen_at, data_type: timestamp, description: "{{ doc('ol_last_seen_at') }}"}
      - {name: is_open, data_type: boolean, description: "{{ doc('ol_is_open') }}"}

  - name: relistings
    description: "One row for each listing that began after the earlier ones of its entity had ended: on its own source, or else on all."
    data_tests:
      - onelisting.keyed_by:
          name: relistings_has_no_repeated_or_null_key
          arguments: {columns: [listing_id]}
    columns:
      - {name: entity_id, data_type: string, description: "{{ doc('ol_entity_id') }}"}
      - {name: domain, data_type: string, description: "{{ doc('ol_domain') }}"}
      - {name: listing_id, data_type: string, description: "{{ doc('ol_listing_id') }}"}
      - {name: previous_listing_id, data_type: string, description: The listing that it follows.}
      - {name: relisted_at, data_type: timestamp, description: When it was first seen.}
      - {name: gap_days, data_type: double, description: "Days from the earlier listing's closing, or else its last sighting, to this one's posting."}
      - {name: price, data_type: double, description: "{{ doc('ol_price') }}"}
      - {name: previous_price, data_type: double, description: "The earlier listing's last price."}
      - {name: price_change, data_type: double, description: "`price` less `previous_price`, if they are on the same terms."}
      - {name: currency, data_type: string, description: "{{ doc('ol_currency') }}"}
      - {name: price_period, data_type: string, description: "{{ doc('ol_price_period') }}"}

  - name: time_on_market
    description: One row for each vacancy and home, with its time on offer across all its listings.
    columns:
      - {name: entity_id, data_type: string, description: "{{ doc('ol_entity_id') }}", data_tests: [unique, not_null]}
      - {name: domain, data_type: string, description: "{{ doc('ol_domain') }}"}
      - {name: first_offered_at, data_type: timestamp, description: "When it was first posted or seen; null if it had closed by then and gives no posting time."}
      - {name: last_offered_at, data_type: timestamp, description: "When it closed, or else was last seen; null if it came closed, with no date."}
      - {name: days_on_market, data_type: double, description: "Days on offer, without the gaps in which no listing was open. Only a lower bound unless `is_end_observed`."}
      - {name: days_since_first_offered, data_type: double, description: "Days from first to last offer, gaps included."}
      - {name: spells, data_type: bigint, description: Unbroken stretches on offer.}
      - {name: listing_count, data_type: bigint, description: "{{ doc('ol_listing_count') }}"}
      - {name: is_open, data_type: boolean, description: "{{ doc('ol_is_open') }}"}
      - {name: is_end_observed, data_type: boolean, description: "It closed at a known time, rather than being open, lost from sight or closed before it was first seen."}

  - name: open_listings_daily
    description: One row for each domain and UTC day, with what was open at the day's end. For jobs, the open vacancies. Restated by every run.
    data_tests:
      - onelisting.keyed_by:
          name: open_listings_daily_has_no_repeated_or_null_key
          arguments: {columns: [domain, day]}
    columns:
      - {name: domain, data_type: string, description: "{{ doc('ol_domain') }}"}
      - {name: day, data_type: date, description: "{{ doc('ol_day') }}"}
      - {name: total_open, data_type: bigint, description: Open listings.}
      - {name: unique_open, data_type: bigint, description: Entities with an open listing.}
