#include <opencv2/imgcodecs.hpp>

#include "engine/base/errors.h"
#include "engine/models/compiler/compile.h"
#include "engine/models/compiler/interpreter.h"
#include "engine/models/described_gpu.h"
#include "engine/models/library/model_check.h"
#include "engine/models/library/model_library.h"
#include "engine/models/model_files.h"
#include "engine/models/networks/host_batch.h"
#include "tests/models/network_set_checks.h"
#include "tests/models/split_checks.h"

namespace framemill::models {
namespace {

/// The GPU's plan, run by the kernels' CPU twins.
class InterpretedNetwork : public Network {
public:
    explicit InterpretedNetwork(const NetworkSpec& wanted)
        : Network(wanted), m_plan(network::compile(onnx::readGraph(wanted.file), wanted)) {}

private:
    static std::vector<float> valuesOf(const InputSpec& input, const NetworkInputs& item) {
        if (!input.picture) return std::get<Tensor>(item.at(input.name)).values();
        const auto& [image, window] = std::get<PlacedPicture>(item.at(input.name));
        const cv::Mat pixels = image->readBgr();
        std::vector<float> values(elementsIn(input.shape));
        fillNetworkInputOnCpu({pixels.data, pixels.step, pixels.cols, pixels.rows, window}, *input.picture,
                              int(input.shape[3]), int(input.shape[2]), values.data());
        return values;
    }

    void runBatches(std::span<const NetworkInputs> items, const Reader& read,
                    const std::stop_token&) const override {
        for (size_t item = 0; item < items.size(); ++item) {
            std::vector<std::vector<float>> inputs;
            for (const InputSpec& input : spec().inputs)
                if (input.constant.empty()) inputs.push_back(valuesOf(input, items[item]));
            const std::vector<std::vector<float>> outputs = network::interpret(m_plan, inputs);
            HostBatch batch(1);
            batch.items = 1;
            for (const std::string& name : spec().outputs) {
                const auto port = std::ranges::find(m_plan.outputs, name, &network::PlanPort::name);
                const std::vector<float>& values = outputs.at(port - m_plan.outputs.begin());
                batch.outputs.push_back(OutputTensor::contiguous(values.data(), false, port->view.shape));
                if (!std::ranges::all_of(values, [](float value) { return std::isfinite(value); }))
                    batch.reject(0, "outputs");
            }
            read(batch, item);
        }
    }

    network::Plan m_plan;
};

class InterpretingGpu : public DescribedGpu {
public:
    InterpretingGpu() : DescribedGpu("Interpreter", {}) {}

    std::unique_ptr<Network> loadNetwork(const NetworkSpec& spec, std::function<int()>) override {
        return std::make_unique<InterpretedNetwork>(spec);
    }
};

}  // namespace

class NetworkSetTest : public QObject {
    Q_OBJECT

    InterpretingGpu m_interpreter;

private slots:
    void aGraphEndsOnTheCpuWhereAnOperatorIsMissing() { checkGraphEndsOnCpu(m_interpreter); }

    void thePartThatTheGpuRunsCanBeChecked() {
        ModelBuilder model = listOfRedCells();
        const ModelFolder folder;
        folder.save(model, "m", {});
        folder.write("m.json", "{'layout': 'yolov7-list'}");
        cv::imwrite(folder.path("red.png"), cv::Mat(32, 32, CV_8UC3, cv::Scalar(0, 0, 192)));
        const ModelCheck check = checkModel(folder.path("m.onnx"), folder.path("red.png"), {});
        QVERIFY(!check.layers.empty() && !check.outputs.empty());
        QVERIFY(check.passes());
    }

