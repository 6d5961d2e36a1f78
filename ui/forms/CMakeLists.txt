target_sources(framemill_ui PRIVATE
  field_spec.cpp
  form_parts.cpp
  job_controls.cpp
  value_controls.cpp
  value_editor.cpp
)
