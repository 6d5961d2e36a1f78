#include <QTemporaryDir>

#include "engine/base/errors.h"
#include "engine/models/compiler/interpreter.h"
#include "tests/models/hard_logits.h"
#include "tests/models/model_builder.h"
#include "tests/models/picture_plan.h"
#include "tests/models/reference.h"
#include "tests/models/sample_networks.h"
#include "tests/support/test.h"

using namespace framemill;
using namespace framemill::models;
using namespace framemill::network;

class CompilerTest : public QObject {
    Q_OBJECT

    QTemporaryDir m_scratch;
    std::filesystem::path m_folder = m_scratch.path().toStdString();
    std::vector<SampleNetwork> m_samples = writeSampleNetworks(m_folder);

    Plan compileSample(const std::string& name) const {
        const SampleNetwork& sample = *std::ranges::find(m_samples, name, &SampleNetwork::name);
        return compileForPictures(sample.path, sample.width, sample.height);
    }

    Plan compileModel(const ModelBuilder& model) const {
        model.save(m_folder / "model.onnx");
        return compileForPictures(m_folder / "model.onnx", 8, 8);
    }

    std::string refusalOf(const ModelBuilder& model) const {
        return messageOf<UnsupportedModel>([&] { compileModel(model); });
    }

    /// The first layer at fault, and its fault, when a picture of ones is scaled by each factor in turn.
    std::pair<int, LayerFault> firstFaultOf(std::initializer_list<float> factors) const {
        ModelBuilder model({1, 1, 8, 8});
        std::string value = ModelBuilder::image;
        for (const float factor : factors)
            value = model.add("Conv", {value, model.floats({factor}, {1, 1, 1, 1})});
        model.output(value);
        const Plan plan = compileModel(model);
        const std::vector<LayerComparison> layers =
            compareLayers(plan, std::vector(64, 1.F), stepThroughTwins(plan)).layers;
        int convolutions = 0;
        for (const LayerComparison& layer : layers) {
            convolutions += layer.description.starts_with("elementwise") ? 0 : 1;
            if (layer.fault != LayerFault::None) return {convolutions, layer.fault};
        }
        return {0, LayerFault::None};
    }

    /// The skeleton of Ultralytics' `nms=True`.
    static ModelBuilder suppressingModel(bool keepsClassesApart) {
        ModelBuilder model({1, 3, 8, 8});
        const std::string head = model.add("Reshape", {ModelBuilder::image, model.integers({1, 6, 32})});
        const ModelBuilder::Names parts = model.addWithOutputs(
            2, "Split", {model.add("Transpose", {head}, {{"perm", Shape{0, 2, 1}}}), model.integers({4, 2})},
            {{"axis", 2}});
        const std::string scores = model.add("ReduceMax", {parts[1]}),
                          classes = model.add("ArgMax", {parts[1]});
        const std::string passing =
            model.add("NonZero", {model.add("Greater", {scores, model.scalar(0.25)})});
        const std::string boxes = model.add("GatherND", {parts[0], passing});
        const std::string kept =
            model.add("NonMaxSuppression", {keepsClassesApart ? model.add("Add", {boxes, classes}) : boxes,
                                            scores, model.integers({INT64_MAX}), model.floats({0.75}, {1})});
        const std::string best =
            model.add("Slice", {model.add("Squeeze", {kept}), model.integers({0}), model.integers({30})});
        model.output(model.add("Gather", {model.add("Concat", {boxes, classes}), best}));
        return model;
    }

