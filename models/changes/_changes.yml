models:
  - name: listing_changes
    description: One row for each version that is current or was in the last run, with hashes of its state and profile in both.
  - name: link_changes
    description: One row for each version in a likely pair or a verdict, in this run or the last, with a hash of those in both.
  - name: reprofiled_listings
    description: |
      A dirty set of the versions that are new or gone, or of which matching now knows something else.

      Their blocking keys are made again.
  - name: former_keys
    description: One row for each blocking key that a reprofiled listing had in the last run.
  - name: dirty_blocks
    description: |
      A dirty set of the blocking keys that a listing may have gained or lost.

      Their blocks are gated, capped and ordered again.
  - name: keys_this_run
    description: One row for each listing that has a dirty blocking key, and that key. Empty when all are dirty.
  - name: former_members
    description: One row for each listing that was in a dirty block in the last run, with a hash of where it stood.
  - name: reblocked_listings
    description: A dirty set of the versions whose candidate pairs are found again.
  - name: former_rivals
    description: One row for each version that was a rival of a reblocked one in the last run.
  - name: rescored_listings
    description: A dirty set of the versions whose pairs are scored again.
  - name: pairs_this_run
    description: One row for each candidate pair that is scored again, or is a rival of one that is. Empty when all are.
  - name: reclustered_listings
    description: |
      A dirty set of the versions whose cluster is worked out again, each with the entity that it was in.

      It holds the last run's whole components around every changed listing, link or verdict. Hard rules, clusters, IDs, the test
      for forbidden pairs, `listings`, `matches`, `price_history` and `membership_history` are redone for it.
  - name: listings_this_run
    description: One row for each version that is clustered again, or is in a likely pair with one that is. Empty when all are.
  - name: touched_entities
    description: |
      A dirty set of the entities that were clustered again, or one of whose listings was seen again.

      Golden counts and times, `entities`, `offers` and `relistings` are redone for it.
  - name: changed_entities
    description: |
      A dirty set of the entities that may differ from the last run's in more than their times of sighting.

      Golden fields, `entity_changes`, `entity_members`, `entity_redirects` and `entity_price_history` are redone for it.
  - name: repriced_entities
    description: |
      A dirty set of the entities that may have changed, or have a listing that is now on offer in other months.

      The rows behind the asking prices are redone for it.
