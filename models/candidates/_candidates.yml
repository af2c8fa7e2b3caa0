models:
  - name: block_keys
    description: One row for each listing and key under which it looks for copies.
  - name: block_members
    description: One row for each listing in each block, which is the two or more listings that share a key.
  - name: candidates
    description: One row for each pair of listings that is worth comparing, with the most certain key that found it.
