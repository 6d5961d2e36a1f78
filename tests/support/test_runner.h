#pragma once

namespace framemill {

/// Runs the test that the first argument names, or all. For a program that has a main() of its own.
int runTests(int argc, char** argv);

}  // namespace framemill
