// Gives the fuzz targets their seeds, the inputs that once found faults, and extreme settings for every
// block.

#include <QTemporaryDir>
#include <csignal>
#include <set>

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "engine/base/files.h"
#include "engine/blocks/blocks.h"
#include "engine/workflow/json.h"
#include "engine/workflow/snapshot.h"
#include "tests/fuzz/targets.h"
#include "tests/support/block_runner.h"
#include "tests/support/test.h"

using namespace framemill;
using namespace framemill::fuzz;

namespace {

/// Far above what any input here needs. Sanitizers reserve terabytes, so they go without.
void capMemoryAndTime() {
#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
    const rlimit memory{1 << 30, 1 << 30}, seconds{30, 30}, noCore{0, 0};
    setrlimit(RLIMIT_DATA, &memory);
    setrlimit(RLIMIT_CPU, &seconds);
    setrlimit(RLIMIT_CORE, &noCore);
#endif
}

/// For each field that takes a number, a large and a small one; and the same for each choice of mode.
std::vector<Value::Object> extremeSettings(const BlockType& type) {
    std::vector<Value::Object> extremes;
    Value::Object allLarge;
    for (const FieldInfo& field : type.fields) {
        if (field.kinds() == kind::any || (field.kinds() & kind::number) == 0) continue;
        const FieldOptions& range = field.options;
        const double most = range.max.value_or(range.below ? *range.below - 1e-9 : INT32_MAX);
        const double least = range.min.value_or(range.above ? *range.above + 1e-9 : INT32_MIN);
        for (const double number : {most, least}) extremes.push_back({{field.name, number}});
        allLarge.emplace_back(field.name, most == INT32_MAX ? 100'000 : std::min(most, 1000.0));
    }
    extremes.push_back(allLarge);
    for (const FieldInfo& field : type.fields)
        for (const std::string& choice : field.choices())
            extremes.emplace_back(allLarge).emplace_back(field.name, choice);
    return extremes;
}

}  // namespace

class ReplayTest : public QObject {
    Q_OBJECT

    QTemporaryDir m_scratch;
    std::filesystem::path m_folder = m_scratch.path().toStdString();

    /// The refusal of each input, from a child process under the caps. Throws if that dies.
    Inputs refusalsOf(const Target& target, const Inputs& inputs) const {
        const std::filesystem::path file = m_folder / "refusals";
        const pid_t child = fork();
        if (child == 0) {
            capMemoryAndTime();
            [&]() noexcept {
                for (const int fatal : {SIGABRT, SIGSEGV, SIGFPE, SIGBUS}) signal(fatal, SIG_DFL);
                Value::List refusals;
                for (const std::string& input : inputs) {
                    writeBytes(file, input);
                    refusals.emplace_back(target.refusalOf(input, m_folder));
                }
                writeBytes(file, takeSnapshot(refusals));
            }();
            _exit(0);
        }
        if (int status = 0; child < 0 || waitpid(child, &status, 0) != child || status != 0)
            throw std::runtime_error("Status " + std::to_string(status) + " for " + readFile(file));
        return Codec<Inputs>::decode(restoreSnapshot(readFile(file)));
    }

private slots:
    void seedsAreAccepted_data() {
        QTest::addColumn<QString>("name");
        // These two begin with the conformance cases, of which some are invalid on purpose.
        for (const Target* target : allTargets())
            if (target != &definitionTarget && target != &rowsTarget)
                QTest::newRow(std::string(target->name).c_str()) << QString::fromUtf8(target->name);
    }

    void seedsAreAccepted() {
        QFETCH(QString, name);
        const Target& target = targetNamed(name.toStdString());
        const Inputs seeds = target.seeds(m_folder), refusals = refusalsOf(target, seeds);
        QVERIFY(seeds.size() > 1);
        for (size_t i = 0; i < seeds.size(); ++i)
            QVERIFY2(refusals[i].empty(), (refusals[i] + " " + seeds[i]).c_str());
    }

