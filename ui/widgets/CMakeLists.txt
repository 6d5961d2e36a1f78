target_sources(framemill_ui PRIVATE
  actions.cpp
  code_edit.cpp
  containers.cpp
  grouped_list.cpp
  label.cpp
  notice.cpp
)
