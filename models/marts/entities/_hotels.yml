models:
  - name: hotels
    description: One row for each hotel or short-term rental, its golden record.
    data_tests:
      - onelisting.keyed_by:
          name: hotels_has_no_repeated_or_null_key
          arguments: {columns: [entity_id]}
    columns:
      - {name: entity_id, data_type: string, description: "{{ doc('ol_entity_id') }}"}
      - {name: primary_listing_id, data_type: string, description: "{{ doc('ol_primary_listing_id') }}"}
      - {name: listing_count, data_type: bigint, description: "{{ doc('ol_listing_count') }}"}
      - {name: source_count, data_type: bigint, description: "{{ doc('ol_source_count') }}"}
      - {name: name, data_type: string, description: "{{ doc('ol_name') }}"}
      - {name: stars, data_type: double, description: "{{ doc('ol_stars') }}"}
      - {name: url, data_type: string, description: "{{ doc('ol_url') }}"}
      - {name: canonical_url, data_type: string, description: "{{ doc('ol_canonical_url') }}"}
      - {name: title, data_type: string, description: "{{ doc('ol_title') }}"}
      - {name: description, data_type: string, description: "{{ doc('ol_description') }}"}
      - {name: advertiser, data_type: string, description: "{{ doc('ol_advertiser') }}"}
      - {name: reference, data_type: string, description: "{{ doc('ol_reference') }}"}
      - {name: address, data_type: string, description: "{{ doc('ol_address') }}"}
      - {name: unit, data_type: string, description: "{{ doc('ol_unit') }}"}
      - {name: postcode, data_type: string, description: "{{ doc('ol_postcode') }}"}
      - {name: city, data_type: string, description: "{{ doc('ol_city') }}"}
      - {name: region, data_type: string, description: "{{ doc('ol_region') }}"}
      - {name: country, data_type: string, description: "{{ doc('ol_country') }}"}
      - {name: latitude, data_type: double, description: "{{ doc('ol_latitude') }}"}
      - {name: longitude, data_type: double, description: "{{ doc('ol_longitude') }}"}
      - {name: price, data_type: double, description: "{{ doc('ol_price') }}"}
      - {name: currency, data_type: string, description: "{{ doc('ol_currency') }}"}
      - {name: price_period, data_type: string, description: "{{ doc('ol_price_period') }}"}
      - {name: phone, data_type: string, description: "{{ doc('ol_phone') }}"}
      - {name: email, data_type: string, description: "{{ doc('ol_email') }}"}
      - {name: website, data_type: string, description: "{{ doc('ol_website') }}"}
      - name: photo_urls
        data_type: &texts "{{ 'array<string>' if target.type == 'spark' else 'string[]' }}"
        description: "{{ doc('ol_photo_urls') }}"
      - {name: amenities, data_type: *texts, description: "{{ doc('ol_amenities') }}"}
      - {name: posted_at, data_type: timestamp, description: "{{ doc('ol_posted_at') }}"}
      - {name: expires_at, data_type: timestamp, description: "{{ doc('ol_expires_at') }}"}
      - {name: status, data_type: string, description: "{{ doc('ol_status') }}"}
      - {name: board, data_type: string, description: "{{ doc('ol_board') }}"}
      - {name: first_seen_at, data_type: timestamp, description: "{{ doc('ol_first_seen_at') }}"}
      - {name: last_seen_at, data_type: timestamp, description: "{{ doc('ol_last_seen_at') }}"}
      - {name: closed_at, data_type: timestamp, description: "{{ doc('ol_closed_at') }}"}
      - {name: is_open, data_type: boolean, description: "{{ doc('ol_is_open') }}"}
      - {name: exported_at, data_type: timestamp, description: "{{ doc('ol_exported_at') }}"}
      - {name: urls, data_type: *texts, description: "{{ doc('ol_urls') }}"}
      - {name: phones, data_type: *texts, description: "{{ doc('ol_phones') }}"}
      - {name: emails, data_type: *texts, description: "{{ doc('ol_emails') }}"}
      - {name: other_columns, data_type: string, description: "{{ doc('ol_golden_other_columns') }}"}
