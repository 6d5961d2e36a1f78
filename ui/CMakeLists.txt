find_package(Qt6 REQUIRED COMPONENTS Widgets Svg)

add_library(framemill_ui SHARED main_window.cpp)
set_target_properties(framemill_ui PROPERTIES AUTOMOC ON AUTOGEN_ORIGIN_DEPENDS OFF)
target_link_libraries(framemill_ui PUBLIC Qt6::Widgets framemill_plan PRIVATE Qt6::Svg)
framemill_build_quickly(framemill_ui)
# Only what nearly every file needs: with all of QtWidgets, each takes twice as long.
framemill_precompile(window_headers
  HEADERS <QAbstractItemView> <QApplication> <QBoxLayout> <QPainter> <QPushButton> LIBRARIES Qt6::Widgets)
framemill_build_quickly(window_headers)
target_precompile_headers(framemill_ui REUSE_FROM window_headers)

file(GLOB icons CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/icons/*.svg)
qt_add_resources(framemill_ui icons BASE ${PROJECT_SOURCE_DIR}/resources FILES ${icons})

add_subdirectory(base)
add_subdirectory(theme)
add_subdirectory(widgets)
add_subdirectory(pictures)
add_subdirectory(forms)
add_subdirectory(shell)
add_subdirectory(jobs)
add_subdirectory(new_job)
add_subdirectory(results)
add_subdirectory(workflows)
add_subdirectory(models)
add_subdirectory(staging)
add_subdirectory(settings)
