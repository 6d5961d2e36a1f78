framemill_add_blocks(
  cosine_similarity
  csv_formatter
  current_time
  json_parser
  string_template
  webhook_sink
)
