-- One row for each listing that has a dirty blocking key, and that key. Empty when all are dirty.
select * from {{ ref('block_keys') }}
where {{ touches('dirty_blocks', 'block_key', ['block_key']) if is_narrow('dirty_blocks') else 'false' }}