    void inputsAndOutputsGoByName() {
        ModelBuilder model;
        const std::string scaled =
            model.add("Mul", {model.floatInput("x", {-1, 2}), model.floatInput("factor", {})});
        model.integerInput("tokens", {1, 2});
        const std::string looked = model.add("Gather", {model.floats({10, 20, 30}, {3}), "tokens"});
        model.namedOutput("sum", model.add("Add", {scaled, looked}), {1, 2});
        model.namedOutput("scaled", scaled, {1, 2});
        ModelFolder folder;
        folder.save(model, "set/only", {});
        folder.write("set/framemill-model.json", "\xEF\xBB\xBF{'networks': {'only': './only.onnx'}}");

        const std::vector<NetworkInputs> items{
            {{"tokens", Tensor({1, 2}, {2, 0})}, {"factor", Tensor({}, {3})}, {"x", Tensor({1, 2}, {1, 2})}},
            {{"tokens", Tensor({1, 2}, {1, 1})},
             {"factor", Tensor({}, {-1})},
             {"x", Tensor({1, 2}, {4, 5})}}};
        for (Gpu* gpu : std::initializer_list<Gpu*>{nullptr, &m_interpreter}) {
            const std::vector<NetworkOutputs> outputs =
                folder.store(gpu).loadNetwork("set", "only", {})->run(items, {});
            QCOMPARE(outputs.at(0).at("sum").values(), (std::vector<float>{33, 16}));
            QCOMPARE(outputs.at(1).at("sum").values(), (std::vector<float>{16, 15}));
            QCOMPARE(outputs.at(1).at("scaled").values(), (std::vector<float>{-4, -5}));
        }
        QCOMPARE(folder.notes, "");
    }

    void thePlansAgreeWithOnnxRuntime() { checkSetAgainstCpu(m_interpreter); }
    void whatTheGpuCannotDoGoesToTheCpu() { checkSetFallsBackToCpu(m_interpreter); }

    void aDetectorStandsOnEitherNetwork() {
        const Image trio = toImage(cv::imread(testData("conformance/media/trio.png")));
        const auto masksOn = [&](Gpu* gpu) {
            ModelStore store({.folders = {testData("conformance/models")}, .gpu = gpu});
            const auto found = store.load("shapes-seg/1").detect({&trio, 1}, {}, {});
            std::map<std::string, double> areas;
            for (const Detection& object : found.at(0))
                areas[object.className] += double(object.mask.value().area());
            return areas;
        };
        const std::map<std::string, double> expected = masksOn(nullptr), found = masksOn(&m_interpreter);
        QCOMPARE(found.size(), 3U);
        for (const auto& [name, area] : expected) QCOMPARE_LT(std::abs(found.at(name) / area - 1), 0.02);
    }

    void whatDoesNotFitIsRefusedByName() {
        SetFolder folder;
        ModelStore& store = folder.store();
        const auto refusalOf = [&](const char* network, const std::vector<InputSpec>& inputs) {
            return messageOf<UnsupportedModel>([&] { store.loadNetwork("set", network, inputs); });
        };
        VERIFY_CONTAINS(refusalOf("text", {}), "no network 'text', only amplifier, comparer, decoder");
        VERIFY_CONTAINS(refusalOf("decoder", {}), "shape of its input 'boxes' open");
        VERIFY_CONTAINS(refusalOf("decoder", {{"boxes", {1, 2, 5}}}),
                        "'boxes' as [-1, -1, 4], not [1, 2, 5]");
        VERIFY_CONTAINS(refusalOf("odd", {{"matrices"}}), "no input 'matrices'");
        VERIFY_CONTAINS(refusalOf("odd", {SetFolder::picture("matrix")}), "as a picture of floats");
        VERIFY_CONTAINS(messageOf<UnsupportedModel>([&] { store.load("set"); }), "not a detector");

        const std::unique_ptr<Network> odd = store.loadNetwork("set", "odd", {});
        const auto failureOf = [&](const NetworkInputs& item) {
            return messageOf<StepError>([&] { odd->run({&item, 1}, {}); });
        };
        const Tensor square({1, 2, 2}, {1, 2, 3, 4});
        VERIFY_CONTAINS(failureOf({}), "needs numbers of [1, 2, 2] as its input 'matrix'");
        VERIFY_CONTAINS(failureOf({{"matrix", Tensor({1, 2}, {1, 2})}}), "needs numbers of [1, 2, 2]");
        VERIFY_CONTAINS(failureOf({{"matrix", square}, {"more", square}}), "not 2");
    }

