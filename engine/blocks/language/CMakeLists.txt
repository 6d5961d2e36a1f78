framemill_add_blocks(
  answer_parsers
  openai_compatible
  provider_blocks
)
target_sources(framemill_blocks PRIVATE
  answer_boxes.cpp
  answer_classes.cpp
  answer_json.cpp
  chat.cpp
  prompts.cpp
  providers.cpp
  server_gate.cpp
)
