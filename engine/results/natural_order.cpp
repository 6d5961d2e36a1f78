#include "engine/results/natural_order.h"

#include <algorithm>
#include <filesystem>

#include "engine/base/text.h"

namespace framemill::results {

std::string naturalKeyOf(const std::string& input) {
    constexpr size_t mostDigits = 20;
    constexpr const char* digits = "0123456789";
    std::string key = toLowerAscii(std::filesystem::path(input).replace_extension().native());
    for (size_t start = 0; (start = key.find_first_of(digits, start)) != std::string::npos;) {
        const size_t length = std::min(key.find_first_not_of(digits, start), key.size()) - start;
        key.insert(start, mostDigits - std::min(length, mostDigits), '0');
        start += std::max(length, mostDigits);
    }
    return key;
}

}  // namespace framemill::results