    /// What attention and its neighbours do to a fixed batch. In places, other extents equal it.
    static ModelBuilder batchMergingModel(int64_t images) {
        ModelBuilder model({images, 3, 8, 8});
        const auto reshape = [&](const std::string& value, const Shape& shape) {
            return model.add("Reshape", {value, model.integers(shape)});
        };
        const auto transpose = [&](const std::string& value, const Shape& order) {
            return model.add("Transpose", {value}, {{"perm", order}});
        };
        const std::string map =
            model.add("Resize", {ModelBuilder::image, "", "", model.integers({images, 3, 4, 4})});
        const std::string tokens = transpose(reshape(map, {images, 3, 16}), {2, 0, 1});
        const std::string rows = model.add("Gemm", {reshape(tokens, {-1, 3}), model.random({3, 12}, 0, 1),
                                                    model.random({16 * images, 12}, 0, 1)});
        const std::string heads = transpose(reshape(rows, {16, 2 * images, 6}), {1, 0, 2});
        const std::string scores =
            model.add("MatMul", {model.random({2 * images, 5, 6}, 0, 1), transpose(heads, {0, 2, 1})});
        const std::string attended = model.add("MatMul", {model.add("Softmax", {scores}), heads});
        const std::string queries = reshape(attended, {images, 10, 6});
        model.output(model.add("Concat", {model.random({images, 1, 6}, 0, 1), queries}, {{"axis", 1}}));
        model.output(model.add("Einsum", {model.random({6, images, 2}, 0, 1), queries},
                               {{"equation", "cbk,bqc->bkq"}}));
        model.output(
            reshape(model.add("MatMul", {reshape(queries, {-1, 6}), model.random({6}, 0, 1)}), {images, 10}));

        const std::string sums = model.add("ReduceSum", {tokens, model.integers({0})}, {{"keepdims", 0}});
        const std::string column = model.add("Unsqueeze", {sums, model.integers({2})});
        model.output(reshape(model.add("Expand", {column, model.integers({images, 3, 2})}), {images, 6}));
        model.output(model.add(
            "Reshape", {model.add("Gather", {tokens, model.integers({7}, {})}), model.add("Shape", {sums})}));

        Shape starts(images), places;
        for (int64_t image = 0; image < images; ++image) {
            starts[image] = 3 * image;
            places.insert(places.end(), {image, 1});
        }
        const std::string best = model.add(
            "Add", {model.add("ArgMax", {sums}, {{"axis", 1}}), model.integers(starts, {images, 1})});
        const std::string picked = model.add("Gather", {reshape(sums, {-1}), best});
        model.output(model.add("ScatterND", {sums, model.integers(places, {images, 1, 2}), picked}));
        return model;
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
        const Plan plan = compileForPictures(sample.path, sample.width, sample.height);
        const double error = sample.errorOf(interpret(plan, {picture}), picture);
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
        const Plan plan = compileForPictures(m_folder / "model.onnx", 3, 4);
        QCOMPARE(interpret(plan, {makePicture({1, 3, 4, 3}, 0)}),
                 (std::vector<std::vector<float>>{{1, 1, 1, 1, 1, 1}, {3, 4}}));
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
        const std::vector<float> maxima = interpret(compileModel(model), {picture}).at(0);
        QCOMPARE(maxima.at(0), 1.F);
        QVERIFY(std::isnan(maxima.at(1)));
    }

    void softmaxIsStable() {
        for (const auto& [length, tolerance] : softmaxTolerances)
            QCOMPARE_LE(worstSoftmaxError(length, stepThroughTwins, m_folder / "model.onnx"), tolerance);
    }

    void logSumExpKeepsInfinities() {
        ModelBuilder model({1, 3, 8, 8});
        model.output(model.add("ReduceLogSumExp", {ModelBuilder::image}, {{"axes", Shape{2, 3}}}));
        std::vector<float> picture(3 * 64, -INFINITY);
        picture[64] = INFINITY;
        picture[128] = 5;
        QCOMPARE(interpret(compileModel(model), {picture}).at(0),
                 (std::vector<float>{-INFINITY, INFINITY, 5}));
    }

    void namesTheFirstLayerThatHalvesCannotHold() {
        QCOMPARE(firstFaultOf({100, 100, 0.01, 0.01}), std::pair(0, LayerFault::None));
        QCOMPARE(firstFaultOf({100, 100, 100, 0.01}), std::pair(3, LayerFault::Overflow));
        QCOMPARE(firstFaultOf({1e-4, 1e-4, 1e4, 1e4}), std::pair(2, LayerFault::Underflow));
        QCOMPARE(firstFaultOf({1, NAN, 1}), std::pair(2, LayerFault::NotANumberInFloat));
    }

    void leavesAnExportsSuppressionToTheCaller() {
        for (const bool keepsClassesApart : {false, true}) {
            ModelBuilder model = suppressingModel(keepsClassesApart);
            VERIFY_CONTAINS(refusalOf(model), "NonZero");
            model.setMetadata("args", "{'batch': 1, 'nms': True}");
            const Plan plan = compileModel(model);
            QCOMPARE(plan.outputs.at(0).view.shape, (Shape{1, 6, 32}));
            QCOMPARE(plan.outputs.at(0).name, readSignature(m_folder / "model.onnx").outputs.at(0).name);
            const auto [confidence, overlap, isClassAgnostic, limit, contenders] =
                plan.suppression.value_or(onnx::Suppression());
            QVERIFY(confidence == 0.25F && overlap == 0.75F && isClassAgnostic != keepsClassesApart &&
                    limit == 30 && contenders == 0);
        }
    }

