onelisting:
  target: duckdb
  outputs:
    duckdb:
      type: duckdb
      # The plugin places this file in the state folder of ONELISTING_HOME.
      path: build.duckdb
      # A second thread keeps DuckDB busy while the first is in Python.
      threads: 2
      config_options:
        autoinstall_known_extensions: false
        preserve_insertion_order: false
        # Each of these would hold gigabytes of descriptions in memory, and save no time.
        enable_external_file_cache: false
        write_buffer_row_group_count: 1
      plugins:
        - module: onelisting.plugin
          config: {database_in_workspace: true}
    # Needs the session that `onelisting run --engine spark` starts, which has the functions and the inputs.
    spark:
      type: spark
      method: session
      host: unused
      schema: "{{ var('onelisting_schema', 'main') }}"
      threads: 4
