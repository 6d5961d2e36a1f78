#pragma once

// A public header, installed as <framemill/top_k.h>, so it includes no other of ours.

#include <cmath>
#include <cstddef>
#include <cstdint>

using cudaStream_t = struct CUstream_st*;

namespace framemill {

/// A request for the k greatest values of each row of a matrix.
///
/// The answer is exact for any input. Among equal values the lower index wins, so it is also always the same;
/// -0 equals +0, and denormals are not flushed. Values come back with the bits that they had.
///
///     topK({.input = scores, .type = TopK::Value::Float16, .rows = 64, .columns = 8400, .k = 300,
///           .values = best, .indices = places}, stream);
struct TopK {
    enum class Value { BFloat16, Float16, Float32 };
    enum class Index { Int32, Int64 };
    enum class Order {
        /// Greatest first.
        ByValue,
        /// Lowest index first.
        ByIndex,
        /// The fastest. The same entries, but in an order that may change from run to run.
        Any,
    };
    enum class Nan {
        /// An error that names the first such row. All rows are still answered, as for Greatest.
        IsError,
        /// Ranks above infinity, as in PyTorch.
        Greatest,
    };

    static constexpr int maxK = 4096;
    static constexpr int maxColumns = INT32_MAX - (1 << 20);

    const void* input = nullptr;
    Value type = Value::Float32;
    int rows = 0;
    int columns = 0;
    /// Elements from one row to the next, here and below. 0 means that rows follow without a gap.
    int64_t inputStride = 0;
    /// Null, or for each row the column before which it ends; clamped to 0 to `columns`.
    const int32_t* ends = nullptr;

    int k = 0;
    Order order = Order::ByValue;
    Nan nan = Nan::IsError;

    /// [rows, k] of the input's type. Null asks for indices only, which saves writing the values.
    void* values = nullptr;
    int64_t valueStride = 0;
    /// [rows, k]
    void* indices = nullptr;
    Index indexType = Index::Int32;
    int64_t indexStride = 0;
    /// These follow the entries of a row that is shorter than k.
    float fillValue = -INFINITY;
    int64_t fillIndex = -1;
};

/// In bytes, what the address of every row must be a multiple of. It is only that of an element.
struct TopKAlignment {
    size_t input;
    size_t values;
    size_t indices;
};

inline TopKAlignment topKAlignment(const TopK& request) {
    const size_t valueBytes = request.type == TopK::Value::Float32 ? 4 : 2;
    return {valueBytes, valueBytes, request.indexType == TopK::Index::Int64 ? size_t{8} : size_t{4}};
}

/// Answers a request whose pointers are in device memory, and waits. Throws std::invalid_argument for a bad
/// request, and std::runtime_error for NaN, after which CUDA works as before.
void topK(const TopK& request, cudaStream_t stream);

/// topK in steps, for CUDA graphs and pipelines. enqueueTopK neither allocates nor waits. `workspace` is
/// uninitialised device memory, aligned to 8 bytes. awaitTopK waits for the stream and reports NaN.
size_t topKWorkspaceBytes(const TopK& request);
void enqueueTopK(const TopK& request, void* workspace, cudaStream_t stream);
void awaitTopK(const TopK& request, const void* workspace, cudaStream_t stream);

/// topK for pointers in host memory.
void topKOnCpu(const TopK& request);

}  // namespace framemill
