# The steps of this family share one state, and run in Roboflow's order: see sharesState().
framemill_add_blocks(
  cache_blocks
)
