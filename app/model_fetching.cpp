#include "app/model_fetching.h"

#include <algorithm>
#include <chrono>
#include <cstdio>

#include <fmt/format.h>
#include <unistd.h>

#include "app/interruption.h"
#include "app/terminal.h"
#include "engine/base/units.h"
#include "engine/plan/missing_models.h"

using namespace std::chrono_literals;

namespace framemill::app {
namespace {

/// A bar on a terminal, a line now and then elsewhere.
class DownloadDisplay {
public:
    DownloadDisplay() = default;
    DownloadDisplay(const DownloadDisplay&) = delete;
    ~DownloadDisplay() { clear(); }

    void clear() const {
        if (m_isTerminal) std::fputs("\r\33[K", stderr);
    }

    void show(int64_t bytes, int64_t total) {
        const auto now = std::chrono::steady_clock::now();
        if (now - m_lastShown < (m_isTerminal ? 100ms : 5s) && bytes < total) return;
        if (std::exchange(m_bytesShown, bytes) == bytes) return;
        m_lastShown = now;
        constexpr int64_t barWidth = 20;
        const std::string text =
            fmt::format("{}%, {} of {}", 100 * bytes / total, formatBytes(bytes), formatBytes(total));
        if (m_isTerminal)
            fmt::print(stderr, "\r[{:<{}}] {}\33[K", std::string(barWidth * bytes / total, '#'), barWidth,
                       text);
        else
            printError(text);
    }

private:
    bool m_isTerminal = isatty(STDERR_FILENO) != 0;
    std::chrono::steady_clock::time_point m_lastShown = std::chrono::steady_clock::now();
    int64_t m_bytesShown = 0;
};

[[noreturn]] void refuseToFetchUnasked(const plan::MissingModel& model) {
    throw Refusal(
        fmt::format("Step '{0}' needs the model '{1}', which is not in the library. Its licence is {2}, so "
                    "it is not downloaded automatically. If you accept that licence, run `framemill models "
                    "get {1}`. To use a model of your own, pass --model {1}={3}.",
                    model.step, model.id, model.offer->licence,
                    model.offer->architecture.empty() ? "FILE.onnx" : "FOLDER"));
}

void fetch(const models::ModelLibrary& library, const plan::MissingModel& model) try {
    fetchModel(library, *model.offer, {}, Interruption().token());
} catch (const Stopped&) {
    throw;
} catch (const Error& error) {
    if (library.contains(model.id)) return;  // Another job was quicker.
    if (!model.offer->architecture.empty())
        throw Refusal(fmt::format(
            "Step '{0}' needs the model '{1}', which could not be fetched. {2}\nWithout a network, run "
            "`framemill models "
            "get {1}` elsewhere, bring its folder, and run `framemill models add FOLDER --id {1}`.",
            model.step, model.id, error.what()));
    throw Refusal(fmt::format(
        "Step '{0}' needs the model '{1}', which could not be fetched. {2}\nWithout a network, download {3} "
        "elsewhere, and run "
        "`framemill models add FILE --id {1}`. To use a model of your own, pass --model {1}=FILE.onnx.",
        model.step, model.id, error.what(), model.offer->files.front().urls.front()));
}

}  // namespace

models::ModelReport fetchModel(const models::ModelLibrary& library, const models::RemoteModel& model,
                               const models::ModelAddition& addition, const std::stop_token& stop,
                               const std::filesystem::path& python) {
    printError(fmt::format("Fetching {} ({}). Licence: {}; see {}", model.id, formatBytes(model.bytes()),
                           model.licence.empty() ? "none is stated" : model.licence, model.source));
    DownloadDisplay display;
    const auto tell = [&](const std::string& stage) {
        display.clear();
        printError(stage);
    };
    const models::Conversion conversion{python, tell};
    return library.get(
        model, addition, [&](int64_t bytes, int64_t total) { display.show(bytes, total); }, stop, conversion);
}

void fetchModelsOnFirstUse(const jobs::JobSettings& settings, const std::filesystem::path& dataFolder) {
    const std::vector<plan::MissingModel> missing = plan::missingModels(settings, dataFolder);
    for (const plan::MissingModel& model : missing)
        if (model.offer && !model.offer->isFetchedOnFirstUse) refuseToFetchUnasked(model);
    for (const plan::MissingModel& model : missing)
        if (model.offer) fetch(models::ModelLibrary(dataFolder), model);
}

}  // namespace framemill::app
