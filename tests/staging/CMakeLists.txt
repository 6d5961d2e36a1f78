framemill_add_python_tests(batches jobs network secrets)
