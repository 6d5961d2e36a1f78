#include "engine/base/checksum.h"

#include <algorithm>
#include <future>
#include <vector>

namespace framemill::inline base {

Seed checksumOfFile(const File& file, int64_t bytes) {
    constexpr int64_t parts = 8, shortestPart = 4 << 20, pieceBytes = 256 << 10;
    const int64_t partBytes = std::max(bytes / parts + 1, shortestPart);
    const auto sumUp = [&](int64_t start, int64_t end) {
        Seed sum;
        for (; start < end; start += pieceBytes)
            sum = sum.with(file.read(start, std::min(pieceBytes, end - start)));
        return sum.uuid();
    };
    std::vector<std::future<std::string>> sums;
    for (int64_t start = 0; start < bytes; start += partBytes)
        sums.push_back(std::async(start == 0 ? std::launch::deferred : std::launch::async, sumUp, start,
                                  std::min(start + partBytes, bytes)));
    Seed whole;
    for (std::future<std::string>& sum : sums) whole = whole.with(sum.get());
    return whole;
}

}  // namespace framemill::inline base
