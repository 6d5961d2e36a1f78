framemill_add_blocks(
  byte_tracker
  data_aggregator
  line_counter
  time_in_zone
)
target_sources(framemill_blocks PRIVATE
  byte_track.cpp
  matching.cpp
  saved_state.cpp
  tracking.cpp
)
