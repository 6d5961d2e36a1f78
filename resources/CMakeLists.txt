install(DIRECTORY example/media example/models DESTINATION share/framemill/example)
install(FILES example/workflow.json example/README.md DESTINATION share/framemill/example)
install(FILES icons/framemill.svg DESTINATION share/icons/hicolor/scalable/apps)
install(FILES completions/framemill.bash DESTINATION share/bash-completion/completions RENAME framemill)
install(FILES completions/_framemill DESTINATION share/zsh/site-functions)
install(FILES completions/framemill.fish DESTINATION share/fish/vendor_completions.d)

# A prefix is seldom in the desktop's PATH, and `cmake --install` may name another one.
install(CODE "configure_file(\"${CMAKE_CURRENT_SOURCE_DIR}/desktop/framemill.desktop.in\"
                             \"${CMAKE_CURRENT_BINARY_DIR}/framemill.desktop\" @ONLY)")
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/framemill.desktop DESTINATION share/applications)
