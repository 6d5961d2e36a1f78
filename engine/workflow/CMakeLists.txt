find_package(re2 REQUIRED)
find_library(UTF8PROC_LIBRARY utf8proc REQUIRED)

add_library(framemill_workflow SHARED
  codec.cpp
  compiler.cpp
  custom_code.cpp
  definition.cpp
  drawn_shape.cpp
  executor.cpp
  fields.cpp
  inputs.cpp
  json_parser.cpp
  json_serialiser.cpp
  kinds.cpp
  lineage.cpp
  outputs.cpp
  problems.cpp
  registry.cpp
  result_reader.cpp
  selector.cpp
  snapshot.cpp
  step_draft.cpp
  step_run.cpp
  stream_state.cpp
  value.cpp
  work_item.cpp
  workflow.cpp
  editing/graph_layout.cpp
  editing/json_values.cpp
  editing/mending.cpp
  editing/outline.cpp
  editing/seen_picture.cpp
  editing/shape_copies.cpp
  editing/shapes.cpp
  editing/wiring.cpp
  editing/workflow_draft.cpp
  query/condition.cpp
  query/detection_operations.cpp
  query/detection_properties.cpp
  query/node.cpp
  query/operation_chain.cpp
  query/pattern.cpp
  query/python_format.cpp
  query/python_text.cpp
  query/python_values.cpp
  query/scalar_operations.cpp
  query/scope.cpp
  query/sequence_operations.cpp
  query/unicode.cpp
  query/vision_operations.cpp
)
target_link_libraries(framemill_workflow
  PUBLIC framemill_models
  PRIVATE re2::re2 ${UTF8PROC_LIBRARY})
