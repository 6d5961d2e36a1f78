find_package(Qt6 REQUIRED COMPONENTS Core LinguistTools)

# The window loads these as :/translations/framemill_<language>.qm.
qt_add_translation(compiled framemill_en.ts framemill_ko.ts OPTIONS -silent -nounfinished)
add_library(framemill_translations OBJECT)
qt_add_resources(framemill_translations translations BASE ${PROJECT_BINARY_DIR} FILES ${compiled})
# It fits finished text to these, and so needs their English too, which a .qm file does not give.
qt_add_resources(framemill_translations messages BASE ${PROJECT_SOURCE_DIR} FILES messages_en.ts messages_ko.ts)
target_link_libraries(framemill_ui PRIVATE framemill_translations)
