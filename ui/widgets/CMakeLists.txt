target_sources(framemill_ui PRIVATE
  actions.cpp
  containers.cpp
  label.cpp
  notice.cpp
)
