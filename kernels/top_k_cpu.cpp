#include <algorithm>
#include <cstring>
#include <numeric>
#include <stdexcept>
#include <vector>

#include "engine/base/errors.h"
#include "kernels/matrix_view.h"
#include "kernels/top_k_request.h"

namespace framemill {
namespace {

std::vector<float> readRow(const TopK& request, int row) {
    std::vector<float> values(request.ends ? std::clamp(request.ends[row], 0, request.columns)
                                           : request.columns);
    const MatrixView matrix{.data = request.input,
                            .isHalf = request.type == TopK::Value::Float16,
                            .rowStride = request.inputStride,
                            .columnStride = 1};
    const auto* halves = static_cast<const uint16_t*>(request.input);
    for (int i = 0; i < std::ssize(values); ++i)
        values[i] = request.type == TopK::Value::BFloat16
                        ? std::bit_cast<float>(uint32_t{halves[row * request.inputStride + i]} << 16)
                        : matrix.at(0, row, i);
    return values;
}

std::vector<int> bestIndices(const std::vector<float>& values, const TopK& request) {
    std::vector<int> indices(values.size());
    std::iota(indices.begin(), indices.end(), 0);
    const size_t count = std::min<size_t>(request.k, values.size());
    std::ranges::partial_sort(indices, indices.begin() + ptrdiff_t(count), [&](int a, int b) {
        if (std::isnan(values[a]) != std::isnan(values[b])) return std::isnan(values[a]);
        return values[a] > values[b] || (!(values[a] < values[b]) && a < b);
    });
    indices.resize(count);
    if (request.order == TopK::Order::ByIndex) std::ranges::sort(indices);
    return indices;
}

void writeRow(const TopK& request, int row, const std::vector<int>& best) {
    const size_t bytes = topKAlignment(request).values;
    const uint16_t narrowFill = narrowFillValue(request);
    for (int i = 0; i < request.k; ++i) {
        const bool isFill = i >= std::ssize(best);
        const int64_t index = isFill ? request.fillIndex : best[i];
        if (request.indexType == TopK::Index::Int64)
            static_cast<int64_t*>(request.indices)[row * request.indexStride + i] = index;
        else
            static_cast<int32_t*>(request.indices)[row * request.indexStride + i] = int32_t(index);
        if (!request.values) continue;
        const void* source = bytes == 2 ? static_cast<const void*>(&narrowFill) : &request.fillValue;
        if (!isFill)
            source = static_cast<const char*>(request.input) + (row * request.inputStride + index) * bytes;
        std::memcpy(static_cast<char*>(request.values) + (row * request.valueStride + i) * bytes, source,
                    bytes);
    }
}

}  // namespace

TopK checkedRequest(TopK request) {
    const auto require = [](bool holds, const char* rule) {
        if (!holds) throw std::invalid_argument(std::string("Top-k: ") + rule + ".");
    };
    require(request.k >= 0 && request.k <= TopK::maxK, "k must be from 0 to 4096");
    require(request.rows >= 0, "rows must not be negative");
    require(request.columns >= 0 && request.columns <= TopK::maxColumns,
            "columns must be from 0 to maxColumns");
    if (request.inputStride == 0) request.inputStride = request.columns;
    if (request.valueStride == 0) request.valueStride = request.k;
    if (request.indexStride == 0) request.indexStride = request.k;
    require(request.inputStride >= request.columns && request.valueStride >= request.k &&
                request.indexStride >= request.k,
            "a stride must not be shorter than its row");
    require(
        request.rows == 0 || request.k == 0 || (request.indices && (request.input || request.columns == 0)),
        "input and indices must be given");
    const TopKAlignment alignment = topKAlignment(request);
    require(reinterpret_cast<uintptr_t>(request.input) % alignment.input == 0 &&
                reinterpret_cast<uintptr_t>(request.values) % alignment.values == 0 &&
                reinterpret_cast<uintptr_t>(request.indices) % alignment.indices == 0,
            "rows must be aligned as topKAlignment says");
    return request;
}

void failNanInRow(int row) {
    throw Error(Cause::NotANumber, "Top-k: row " + std::to_string(row) + " holds NaN.");
}

uint16_t narrowFillValue(const TopK& request) {
    if (request.type == TopK::Value::Float16) return std::bit_cast<uint16_t>(_Float16(request.fillValue));
    if (std::isnan(request.fillValue)) return 0x7FC0;
    const auto bits = std::bit_cast<uint32_t>(request.fillValue);
    return uint16_t((bits + 0x7FFF + (bits >> 16 & 1)) >> 16);
}

void topKOnCpu(const TopK& given) {
    const TopK request = checkedRequest(given);
    int nanRow = -1;
    for (int row = 0; row < request.rows && request.k > 0; ++row) {
        const std::vector<float> values = readRow(request, row);
        if (nanRow < 0 && std::ranges::any_of(values, [](float value) { return std::isnan(value); }))
            nanRow = row;
        writeRow(request, row, bestIndices(values, request));
    }
    if (nanRow >= 0 && request.nan == TopK::Nan::IsError) failNanInRow(nanRow);
}

}  // namespace framemill
