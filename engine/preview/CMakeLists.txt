add_library(framemill_preview SHARED
  outline.cpp
  outlook.cpp
  shape_copies.cpp
  shapes.cpp
  shell_command.cpp
  trial.cpp
)
target_link_libraries(framemill_preview
  PUBLIC framemill_library framemill_plan framemill_staging
  PRIVATE framemill_blocks framemill_editing framemill_gpu)
# Nothing here is hot, and optimising it would only slow the build.
target_compile_options(framemill_preview PRIVATE -O0 -U_FORTIFY_SOURCE)
