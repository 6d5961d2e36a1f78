add_custom_target(translations_tests DEPENDS framemill_translations)
add_test(NAME translations/complete COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/complete_test.py)
add_test(NAME translations/sentences COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/sentences_test.py)
