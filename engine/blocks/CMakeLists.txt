add_library(framemill_blocks SHARED blocks.cpp color.cpp migrations/changed_blocks.cpp refused_blocks.cpp swaps.cpp
  templates.cpp)
target_link_libraries(framemill_blocks PUBLIC framemill_workflow)

# The registry of a family's folder: for each name some_block, it compiles some_block.cpp and has
# builtInBlocks() call the `void addSomeBlock(BlockRegistry&)` that the file defines.
function(framemill_add_blocks)
  get_filename_component(family ${CMAKE_CURRENT_SOURCE_DIR} NAME)
  foreach(name IN LISTS ARGN)
    target_sources(framemill_blocks PRIVATE ${name}.cpp)
    set(function add)
    string(REPLACE "_" ";" words ${name})
    foreach(word IN LISTS words)
      string(SUBSTRING ${word} 0 1 initial)
      string(SUBSTRING ${word} 1 -1 rest)
      string(TOUPPER ${initial} initial)
      string(APPEND function ${initial}${rest})
    endforeach()
    set_property(TARGET framemill_blocks APPEND_STRING PROPERTY BLOCK_LIST "BLOCK(${family}, ${function})\n")
  endforeach()
endfunction()

add_subdirectory(models)
add_subdirectory(sahi)
add_subdirectory(transform)
add_subdirectory(flow)
add_subdirectory(cache)
add_subdirectory(fusion)
add_subdirectory(video)
add_subdirectory(drawing)
add_subdirectory(classical)
add_subdirectory(visual)
add_subdirectory(formatters)
add_subdirectory(language)
add_subdirectory(python)

file(GENERATE OUTPUT block_list.inc CONTENT "$<TARGET_PROPERTY:framemill_blocks,BLOCK_LIST>")
target_include_directories(framemill_blocks PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

# Each template becomes a line {"name", R"json(...)json"} of template_list.inc.
set(template_list)
foreach(name blur-people camera-trap count-crossings detect detect-and-classify find-by-name
    outline-by-name sahi sahi-segment segment sort-by-name time-in-zone)
  set(path ${PROJECT_SOURCE_DIR}/resources/templates/${name}.json)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
  file(READ ${path} definition)
  string(APPEND template_list "{\"${name}\", R\"json(${definition})json\"},\n")
endforeach()
file(CONFIGURE OUTPUT template_list.inc CONTENT "@template_list@" @ONLY)
