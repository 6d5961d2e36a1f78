#include <cmath>
#include <memory>

#include <fmt/format.h>

#include "app/commands.h"
#include "app/interruption.h"
#include "app/job_options.h"
#include "app/terminal.h"
#include "engine/base/units.h"
#include "engine/plan/benchmark.h"

namespace framemill::app {
namespace {

struct BenchOptions {
    JobOptions job;
    plan::BenchmarkOptions benchmark;
    bool asJson = false;
};

void printFigure(const char* name, const std::string& text) {
    printLine(fmt::format("{:<15}{}", name, text));
}

std::string formatRate(double perSecond, std::string_view nouns) {
    const std::string number =
        perSecond < 100 ? fmt::format("{:.3g}", perSecond) : formatCount(std::llround(perSecond));
    return fmt::format("{} {} a second", number, nouns);
}

void printBenchmark(const plan::Benchmark& benchmark) {
    const bool isVideo = benchmark.kind == media::MediaKind::Video;
    const char* rows = isVideo ? "frames" : "images";
    printFigure("Machine", benchmark.device + ", " + formatCount(benchmark.workers, "worker"));
    printFigure("Timed job",
                fmt::format("{} from {} in {}{}", formatCount(benchmark.rows, "row"),
                            formatCount(benchmark.inputs, isVideo ? "video" : "image"),
                            formatDuration(benchmark.seconds),
                            benchmark.failed > 0 ? ", " + formatCount(benchmark.failed, "failure") : ""));
    printFigure("Start-up", fmt::format("{:.2f} s to the first row", benchmark.startupSeconds));
    printFigure("End to end", formatRate(benchmark.endToEndRate, rows));
    printFigure("Decoder alone", formatRate(benchmark.decoderRate, rows));
    for (const plan::Benchmark::ModelRate& model : benchmark.models) {
        std::string text = formatRate(model.pictures, model.picturesPerRow == 1 ? rows : "slices or crops");
        if (model.picturesPerRow > 0 && model.picturesPerRow != 1)
            text = fmt::format("{} ({})", formatRate(model.pictures / model.picturesPerRow, rows), text);
        printFigure("Model alone", model.id + ": " + text);
    }
}

int bench(const BenchOptions& options, const Context& context) {
    const Interruption interruption;
    const std::vector<plan::Benchmark> benchmarks = plan::runBenchmarks(
        context.dataFolder, options.job.load(context), options.benchmark, interruption.token());
    if (options.asJson) {
        printLine(plan::toJson(benchmarks));
        return 0;
    }
    for (const plan::Benchmark& benchmark : benchmarks) {
        if (&benchmark != &benchmarks.front()) printLine("");
        printBenchmark(benchmark);
    }
    return 0;
}

}  // namespace

Command benchCommand() {
    const auto options = std::make_shared<BenchOptions>();
    Command command("bench",
                    "Measure a job's speed on some of its files, and the speed of its decoder and models "
                    "alone. Keeps no results.");
    options->job.addTo(command, {&jobs::JobSettings::output});
    addPositive(command, "--seconds", "S", options->benchmark.seconds,
                "Roughly how many seconds to measure for. Default: 5.");
    addPositive(command, "--copies", "N", options->benchmark.copies,
                "Go through the files exactly N times instead.");
    command.flag("--json", options->asJson, "Print JSON.");
    command.run = [options](const Context& context) { return bench(*options, context); };
    return command;
}

}  // namespace framemill::app
