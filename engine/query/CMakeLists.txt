find_package(re2 REQUIRED)
find_library(UTF8PROC_LIBRARY utf8proc REQUIRED)

add_library(framemill_query SHARED
  condition.cpp
  detection_operations.cpp
  detection_properties.cpp
  node.cpp
  operation_chain.cpp
  pattern.cpp
  python_format.cpp
  python_text.cpp
  python_values.cpp
  scalar_operations.cpp
  scope.cpp
  sequence_operations.cpp
  unicode.cpp
  vision_operations.cpp
)
target_link_libraries(framemill_query
  PUBLIC framemill_workflow
  PRIVATE framemill_media opencv_imgproc re2::re2 ${UTF8PROC_LIBRARY})
