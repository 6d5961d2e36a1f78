framemill_add_blocks(
  cache_blocks
)
