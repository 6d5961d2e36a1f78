#pragma once

// RowWise, for the host and the device alike. A Team shares out a row: each of its `size` members
// knows its `lane`, and `combine` gives all of them the reduction of their partial results.

#include "kernels/network/element_operations.h"

namespace framemill::network {

struct TeamOfOne {
    static constexpr int size = 1;
    static constexpr int lane = 0;

    template <class Combine>
    FM_INLINE float combine(float value, Combine /*operation*/) const {
        return value;
    }
};

FM_INLINE int rowLength(const Operands& operands) {
    return operands.inputs[0].shape[operands.output.rank - 1];
}

FM_INLINE int rowCount(const Operands& operands) {
    return operands.inputs[0].count() / rowLength(operands);
}

/// One row of one image.
template <class Team>
class Row {
public:
    FM_INLINE Row(const Operands& operands, int image, int index, Team team)
        : m_operands(operands),
          m_image(image),
          m_axis(operands.output.rank - 1),
          m_length(rowLength(operands)),
          m_start(locate(operands, m_axis, index)),
          m_team(team) {}

    FM_INLINE void compute(const RowWise& operation) const {
        const auto element = [this](int i) { return value(i); };
        switch (operation.function) {
        case RowFunction::Sum: return writeOne(sum(element));
        case RowFunction::Mean: return writeOne(mean(element));
        case RowFunction::Max: return writeOne(largest());
        case RowFunction::Min: return writeOne(smallest(element));
        case RowFunction::Product:
            return writeOne(reduce(1, element, [](float a, float b) { return a * b; }));
        case RowFunction::Norm: return writeOne(sqrtf(sum([this](int i) { return value(i) * value(i); })));
        case RowFunction::ArgMax: return argMax();
        case RowFunction::Expectation: return expectation();
        case RowFunction::Softmax: return softmax(false);
        case RowFunction::LogSoftmax: return softmax(true);
        case RowFunction::LayerNormalization: return normalize(operation.epsilon);
        case RowFunction::CumulativeSum: return accumulate();
        }
    }

private:
    FM_INLINE float read(int input, int start, int i) const {
        const Tensor& tensor = m_operands.inputs[input];
        return tensor.load(m_image, start + i * tensor.strides[m_axis]);
    }
    FM_INLINE float value(int i) const { return read(0, m_start.first, i); }
    FM_INLINE float scale(int i) const { return read(1, m_start.second, i); }
    FM_INLINE float shift(int i) const { return read(2, m_start.third, i); }

    FM_INLINE void write(int i, float result) const {
        const Tensor& output = m_operands.output;
        output.store(m_image, m_start.output + i * output.strides[m_axis], result);
    }
    FM_INLINE void writeOne(float result) const {
        if (m_team.lane == 0) write(0, result);
    }

    template <class Term, class Combine>
    FM_INLINE float reduce(float result, Term term, Combine combine) const {
        for (int i = m_team.lane; i < m_length; i += Team::size) result = combine(result, term(i));
        return m_team.combine(result, combine);
    }
    template <class Term>
    FM_INLINE float sum(Term term) const {
        return reduce(0, term, [](float a, float b) { return a + b; });
    }
    template <class Term>
    FM_INLINE float mean(Term term) const {
        return sum(term) / static_cast<float>(m_length);
    }
    template <class Term>
    FM_INLINE float smallest(Term term) const {
        return reduce(INFINITY, term, [](float a, float b) { return minimum(a, b); });
    }
    FM_INLINE float largest() const {
        return -smallest([this](int i) { return -value(i); });
    }

    FM_INLINE void argMax() const {
        const float top = largest();
        writeOne(smallest([&](int i) { return static_cast<float>(value(i) < top ? m_length : i); }));
    }

    FM_INLINE void expectation() const {
        const float top = largest();
        writeOne(sum([&](int i) { return expf(value(i) - top) * scale(i); }) /
                 sum([&](int i) { return expf(value(i) - top); }));
    }

    FM_INLINE void softmax(bool logarithm) const {
        const float top = largest();
        const float total = sum([&](int i) { return expf(value(i) - top); });
        for (int i = m_team.lane; i < m_length; i += Team::size)
            write(i, logarithm ? value(i) - top - logf(total) : expf(value(i) - top) / total);
    }

    FM_INLINE void normalize(float epsilon) const {
        const float centre = mean([this](int i) { return value(i); });
        const float variance = mean([&](int i) { return (value(i) - centre) * (value(i) - centre); });
        const float factor = 1 / sqrtf(variance + epsilon);
        for (int i = m_team.lane; i < m_length; i += Team::size)
            write(i, (value(i) - centre) * factor * scale(i) + shift(i));
    }

    FM_INLINE void accumulate() const {
        if (m_team.lane != 0) return;
        float total = 0;
        for (int i = 0; i < m_length; ++i) {
            total += value(i);
            write(i, total);
        }
    }

    const Operands& m_operands;
    int m_image;
    int m_axis;
    int m_length;
    Offsets m_start;
    Team m_team;
};

}  // namespace framemill::network
