## Every setting is optional. To use one, remove the single # from it and from the lines above it that it belongs to.
## `onelisting inspect FILE` says whether a file needs any.

#sources:
#  my_source:                    # the name of its folder in the inbox
#    columns: {price: loyer}     # ours: theirs; dotted paths reach into JSON
#    country: CA                 # these four fill in what the rows leave out
#    currency: CAD
#    timezone: America/Toronto
#    date_order: dmy
#    encoding: windows-1250      # for files that are not Unicode; by default, a guess
#    delivers: snapshots         # or changes, or samples; by default, worked out from its exports
#    complete: true              # each export lists everything open, so absence closes a listing
#    first_party: true           # an employer's, owner's or hotel's own site
#    trusted_for: [coordinates]  # fields of the golden record that it gives before other sources
#    strict: true                # refused files, rejected rows and shrunk or missing exports fail the build
#    accept_before: 2026-01-01   # say no more about such problems before this day

#stale_days: 30                  # a listing unseen for this long is not open

#matching:
#  jobs: {window_days: 60, must_agree: [employment_type]}
#  property: {profile: weighted, match_at: 0.90, review_at: 0.80}

#golden:                         # a rule for a field, or for a column of your own: agreed, best, latest or longest
#  title: longest

#push:                           # for `onelisting push`, which keeps these tables in step in your own database
#  destination: postgresql://loader:${PUSH_PASSWORD}@localhost/analytics
#  tables: [jobs, entity_members, entity_redirects]
