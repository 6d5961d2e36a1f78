#include <QTemporaryDir>
#include <fstream>

#include "engine/base/errors.h"
#include "tests/models/model_builder.h"
#include "tests/support/test.h"

namespace framemill::models {

namespace fs = std::filesystem;
using Integers = ModelBuilder::Integers;

class OnnxReaderTest : public QObject {
    Q_OBJECT

    QTemporaryDir m_scratch;
    fs::path m_root = m_scratch.path().toStdString();
    fs::path m_model = m_root / "model/model.onnx";

    /// Saves a model whose two weights are in another file, and returns their name.
    std::string saveWithWeightsAt(const std::string& location, int offset) {
        ModelBuilder model({1, 2});
        std::string weights = model.external({2}, location, offset);
        model.output(model.add("Add", {ModelBuilder::image, weights}));
        model.save(m_model);
        return weights;
    }

private slots:
    void initTestCase() {
        fs::create_directories(m_root / "model");
        fs::create_directories(m_root / "model-other");
        std::ofstream(m_root / "model/weights") << "0123456789AB";
        std::ofstream(m_root / "model-other/weights") << "0123456789AB";
        fs::create_symlink(m_root / "model-other/weights", m_root / "model/link");
    }

    void readsASignature() {
        const ModelSignature signature = readSignature(testData("conformance/models/shapes-seg/1.onnx"));
        QCOMPARE(signature.inputs.size(), 1U);
        QCOMPARE(signature.inputs[0].name, "images");
        QCOMPARE(signature.inputs[0].type, onnx::ElementType::Float32);
        QCOMPARE(signature.inputs[0].shape, (Integers{-1, 3, 128, 128}));
        QCOMPARE(signature.outputs.at(1).shape, (Integers{-1, 32, 32, 32}));
        QCOMPARE(signature.outputs[0].activation, onnx::FinalActivation::None);
        QCOMPARE(signature.metadata.at("task"), "segment");
    }

    void findsTheFinalActivation() {
        ModelBuilder model({1, 4});
        const std::string scores = model.add("Sigmoid", {ModelBuilder::image});
        model.output(model.add("Softmax", {ModelBuilder::image}));
        model.output(model.add("Flatten", {scores}));
        model.output(model.add("Neg", {scores}));
        model.save(m_model);
        const ModelSignature signature = readSignature(m_model);
        QCOMPARE(signature.outputs.at(0).activation, onnx::FinalActivation::Softmax);
        QCOMPARE(signature.outputs.at(1).activation, onnx::FinalActivation::Sigmoid);
        QCOMPARE(signature.outputs.at(2).activation, onnx::FinalActivation::None);
    }

    void readsAttributesAndConstantNodes() {
        ModelBuilder model({1, 4}, 13);
        const std::string shape = model.add("Constant", {}, {{"value_ints", Integers{2, 2}}});
        model.output(model.add("Reshape", {ModelBuilder::image, shape}, {{"allowzero", 1}}));
        model.save(m_model);
        const onnx::Graph graph = onnx::readGraph(m_model);
        QCOMPARE(graph.operatorSet, 13);
        QCOMPARE(graph.nodes.size(), 1U);
        QCOMPARE(graph.nodes[0].attribute<int64_t>("allowzero", 0), 1);
        QCOMPARE(graph.constants.at(shape).shape, Integers{2});
        QCOMPARE(graph.constants.at(shape).bytes.size(), 16U);
    }

    void readsExternalWeights() {
        const std::string weights = saveWithWeightsAt("weights", 4);
        QCOMPARE(onnx::readGraph(m_model).constants.at(weights).bytes, "456789AB");
    }

    void refusesExternalWeights_data() {
        QTest::addColumn<QString>("location");
        QTest::addColumn<int>("offset");
        QTest::addColumn<QString>("fault");
        QTest::newRow("relative") << "../model-other/weights" << 0 << "outside the model's folder";
        QTest::newRow("absolute") << m_scratch.filePath("model-other/weights") << 0 << "outside";
        QTest::newRow("link") << "link" << 0 << "outside the model's folder";
        QTest::newRow("missing") << "absent" << 0 << "missing";
        QTest::newRow("short") << "weights" << 5 << "too short";
        QTest::newRow("negative offset") << "weights" << -1 << "offset";
    }
    void refusesExternalWeights() {
        QFETCH(QString, location);
        QFETCH(int, offset);
        QFETCH(QString, fault);
        saveWithWeightsAt(location.toStdString(), offset);
        VERIFY_CONTAINS(messageOf<UnsupportedModel>([&] { onnx::readGraph(m_model); }), fault.toStdString());
        VERIFY_CONTAINS(messageOf<UnsupportedModel>([&] { readSignature(m_model); }), fault.toStdString());
    }

    void refusesATensorWithTooFewValues() {
        ModelBuilder model({1, 4});
        model.output(model.add("Add", {ModelBuilder::image, model.floats({1, 2}, {4})}));
        model.save(m_model);
        VERIFY_CONTAINS(messageOf<UnsupportedModel>([&] { onnx::readGraph(m_model); }),
                        "another number of values");
    }

    void refusesAFileCutAnywhere() {
        saveWithWeightsAt("weights", 0);
        for (uintmax_t size = fs::file_size(m_model); size-- > 0;) {
            fs::resize_file(m_model, size);
            VERIFY_CONTAINS(messageOf<UnsupportedModel>([&] { readSignature(m_model); }), "cut short");
        }
    }

    void refusesWhatIsNoFile() {
        VERIFY_CONTAINS(messageOf<UnsupportedModel>([&] { readSignature(m_root / "absent"); }), "opened");
        VERIFY_CONTAINS(messageOf<UnsupportedModel>([&] { readSignature(m_root); }), "opened");
    }
};

FRAMEMILL_TEST(OnnxReaderTest)

}  // namespace framemill::models

#include "onnx_reader_test.moc"
