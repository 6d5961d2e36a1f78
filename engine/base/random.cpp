#include "engine/base/random.h"

#include <random>

#include "engine/base/ids.h"

namespace framemill::inline base {

std::string randomName(size_t length) {
    constexpr std::string_view letters = "abcdefghijklmnopqrstuvwxyz0123456789";
    std::random_device random;
    std::string name(length, ' ');
    for (char& letter : name) letter = letters[random() % letters.size()];
    return name;
}

std::string randomUuid() {
    std::random_device random;
    Seed seed;
    for (int i = 0; i < 4; ++i) seed = seed.with(uint64_t(random()));
    return seed.uuid();
}

}  // namespace framemill::inline base