    void leavesAnOrientedExportsSuppressionToo() {
        ModelBuilder model({1, 3, 8, 8});
        model.setMetadata("args", "{'nms': True}");
        const std::string head = model.add("Reshape", {ModelBuilder::image, model.integers({1, 8, 24})});
        const std::string padded = model.add(
            "Concat", {model.add("Transpose", {head}, {{"perm", Shape{0, 2, 1}}}), model.scalar(0)});
        const std::string scores = model.add("Slice", {padded}), classes = model.add("ArgMax", {scores});
        const std::string passing = model.add("Cast", {model.add("Greater", {scores, model.scalar(0.25)})});
        const std::string best =
            model.add("TopK", {model.add("Mul", {scores, passing}), model.integers({20})});
        const std::string overlaps = model.add("Trilu", {model.add("Gather", {classes, best})});
        const std::string hidden = model.add("Cast", {model.add("Greater", {overlaps, model.scalar(0.75)})});
        const std::string kept =
            model.add("Gather", {best, model.add("NonZero", {model.add("ReduceSum", {hidden})})});
        model.output(model.add(
            "Gather", {padded, model.add("Slice", {kept, model.integers({0}), model.integers({4})})}));

        const Plan plan = compileModel(model);
        QCOMPARE(plan.outputs.at(0).view.shape, (Shape{1, 8, 24}));
        const auto [confidence, overlap, isClassAgnostic, limit, contenders] =
            plan.suppression.value_or(onnx::Suppression());
        QVERIFY(confidence == 0.25F && overlap == 0.75F && !isClassAgnostic && limit == 4 &&
                contenders == 20);
    }

    void followsAFixedBatchThroughOtherAxes() {
        constexpr int64_t images = 3;
        const Plan plan = compileModel(batchMergingModel(images));
        const std::vector<float> picture = makePicture({1, 3, 8, 8}, 0);
        std::vector<float> batch = makePicture({images, 3, 8, 8}, 1);
        std::ranges::copy(picture, batch.begin());
        const auto expected = runReference(m_folder / "model.onnx", batch, {images, 3, 8, 8});
        const auto found = interpret(plan, {picture});
        for (size_t i = 0; i < expected.size(); ++i)
            QCOMPARE_LE(
                differenceOf(found.at(i), std::span(expected[i]).first(expected[i].size() / images)).typical,
                4e-3);
        QCOMPARE(plan.arenaBytes, compileModel(batchMergingModel(2 * images)).arenaBytes);
    }

    void refusesAFixedBatchWhoseImagesMeet() {
        const auto refusalAfter = [&](const char* type, const std::vector<Shape>& lists,
                                      const ModelBuilder::Attributes& attributes = {}) {
            ModelBuilder model({4, 3, 8, 8});
            ModelBuilder::Names inputs{ModelBuilder::image};
            for (const Shape& list : lists) inputs.push_back(model.integers(list));
            model.output(model.add(type, inputs, attributes));
            return refusalOf(model);
        };
        for (const std::string& refusal :
             {refusalAfter("Reshape", {{2, -1}}), refusalAfter("Softmax", {}, {{"axis", 0}}),
              refusalAfter("ReduceMax", {}), refusalAfter("Slice", {{0}, {1}}), refusalAfter("Gather", {{0}}),
              refusalAfter("Tile", {{2, 1, 1, 1}}), refusalAfter("TopK", {{1}}, {{"axis", 0}})})
            VERIFY_CONTAINS(refusal, "fixed batch");
    }

    void takesNodesInAnyOrder() {
        ModelBuilder model({1, 3, 8, 8});
        model.output(model.add("Neg", {"value2"}));
        QCOMPARE(model.add("Relu", {ModelBuilder::image}), "value2");
        QCOMPARE(interpret(compileModel(model), {std::vector(3 * 64, 2.F)}).at(0), std::vector(3 * 64, -2.F));

        model.output(model.add("Neg", {"value3"}));  // its own result
        VERIFY_CONTAINS(refusalOf(model), "never made");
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
        for (const Shape& shape : {Shape{1, 3, 8, 16}, Shape{1, 8, 8, 5}, Shape{1, 192}}) {
            ModelBuilder model(shape);
            model.output(model.add("Relu", {ModelBuilder::image}));
            VERIFY_CONTAINS(refusalOf(model), "its input 'image'");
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
