models:
  - name: asking_prices
    description: |
      One row for each listing of a home and month in which it was on offer, at its last price of that month.

      A missing offer type comes from the listing's period, status, title, URL or opening words, and a missing currency from its
      stated country. The marts give a group counts but no prices if it may still mix them: several sources with no currency, or
      no offer type and prices over `price_spread` times apart.
