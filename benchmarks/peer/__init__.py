"""The peer: Splink on an in-memory DuckDB, from the same files to clusters.

- Columns are cleaned first: case, accents, street types, generic words in names, units and default positions.
- Five strict blocking rules for each domain leave out pairs whose house numbers, floors or bedrooms conflict, and a
  hotel paired with apartments, because Splink has no hard rules.
- Street, number and position are levels of one comparison, since they are not independent.
- It trains as its quickstart does: a prior from a certain rule, `u` from 10 million random pairs, and two rounds of
  expectation maximisation on at most 1 million pairs each.
- The best of nine thresholds is chosen afterwards against the truth, outside its time.

The cleaning and the rules were written with the generated data in view, but not for its rentals, outlets and sisters.
"""
