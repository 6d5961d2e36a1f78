target_sources(framemill_ui PRIVATE
  manual_view.cpp
  manual_window.cpp
)

install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs DESTINATION share/framemill)
install(FILES ${PROJECT_SOURCE_DIR}/CHANGELOG.md DESTINATION share/framemill)
# The build tree has the manual where an installation has it.
foreach(name docs CHANGELOG.md)
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${name} ${PROJECT_BINARY_DIR}/share/framemill/${name} SYMBOLIC)
endforeach()
