// Prints the GPUs that a job would use without --gpus.

#include <cstdio>

#include "engine/base/os/gpu_choice.h"

int main() {
    for (const std::string& gpu : framemill::chooseGpus("")) std::printf("%s ", gpu.c_str());
}