    void everyFileOfASetDecidesItsResults() {
        SetFolder folder;
        ModelBuilder model({1, 2});
        model.output(model.add("Add", {ModelBuilder::image, model.external({1, 2}, "weights.data", 0)}));
        folder.save(model, "set/onnx/encoder", {});
        folder.write("set/onnx/weights.data", std::string(8, '\0'));
        folder.write("set/README.md", "Not listed.");

        std::vector<std::filesystem::path> expected;
        for (const char* name : {"framemill-model.json", "amplifier.onnx", "comparer.onnx", "decoder.onnx",
                                 "odd.onnx", "onnx/encoder.onnx", "onnx/weights.data", "words.txt"})
            expected.push_back(folder.path("set") / name);
        QCOMPARE(folder.store().sourceFiles("set"), expected);
        QCOMPARE(ModelStore({.files = {{"given", folder.path("set")}}}).sourceFiles("given"), expected);
        QCOMPARE(listModelFiles(folder.path()).size(), 1U);
        QCOMPARE_GT(folder.store().footprint("set").hostBytes, size_t(4 * file_size(expected[3])));
    }

    void aFaultyManifestIsNamed_data() {
        QTest::addColumn<QString>("manifest");
        QTest::addColumn<QString>("message");
        QTest::newRow("syntax") << "{'networks': }" << "not valid JSON";
        QTest::newRow("misspelt") << "{'network': {}}" << "Did you mean 'networks'?";
        QTest::newRow("none") << "{'networks': {}}" << "must name 1 to 64";
        QTest::newRow("missing") << "{'networks': {'a': 'gone.onnx'}}" << "gone.onnx, which is missing";
        QTest::newRow("outside") << "{'networks': {'a': '../set/odd.onnx'}}" << "inside its folder";
        QTest::newRow("no text") << "{'networks': {'a': 'odd.onnx'}, 'files': [3]}" << "not 3";
        QTest::newRow("no list") << "{'networks': {'a': 'odd.onnx'}, 'files': 'words.txt'}" << "a list";
    }
    void aFaultyManifestIsNamed() {
        QFETCH(QString, manifest);
        QFETCH(QString, message);
        const SetFolder folder;
        folder.write("set/framemill-model.json", manifest.toStdString());
        const std::string problem = inspectModel(folder.path("set")).problem;
        VERIFY_CONTAINS(problem, message.toStdString());
        VERIFY_CONTAINS(problem, "framemill-model.json");
    }

    void theLibraryKeepsASetWhole() {
        const SetFolder source;
        const ModelFolder data;
        const ModelLibrary library(data.path());
        const ModelReport added = library.add(source.path("set"));
        QCOMPARE(added.id, "set");
        QCOMPARE(added.networks.size(), 5U);
        VERIFY_CONTAINS(added.gpuObstacle.value_or(""), "odd: the GPU back end has no operator Det");
        QCOMPARE(library.list().size(), 1U);

        ModelStore original({.folders = {source.path()}}), copy({.folders = {library.folder()}});
        QCOMPARE(worstDifference(segmentBoxes(copy, copy), segmentBoxes(original, original)), 0.0);
        library.remove("set");
        QVERIFY(library.list().empty());

        source.write("set/framemill-model.json", "{'networks': {'decoder': 'decoder.onnx'}}");
        QVERIFY(!inspectModel(source.path("set")).gpuObstacle);  // It depends on the number of boxes.
    }

    void oneFunctionTellsWhatAModelFileIs() {
        const SetFolder folder;
        folder.write("package.zip/weights.onnx", "");
        folder.write("photos.onnx/a.jpg", "");
        using enum ModelFileKind;
        for (const auto& [name, kind] : {std::pair{"a.ONNX", ModelFileKind::Network},
                                         {"set/framemill-model.json", ModelFileKind::Network},
                                         {"set", Folder},
                                         {"package.zip", Folder},
                                         {"a.Zip", Archive},
                                         {"a.pt", Checkpoint},
                                         {"a.pth", Checkpoint},
                                         {"photos.onnx", Other},
                                         {"workflow.json", Other}})
            QVERIFY2(modelFileKind(folder.path(name)) == kind, name);

        folder.write("a.zip", "");
        ModelStore store({.files = {{"a", folder.path("a.zip")}}});
        VERIFY_CONTAINS(messageOf<UnsupportedModel>([&] { store.describe("a"); }), "library unpacks it");
    }
};

}  // namespace framemill::models

using framemill::models::NetworkSetTest;
FRAMEMILL_TEST(NetworkSetTest)
#include "network_set_test.moc"
