#include "kernels/top_k.h"

#include <bit>
#include <random>

#include "kernels/device_buffer.h"
#include "kernels/stream.h"
#include "tests/support/gpu.h"

using namespace framemill;
using namespace framemill::cuda;

namespace {

using Bytes = std::vector<char>;

enum Pattern { Normal, AllEqual, Ascending, Descending, FewValues, Special, SampleMisleads, PatternCount };

float valueAt(int pattern, int column, int columns, std::mt19937& random) {
    // The small ones are denormal in FP32, BF16 and FP16.
    static constexpr float special[] = {0.0F,    -0.0F,  INFINITY, -INFINITY, 1e-45F,
                                        -1e-45F, 1e-40F, 6e-8F,    -6e-8F};
    switch (pattern) {
    case AllEqual: return -2;
    case Ascending: return float(column) / 8;
    case Descending: return float(-column) / 8;
    case FewValues: return float(random() % 3);
    case Special: return special[random() % 500 == 0 ? random() % std::size(special) : random() % 2];
    case SampleMisleads:
        return column % std::max(columns / 128, 1) < 3 ? float(random() % 64) + 9 : -float(random() % 999);
    default: return std::normal_distribution<float>()(random);
    }
}

/// Row r follows pattern r, and then they repeat.
Bytes makeInput(const framemill::TopK& request) {
    const size_t bytes = topKAlignment(request).input;
    Bytes input(request.rows * request.inputStride * bytes);
    std::mt19937 random(request.columns);
    for (int row = 0; row < request.rows; ++row) {
        for (int column = 0; column < request.columns; ++column) {
            const float value = valueAt(row % PatternCount, column, request.columns, random);
            auto bits = std::bit_cast<uint32_t>(value);
            if (request.type == framemill::TopK::Value::BFloat16) bits >>= 16;
            if (request.type == framemill::TopK::Value::Float16)
                bits = std::bit_cast<uint16_t>(_Float16(value));
            std::memcpy(&input[(row * request.inputStride + column) * bytes], &bits, bytes);
        }
    }
    return input;
}

/// Values and indices, including the gaps between their rows.
std::pair<Bytes, Bytes> answer(framemill::TopK request, const Bytes& input, const std::vector<int32_t>& ends,
                               bool onGpu) {
    Bytes values(request.rows * request.valueStride * topKAlignment(request).values, 'v');
    Bytes indices(request.rows * request.indexStride * topKAlignment(request).indices, 'i');
    const auto point = [&](const void* from, const int32_t* rowEnds, void* valuesTo, void* indicesTo) {
        request.input = from;
        request.ends = rowEnds;
        request.values = valuesTo;
        request.indices = indicesTo;
    };
    if (!onGpu) {
        point(input.data(), ends.empty() ? nullptr : ends.data(), values.data(), indices.data());
        topKOnCpu(request);
        return {values, indices};
    }
    const Stream stream;
    const DeviceBuffer<char> deviceInput(input, stream), deviceValues(values, stream),
        deviceIndices(indices, stream);
    const DeviceBuffer<int32_t> deviceEnds(ends, stream);
    point(deviceInput.data(), deviceEnds.data(), deviceValues.data(), deviceIndices.data());
    topK(request, stream);
    return {deviceValues.download(), deviceIndices.download()};
}

}  // namespace

class TopKTest : public QObject {
    Q_OBJECT
private slots:
    void initTestCase() { SKIP_WITHOUT_GPU(); }

    void equalsItsTwin_data() {
        QTest::addColumn<int>("rows");
        QTest::addColumn<int>("columns");
        QTest::addColumn<int>("k");
        for (const auto& [rows, columns, k] : {std::array{0, 5, 2},
                                               {3, 0, 2},
                                               {3, 5, 0},
                                               {7, 1, 1},
                                               {7, 100, 300},
                                               {7, 513, 512},
                                               {7, 4097, 1},
                                               {7, 8192, 4096},
                                               {7, 40'001, 1000},
                                               {7, 131'072, 1025},
                                               {7, 70'000, 4096},
                                               {260, 9000, 100},
                                               {1, 1'100'000, 700}})
            QTest::addRow("%d x %d, k %d", rows, columns, k) << rows << columns << k;
    }
    void equalsItsTwin() {
        QFETCH(int, rows);
        QFETCH(int, columns);
        QFETCH(int, k);
        for (const framemill::TopK::Value type :
             {framemill::TopK::Value::BFloat16, framemill::TopK::Value::Float16,
              framemill::TopK::Value::Float32}) {
            framemill::TopK request{.type = type,
                                    .rows = rows,
                                    .columns = columns,
                                    .inputStride = columns + 3,
                                    .k = k,
                                    .valueStride = k + 1,
                                    .indexStride = k + 2,
                                    .fillValue = 0.1F,
                                    .fillIndex = -7};
            const Bytes input = makeInput(request);
            QVERIFY(answer(request, input, {}, true) == answer(request, input, {}, false));

            std::vector<int32_t> ends(rows);
            for (int row = 0; row < rows; ++row) ends[row] = columns + 1 - row % 9 * (columns / 7 + 1);
            request.order = framemill::TopK::Order::ByIndex;
            request.indexType = framemill::TopK::Index::Int64;
            QVERIFY(answer(request, input, ends, true) == answer(request, input, ends, false));
        }
    }

    void anyOrderAndIndicesOnlyGiveTheSameSet() {
        framemill::TopK request{.rows = 1,
                                .columns = 50'000,
                                .inputStride = 50'000,
                                .k = 300,
                                .order = framemill::TopK::Order::ByIndex};
        const Bytes input = makeInput(request);
        std::vector<int32_t> expected(request.k);
        request.input = input.data();
        request.indices = expected.data();
        topKOnCpu(request);

        const Stream stream;
        const DeviceBuffer<char> deviceInput(input, stream);
        const DeviceBuffer<int32_t> indices(request.k, stream);
        request.input = deviceInput.data();
        request.indices = indices.data();
        request.order = framemill::TopK::Order::Any;
        topK(request, stream);
        std::vector<int32_t> found = indices.download();
        std::ranges::sort(found);
        QCOMPARE(found, expected);
    }

    void notANumberNamesItsRowAndHarmsNothing() {
        for (const framemill::TopK::Value type :
             {framemill::TopK::Value::BFloat16, framemill::TopK::Value::Float16,
              framemill::TopK::Value::Float32}) {
            framemill::TopK request{.type = type,
                                    .rows = 5,
                                    .columns = 30'000,
                                    .inputStride = 30'000,
                                    .k = 10,
                                    .valueStride = 10,
                                    .indexStride = 10};
            Bytes input = makeInput(request);
            const size_t bytes = topKAlignment(request).input;
            for (const int row : {2, 4}) std::memset(&input[(row * 30'000 + 29'001) * bytes], 0xFF, bytes);
            VERIFY_CONTAINS(messageOf<Error>([&] { answer(request, input, {}, true); }), "row 2 ");
            request.nan = framemill::TopK::Nan::Greatest;
            QVERIFY(answer(request, input, {}, true) == answer(request, input, {}, false));
        }
    }
};

FRAMEMILL_TEST(TopKTest)
#include "top_k_test.moc"
