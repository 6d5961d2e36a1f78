#include <QTemporaryDir>

#include "engine/base/errors.h"
#include "engine/compiler/compile.h"
#include "engine/compiler/interpreter.h"
#include "tests/compiler/reference.h"
#include "tests/compiler/sample_networks.h"
#include "tests/onnx/model_builder.h"
#include "tests/support/test.h"

using namespace framemill;
using namespace framemill::network;

class CompilerTest : public QObject {
    Q_OBJECT

    QTemporaryDir m_scratch;
    std::filesystem::path m_folder = m_scratch.path().toStdString();
    std::vector<SampleNetwork> m_samples = writeSampleNetworks(m_folder);

    Plan compileSample(const std::string& name) const {
        const SampleNetwork& sample = *std::ranges::find(m_samples, name, &SampleNetwork::name);
        return compile(onnx::readGraph(sample.path), sample.width, sample.height);
    }

    Plan compileModel(const ModelBuilder& model) const {
        model.save(m_folder / "model.onnx");
        return compile(onnx::readGraph(m_folder / "model.onnx"), 8, 8);
    }

    std::string refusalOf(const ModelBuilder& model) const {
        return messageOf<UnsupportedModel>([&] { compileModel(model); });
    }

    template <class Kind>
    static int64_t countOf(const Plan& plan) {
        return std::ranges::count_if(plan.operations, [](const Operation& operation) {
            return std::holds_alternative<Kind>(operation.parameters);
        });
    }

private slots:
    void agreesWithOnnxRuntime_data() {
        QTest::addColumn<SampleNetwork>("sample");
        for (const auto& samples :
             {m_samples, fixtureNetworks(testData("conformance/models")), realNetworks(sharedData("models"))})
            for (const SampleNetwork& sample : samples) QTest::newRow(sample.name.c_str()) << sample;
    }
    void agreesWithOnnxRuntime() {
        QFETCH(SampleNetwork, sample);
        const std::vector<float> picture = makePicture(sample.shape(), 0, sample.white);
        const Plan plan = compile(onnx::readGraph(sample.path), sample.width, sample.height);
        const double error = sample.errorOf(interpret(plan, picture), picture);
        QCOMPARE_LE(error, sample.tolerance);
    }

    void leavesNothingBetweenConvolutions() {
        const Plan plan = compileSample("segmenter");
        // The head's subtraction and product, and the copy of half its sides.
        QCOMPARE(countOf<Elementwise>(plan), 3);
        QCOMPARE(countOf<RowWise>(plan), 1);
        QCOMPARE(countOf<Resize>(plan), 0);
        QCOMPARE(plan.outputs.at(0).view.type, DataType::Float32);
        QVERIFY(isPacked(plan.outputs.at(1).view.tensor()));
    }

    void foldsNormalisationAndResiduals() {
        QCOMPARE(countOf<Elementwise>(compileSample("classifier")), 1);  // the gate's product
    }

    void fusesAttention() {
        QCOMPARE(countOf<Attention>(compileSample("transformer")), 2);
        QCOMPARE(countOf<Attention>(compileSample("map attention")), 1);
    }

    void convolvesTheImageInsteadOfItsPhases() { QCOMPARE(countOf<Elementwise>(compileSample("focus")), 0); }

    void suppliesTheInputsBesideTheImage() {
        ModelBuilder model({1, 3, -1, -1});
        model.integerInput("pixel_mask", {-1, 2, -1});
        model.integerInput("orig_target_sizes", {-1, 2});
        model.output("pixel_mask");
        model.output("orig_target_sizes");
        model.save(m_folder / "model.onnx");
        const Plan plan = compile(onnx::readGraph(m_folder / "model.onnx"), 3, 4);
        QCOMPARE(interpret(plan, makePicture({1, 3, 4, 3}, 0)),
                 (std::vector<std::vector<float>>{{1, 1, 1, 1, 1, 1}, {3, 4}}));
        model.integerInput("prompt", {1});
        VERIFY_CONTAINS(refusalOf(model), "prompt");
    }

    void reusesMemory() {
        ModelBuilder model({1, 3, 8, 8});
        std::string value = ModelBuilder::image;
        for (int step = 0; step < 20; ++step) value = model.add("Sin", {value});
        model.output(value);
        QCOMPARE(compileModel(model).arenaBytes, 8 * 8 * 4 * 2 + 2 * 8 * 8 * 3 * 4);
    }

    void keepsNan() {
        ModelBuilder model({1, 3, 8, 8});
        const std::string rectified = model.add("Relu", {ModelBuilder::image});
        model.output(model.add("MaxPool", {rectified}, {{"kernel_shape", Shape{8, 8}}}));
        std::vector<float> picture(3 * 8 * 8, 1);
        picture[70] = NAN;
        const std::vector<float> maxima = interpret(compileModel(model), picture).at(0);
        QCOMPARE(maxima.at(0), 1.F);
        QVERIFY(std::isnan(maxima.at(1)));
    }

    void namesAnUnknownOperator() {
        ModelBuilder model({1, 3, 8, 8});
        model.output(model.add("NonZero", {ModelBuilder::image}));
        VERIFY_CONTAINS(refusalOf(model), "NonZero");
    }

    void refusesAnOutputWithTooManyAxes() {
        ModelBuilder model({1, 3, 8, 8});
        model.output(model.add("Reshape", {ModelBuilder::image, model.integers({1, 3, 2, 2, 2, 2, 4})}));
        VERIFY_CONTAINS(refusalOf(model), "too many axes");
    }

    void refusesAnotherInput() {
        for (const Shape& shape : {Shape{2, 3, 8, 8}, Shape{1, 3, 8, 16}, Shape{1, 8, 8, 3}, Shape{1, 192}}) {
            ModelBuilder model(shape);
            model.output(model.add("Relu", {ModelBuilder::image}));
            VERIFY_CONTAINS(refusalOf(model), "the model's input");
        }
    }

    /// With too few or ill-fitting inputs, whatever the operator.
    void refusesFaultyNodes() {
        for (const char* type : {"Add",           "BatchNormalization",
                                 "Concat",        "Conv",
                                 "ConvTranspose", "Einsum",
                                 "Expand",        "Gemm",
                                 "GridSample",    "LayerNormalization",
                                 "MatMul",        "MaxPool",
                                 "Pad",           "Range",
                                 "Reshape",       "Resize",
                                 "ScatterND",     "Slice",
                                 "Split",         "Squeeze",
                                 "Tile",          "TopK",
                                 "Unsqueeze"}) {
            for (const bool hasInputs : {false, true}) {
                ModelBuilder model({1, 3, 8, 8});
                const ModelBuilder::Names inputs{ModelBuilder::image, model.integers({9, 9, 9})};
                model.output(model.add(type, hasInputs ? inputs : ModelBuilder::Names{}));
                VERIFY_CONTAINS(refusalOf(model), std::string("operator ") + type);
            }
        }
    }
};

FRAMEMILL_TEST(CompilerTest)
#include "compiler_test.moc"
