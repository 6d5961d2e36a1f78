target_sources(framemill_ui PRIVATE
  block_picker.cpp
  code_form.cpp
  entry_form.cpp
  field_row.cpp
  graph_items.cpp
  graph_view.cpp
  json_view.cpp
  review_notices.cpp
  workflow_document.cpp
  workflow_editor.cpp
  workflow_shelf.cpp
  workflow_words.cpp
  workflows_page.cpp
)
