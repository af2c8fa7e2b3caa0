models:
  - name: listings
    description: One row for each listing, as last delivered, empty values included.
    columns:
      - {name: listing_id, data_type: string, description: "{{ doc('ol_listing_id') }}", data_tests: [unique, not_null]}
      - {name: domain, data_type: string, description: "{{ doc('ol_domain') }}"}
      - {name: source, data_type: string, description: "{{ doc('ol_source') }}"}
      - {name: source_listing_id, data_type: string, description: "{{ doc('ol_source_listing_id') }}"}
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
      - name: closed_reason
        data_type: string
        description: >
          Why it is not open: closed_at, status, expired, absent or stale. `closed_at` is then, in that order: as given, the
          first export of that closed stretch, `expires_at`, the export that lacks it, or null.
      - {name: company, data_type: string, description: "{{ doc('ol_company') }}"}
      - {name: company_id, data_type: string, description: "{{ doc('ol_company_id') }}"}
      - {name: location, data_type: string, description: "{{ doc('ol_location') }}"}
      - {name: locations, data_type: *texts, description: "{{ doc('ol_locations') }}"}
      - {name: apply_url, data_type: string, description: "{{ doc('ol_apply_url') }}"}
      - {name: salary, data_type: string, description: "{{ doc('ol_salary') }}"}
      - {name: salary_min, data_type: double, description: "{{ doc('ol_salary_min') }}"}
      - {name: salary_max, data_type: double, description: "{{ doc('ol_salary_max') }}"}
      - {name: salary_period, data_type: string, description: "{{ doc('ol_salary_period') }}"}
      - {name: employment_type, data_type: string, description: "{{ doc('ol_employment_type') }}"}
      - {name: is_remote, data_type: boolean, description: "{{ doc('ol_is_remote') }}"}
      - {name: found_on_first_read, data_type: boolean, description: "{{ doc('ol_found_on_first_read') }}"}
      - {name: labels, data_type: *texts, description: "{{ doc('ol_labels') }}"}
      - {name: offer_type, data_type: string, description: "{{ doc('ol_offer_type') }}"}
      - {name: property_type, data_type: string, description: "{{ doc('ol_property_type') }}"}
      - {name: area_m2, data_type: double, description: "{{ doc('ol_area_m2') }}"}
      - {name: area_sqft, data_type: double, description: "{{ doc('ol_area_sqft') }}"}
      - {name: rooms, data_type: double, description: "{{ doc('ol_rooms') }}"}
      - {name: bedrooms, data_type: int, description: "{{ doc('ol_bedrooms') }}"}
      - {name: bathrooms, data_type: double, description: "{{ doc('ol_bathrooms') }}"}
      - {name: floor, data_type: int, description: "{{ doc('ol_floor') }}"}
      - {name: year_built, data_type: int, description: "{{ doc('ol_year_built') }}"}
      - {name: name, data_type: string, description: "{{ doc('ol_name') }}"}
      - {name: stars, data_type: double, description: "{{ doc('ol_stars') }}"}
      - {name: other_columns, data_type: string, description: "JSON: the delivered columns that map onto none of these."}
      - {name: file, data_type: string, description: "{{ doc('ol_file') }}"}
      - {name: row_number, data_type: bigint, description: "{{ doc('ol_row_number') }}"}

  - name: listing_redirects
    description: One row for each ID that a listing had before its key changed, as by a rename of its source.
    columns:
      - {name: former_listing_id, data_type: string, description: The ID that it had., data_tests: [unique, not_null]}
      - {name: listing_id, data_type: string, description: "{{ doc('ol_listing_id') }}"}
