find_package(Qt6 REQUIRED COMPONENTS Network)

framemill_add_test(
  SOURCES
    main.cpp
    page_review.cpp
    test_window.cpp

    forms_test.cpp
    jobs_test.cpp
    models_test.cpp
    shell_test.cpp
    results_test.cpp
    new_job_test.cpp
    workflows_test.cpp
  LIBRARIES framemill_ui $<LINK_ONLY:Qt6::Network>)
target_precompile_headers(ui_tests PRIVATE <QAbstractItemView> <QBoxLayout> <QMainWindow> <QTest> <filesystem> <thread>)
target_compile_options(ui_tests PRIVATE -fpch-preprocess)
add_dependencies(ui_tests framemill job_faults)
