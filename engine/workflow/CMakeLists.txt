add_library(framemill_workflow SHARED
  codec.cpp
  compiler.cpp
  definition.cpp
  executor.cpp
  fields.cpp
  inner_workflows.cpp
  inputs.cpp
  json_parser.cpp
  json_serialiser.cpp
  kinds.cpp
  lineage.cpp
  outputs.cpp
  problems.cpp
  registry.cpp
  selector.cpp
  snapshot.cpp
  step_draft.cpp
  step_run.cpp
  stream_state.cpp
  value.cpp
  work_item.cpp
  workflow.cpp
)
target_link_libraries(framemill_workflow PUBLIC framemill_vision PRIVATE nlohmann_json::nlohmann_json)
