framemill_add_blocks(
  csv_formatter
  json_parser
)
