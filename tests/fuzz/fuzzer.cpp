// Joins a target to libFuzzer. fuzz.py gives it the options with two dashes, which libFuzzer passes over.

#include <cstdio>
#include <cstdlib>
#include <fstream>

#include <dlfcn.h>

#include "engine/base/errors.h"
#include "engine/workflow/json.h"
#include "tests/fuzz/json_mutator.h"
#include "tests/fuzz/targets.h"

// NOLINTBEGIN(readability-identifier-naming): libFuzzer's and GCC's names
extern "C" size_t LLVMFuzzerMutate(uint8_t* data, size_t size, size_t room);
extern "C" void __sanitizer_cov_8bit_counters_init(uint8_t* begin, uint8_t* end);

using namespace framemill;

namespace {

/// GCC only calls a hook from each basic block, so the counters that libFuzzer reads are kept here, in a
/// hash table by the block's address.
constexpr size_t slots = 1 << 17;
void* blocks[slots];
uint8_t counters[slots];

const fuzz::Target* target = nullptr;
std::filesystem::path folder;
bool showsRefusals = false;

std::string mutateText(std::string text) {
    const size_t size = text.size();
    text.resize(size + 16);
    text.resize(LLVMFuzzerMutate(reinterpret_cast<uint8_t*>(text.data()), size, text.size()));
    return text;
}

fuzz::JsonMutator jsonMutator(mutateText);

std::optional<Value> asJson(std::string_view text) try {
    return text.starts_with('{') ? std::optional(parseJson(text)) : std::nullopt;
} catch (const InputError&) {
    return std::nullopt;
}

void writeReachedBlocks() {
    std::ofstream list(folder / "reached");
    for (void* block : blocks)
        if (Dl_info place{}; block && dladdr(block, &place) != 0)
            list << static_cast<char*>(block) - static_cast<char*>(place.dli_fbase) << ' ' << place.dli_fname
                 << '\n';
}

}  // namespace

extern "C" void __sanitizer_cov_trace_pc() {
    void* block = __builtin_return_address(0);
    size_t slot = (reinterpret_cast<uintptr_t>(block) * 0x9E3779B97F4A7C15 >> 32) % slots;
    while (blocks[slot] != block && blocks[slot] != nullptr) slot = (slot + 1) % slots;
    blocks[slot] = block;
    if (counters[slot] < UINT8_MAX) ++counters[slot];
}

// libFuzzer learns nothing from comparisons of floats.
extern "C" void __sanitizer_cov_trace_cmpf(float, float) {}
extern "C" void __sanitizer_cov_trace_cmpd(double, double) {}

// Waiting for the disk would take most of some targets' time.
extern "C" int fsync(int) {
    return 0;
}
extern "C" int fdatasync(int) {
    return 0;
}

extern "C" int LLVMFuzzerInitialize(const int* count, char*** arguments) try {
    for (const std::string_view argument : std::span(*arguments, size_t(*count))) {
        const std::string_view value = argument.substr(argument.find('=') + 1);
        if (argument.starts_with("--target=")) target = &fuzz::targetNamed(value);
        if (argument.starts_with("--folder=")) folder = value;
        showsRefusals |= argument == "--show-refusals";
    }
    if (!target || folder.empty()) throw std::invalid_argument("Run this through ./dev fuzz.");
    for (int number = 0; const std::string& seed : target->seeds(folder / "scratch")) {
        fuzz::writeBytes(folder / "corpus" / ("seed-" + std::to_string(++number)), seed);
        if (const std::optional<Value> document = asJson(seed)) jsonMutator.learn(*document);
    }
    std::ranges::fill(blocks, nullptr);  // Making the seeds does not count.
    __sanitizer_cov_8bit_counters_init(std::begin(counters), std::end(counters));
    return std::atexit(writeReachedBlocks);
} catch (const std::invalid_argument& error) {
    std::fprintf(stderr, "%s\n", error.what());
    std::_Exit(2);
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    const std::string refusal =
        target->refusalOf({reinterpret_cast<const char*>(data), size}, folder / "scratch");
    if (showsRefusals && !refusal.empty()) std::fprintf(stderr, "Refused: %s\n", refusal.c_str());
    return 0;
}

extern "C" size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size, size_t room, unsigned seed) {
    std::optional<Value> document = asJson({reinterpret_cast<const char*>(data), size});
    if (!document || seed % 32 == 0) return LLVMFuzzerMutate(data, size, room);
    const std::string text = toJson(jsonMutator.mutate(*document, seed));
    return text.size() > room ? size : text.copy(reinterpret_cast<char*>(data), room);
}
// NOLINTEND(readability-identifier-naming)
