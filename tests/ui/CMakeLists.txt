find_package(Qt6 REQUIRED COMPONENTS Network)

framemill_add_test(
  SOURCES
    drawn_scenes.cpp
    main.cpp
    page_review.cpp
    test_window.cpp

    advice_test.cpp
    drawing_test.cpp
    forms_test.cpp
    guides_test.cpp
    jobs_test.cpp
    language_test.cpp
    manual_test.cpp
    messages_test.cpp
    models_test.cpp
    new_job_test.cpp
    python_test.cpp
    results_test.cpp
    shell_test.cpp
    summary_test.cpp
    workflows_test.cpp
  LIBRARIES framemill_test_jobs framemill_ui $<LINK_ONLY:Qt6::Network>)
add_dependencies(ui_tests framemill job_faults)

# Other words and other pixels show what is clipped.
foreach(page advice drawing jobs language models new_job results shell summary workflows)
  add_test(NAME ui/${page}_in_korean COMMAND ui_tests ${page})
  set_tests_properties(ui/${page}_in_korean PROPERTIES
    ENVIRONMENT "FRAMEMILL_TEST_LANGUAGE=ko;QT_SCALE_FACTOR=1.5" TIMEOUT 600)
endforeach()