    void faultStaysFixed_data() {
        QTest::addColumn<QByteArray>("line");
        for (const std::string& line : linesOf("fuzz/found.jsonl"))
            QTest::newRow(parseJson(line).find("fault")->asString().c_str())
                << QByteArray::fromStdString(line);
    }

    void faultStaysFixed() {
        QFETCH(QByteArray, line);
        const Value found = parseJson(line.toStdString()), input = memberOr(found, "input");
        const std::string bytes = input.is(Value::Type::String)
                                      ? QByteArray::fromHex(input.asString().c_str()).toStdString()
                                      : toJson(input);
        const std::string refusal =
            refusalsOf(targetNamed(found.find("target")->asString()), {bytes}).front();
        if (const Value* expected = found.find("refusal"))
            VERIFY_CONTAINS(refusal, expected->asString());
        else
            QCOMPARE(refusal, "");
    }

    void cacheWithAChangedByteDoesNoHarm() {
        Inputs changed;
        for (const std::string& seed : cacheTarget.seeds(m_folder))
            for (size_t place = 1; place < seed.size(); place += 2)
                changed.emplace_back(seed)[place] = '\x7f';
        QCOMPARE(refusalsOf(cacheTarget, changed), Inputs(changed.size()));
    }

    void longNameIsRefusedBeforeItIsRepeated() {
        const std::string name(100000, 'n');
        std::string yaml = "names: [&a " + name;
        for (int count = 0; count < 100000; ++count) yaml += ",*a";
        yaml += ']';
        const Value coco =
            json("{'images': [], 'annotations': [], 'categories': [{'name': '" + name + "'}]}");
        for (const std::string& refusal :
             refusalsOf(labelsTarget, {toJson(Value::Object{{"data.yaml", yaml}, {"give data.yaml", true}}),
                                       toJson(Value::Object{{"classes.txt", name}, {"val/labels/a.txt", ""}}),
                                       toJson(Value::Object{{"coco.json", coco}})}))
            VERIFY_CONTAINS(refusal, "name of over 1000 bytes");
        VERIFY_CONTAINS(refusalsOf(packageTarget, {toJson(Value::Object{{"names.yaml", yaml}})}).front(),
                        "over 16 MiB of names");
    }

    void manyMergedClassesAreRead() {
        Value::Object merged;
        for (int number = 0; number < 300000; ++number) merged.emplace_back(std::to_string(number), "all");
        const Value files =
            Value::Object{{"results.jsonl", ""}, {"counting.json", toJson(Value::Object{{"merge", merged}})}};
        QCOMPARE(refusalsOf(folderTarget, {toJson(files)}).front(), "");
    }

    void blockTakesOrRefusesExtremeSettings_data() {
        QTest::addColumn<QString>("name");
        // One is replaced before any step runs, and the others need Python for their texts.
        const std::set<std::string_view> untried{"roboflow_core/inner_workflow",
                                                 "roboflow_core/clip_comparison",
                                                 "roboflow_core/yolo_world_model"};
        for (const BlockType& type : blocks::builtInBlocks().types())
            if (type.version == type.info.lastVersion && !type.info.usesNetwork &&
                !untried.contains(type.info.type))
                QTest::newRow(type.name.c_str()) << QString::fromStdString(type.name);
    }

    void blockTakesOrRefusesExtremeSettings() {
        QFETCH(QString, name);
        const BlockType& type = *blocks::builtInBlocks().find(name.toStdString());
        Inputs definitions{toJson(definitionAround(type))};
        for (const Value::Object& settings : extremeSettings(type))
            definitions.push_back(toJson(definitionAround(type, settings)));
        const Inputs refusals = refusalsOf(definitionTarget, definitions);
        QCOMPARE(refusals.front(), "");
        for (size_t i = 0; i < refusals.size(); ++i)
            for (const char* sign : {"out of memory", "OpenCV", "std::", "vector::"})
                QVERIFY2(refusals[i].find(sign) == std::string::npos,
                         (refusals[i] + " " + definitions[i]).c_str());
    }
};

FRAMEMILL_TEST(ReplayTest)
#include "replay_test.moc"
