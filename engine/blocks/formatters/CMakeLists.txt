framemill_add_blocks(
  cosine_similarity
  csv_formatter
  current_time
  json_parser
  string_template
  webhook_sink
)
target_sources(framemill_blocks PRIVATE http_request.cpp)
target_link_libraries(framemill_blocks PRIVATE ${CMAKE_DL_LIBS})
