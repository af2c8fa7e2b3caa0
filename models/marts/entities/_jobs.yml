models:
  - name: jobs
    description: One row for each vacancy, its golden record.
    data_tests:
      - onelisting.keyed_by:
          name: jobs_has_no_repeated_or_null_key
          arguments: {columns: [entity_id]}
    columns:
      - {name: entity_id, data_type: string, description: "{{ doc('ol_entity_id') }}"}
      - {name: primary_listing_id, data_type: string, description: "{{ doc('ol_primary_listing_id') }}"}
      - {name: listing_count, data_type: bigint, description: "{{ doc('ol_listing_count') }}"}
      - {name: source_count, data_type: bigint, description: "{{ doc('ol_source_count') }}"}
      - {name: company, data_type: string, description: "{{ doc('ol_company') }}"}
      - {name: company_id, data_type: string, description: "{{ doc('ol_company_id') }}"}
      - {name: location, data_type: string, description: "{{ doc('ol_location') }}"}
      - name: locations
        data_type: &texts "{{ 'array<string>' if target.type == 'spark' else 'string[]' }}"
        description: "{{ doc('ol_locations') }}"
      - {name: apply_url, data_type: string, description: "{{ doc('ol_apply_url') }}"}
      - {name: salary, data_type: string, description: "{{ doc('ol_salary') }}"}
      - {name: salary_min, data_type: double, description: "{{ doc('ol_salary_min') }}"}
      - {name: salary_max, data_type: double, description: "{{ doc('ol_salary_max') }}"}
      - {name: salary_period, data_type: string, description: "{{ doc('ol_salary_period') }}"}
      - {name: employment_type, data_type: string, description: "{{ doc('ol_employment_type') }}"}
      - {name: is_remote, data_type: boolean, description: "{{ doc('ol_is_remote') }}"}
      - {name: found_on_first_read, data_type: boolean, description: "{{ doc('ol_found_on_first_read') }}"}
      - {name: labels, data_type: *texts, description: "{{ doc('ol_labels') }}"}
      - {name: company_key, data_type: string, description: "The employer, resolved across its spellings."}
      - {name: role_id, data_type: string, description: "{{ doc('ol_role_id') }}"}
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
      - {name: photo_urls, data_type: *texts, description: "{{ doc('ol_photo_urls') }}"}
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
      - name: annual_salary_min
        data_type: double
        description: >
          The lowest pay for a year, without bonuses; null for "up to", or where pay is unstated or in doubt. A rate counts as
          full time, whatever the job's hours or term: 2,080 hours (40 a week), 260 days, 52 weeks, 26 fortnights or 12 months.
      - {name: annual_salary_max, data_type: double, description: "The highest pay for a year, worked out likewise; null for \"from\"."}
      - name: annual_salary_currency
        data_type: string
        description: The ISO code of the annual salary, where the row or text shows it. The job's country settles a sign such as `$`.
      - name: annual_salary_from
        data_type: string
        description: "`columns` if the salary fields gave the annual salary, or `description` for the best-ranked advert that states one."
      - name: normalised_title
        data_type: string
        description: >
          The title in lower case, with abbreviations spelled out, and without employer, place, pay, hours, dates, gender tags,
          requisition numbers, calls to hurry and seniority. It is not translated, and keeps a speciality or department.
      - name: seniority
        data_type: string
        description: >
          intern, trainee, junior, mid, senior, lead, staff or principal; null if the title names none, as `Analyst II` and
          `Assistant Manager`, or leaves a choice, as `Junior/Senior Analyst`.
