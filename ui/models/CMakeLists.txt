target_sources(framemill_ui PRIVATE
  model_details.cpp
  model_intake.cpp
  model_menu.cpp
  model_words.cpp
  models_page.cpp
)
