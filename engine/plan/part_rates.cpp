#include "engine/plan/part_rates.h"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <future>

#include "engine/media/image_decoder.h"
#include "engine/plan/trial.h"

namespace framemill::plan {
namespace {

/// Hands out the elements of a list round and round. Thread-safe.
template <class T>
class Rota {
public:
    explicit Rota(std::vector<T> elements) : m_elements(std::move(elements)) {}

    std::vector<T> take(int count) {
        std::vector<T> taken;
        for (size_t next = m_next.fetch_add(count); std::ssize(taken) < count; ++next)
            taken.push_back(m_elements[next % m_elements.size()]);
        return taken;
    }

private:
    std::vector<T> m_elements;
    std::atomic<size_t> m_next = 0;
};

std::vector<std::filesystem::path> filesOf(const InputSurvey& survey) {
    std::vector<std::filesystem::path> files;
    files.reserve(survey.inputs.size());
    for (const SurveyedInput& file : survey.inputs) files.push_back(survey.fileOf(file.input));
    return files;
}

double rateOfRound(const std::vector<TimedWork>& works, double seconds, const std::stop_token& stop) {
    const auto end = std::chrono::steady_clock::now() + std::chrono::duration<double>(seconds);
    std::atomic<int64_t> items = 0;
    const auto repeat = [&](const TimedWork& work) {
        do items += work();
        while (std::chrono::steady_clock::now() < end && !stop.stop_requested());
    };
    const double taken = secondsOf([&] {
        std::vector<std::future<void>> threads;
        threads.reserve(works.size());
        for (const TimedWork& work : works)
            threads.push_back(std::async(std::launch::async, repeat, std::cref(work)));
        for (std::future<void>& thread : threads) thread.get();
    });
    if (stop.stop_requested()) throw Stopped();
    return double(items) / taken;
}

/// One that takes prompts gets one for each picture.
void runOnce(const models::Model& model, models::Task task, std::span<const Image> batch,
             const std::stop_token& stop) {
    const auto anyTokens = [](const auto&, const auto&) { return std::vector<models::Texts::Tokens>{{1}}; };
    switch (task) {
    case models::Task::Classification: model.classify(batch, models::Labels::Single, stop); break;
    case models::Task::Embedding: model.embedImages(batch, stop); break;
    // No step has a blank name, so the model takes no real one for these tokens.
    case models::Task::FindingByName: model.find(batch, {{""}, anyTokens}, {}, stop); break;
    case models::Task::Outlining:
        model.outline(batch, std::vector(batch.size(), std::vector{Box(0, 0, 32, 32)}),
                      models::Proposal::Best, stop);
        break;
    default: model.detect(batch, {}, stop);
    }
}

}  // namespace

double rateOf(int threads, double seconds, const std::function<TimedWork()>& makeWork,
              const std::stop_token& stop) {
    std::vector<TimedWork> works(threads);
    for (TimedWork& work : works) work = makeWork();
    rateOfRound(works, seconds / 4, stop);
    return rateOfRound(works, seconds, stop);
}

PartRates::PartRates(const InputSurvey& survey, Estimate& estimate, double seconds, std::stop_token stop)
    : m_survey(survey), m_estimate(estimate), m_seconds(seconds), m_stop(std::move(stop)) {}

double PartRates::ofDecoder() const {
    return m_survey.inputs.front().input.kind == media::MediaKind::Image ? ofImageDecoder()
                                                                         : ofVideoDecoder();
}

double PartRates::ofImageDecoder() const {
    const jobs::ResourcePlan& plan = m_estimate.resources();
    int64_t largest = 1;
    for (const SurveyedInput& file : m_survey.inputs) largest = std::max(largest, file.decodedBytes);
    const int64_t fitting = std::max<int64_t>(plan.bytesInFlight / largest, 1);
    const auto batch = int(std::min<int64_t>(fitting, plan.decodeBatch));
    const auto threads = int(std::min<int64_t>(fitting / batch, plan.imageDecoders));

    const media::ImageDecoder decoder(m_estimate.job().gpu());
    Rota files(filesOf(m_survey));
    const auto decode = [&] {
        const auto isDecoded = [](const media::DecodedImage& image) { return image.pixels != nullptr; };
        return int(std::ranges::count_if(decoder.decode(files.take(batch)), isDecoded));
    };
    return rateOf(threads, m_seconds, [&] { return decode; }, m_stop);
}

media::VideoReadOptions PartRates::videoOptions() const {
    const jobs::PreparedJob& job = m_estimate.job();
    return {.gpu = job.gpu(),
            .decoders = &job.videoDecoders(),
            .maxFps = job.settings().maxVideoFps,
            .rawFps = job.settings().rawVideoFps,
            .threads = m_estimate.resources().threadsPerReader,
            .stop = m_stop};
}

double PartRates::ofVideoDecoder() const {
    Rota files(filesOf(m_survey));
    const auto makeWork = [&]() -> TimedWork {
        return [&, reader = std::shared_ptr<media::VideoReader>()]() mutable {
            try {
                if (!reader)
                    reader = std::make_shared<media::VideoReader>(files.take(1).front(), videoOptions());
                if (reader->next()) return 1;
            } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): the job reports a broken file
            }
            reader.reset();
            return 0;
        };
    };
    const double rate = rateOf(m_estimate.resources().videoReaders, m_seconds, makeWork, m_stop);
    m_estimate.job().videoDecoders().clear();
    return rate;
}

std::vector<Image> PartRates::modelPictures() const {
    const SurveyedInput& first = m_survey.inputs.front();
    const std::filesystem::path file = m_survey.fileOf(first.input);
    std::shared_ptr<const Pixels> pixels;
    if (first.input.kind == media::MediaKind::Video) {
        pixels = media::VideoReader(file, videoOptions()).next().value().pixels;
    } else {
        const media::DecodedImage decoded =
            media::ImageDecoder(m_estimate.job().gpu()).decode({&file, 1}).front();
        if (decoded.error) throw InputError(*decoded.error);
        pixels = decoded.pixels;
    }
    const Image whole(pixels, "image");
    const std::vector<SliceGrid>& grids = m_estimate.groupOf(first).work.grids;
    if (grids.empty() || grids.front().image != whole.size()) return {whole};
    std::vector<Image> slices;
    for (const Rect& slice : grids.front().slices) slices.push_back(whole.cropped(slice, "slice"));
    return slices;
}

Benchmark::ModelRate PartRates::ofModel(const std::string& id) const {
    jobs::PreparedJob& job = m_estimate.job();
    const jobs::ResourcePlan& plan = m_estimate.resources();
    job.models().setMaxBatch(plan.modelBatch);
    const models::Model& model = job.models().load(id);
    const models::Task task = job.models().describe(id).task;
    Rota pictures(modelPictures());
    const auto infer = [&] {
        const std::vector<Image> batch = pictures.take(job.gpu() ? plan.modelBatch : 1);
        runOnce(model, task, batch, m_stop);
        return int(batch.size());
    };

    double inferences = 0, rows = 0;
    for (const SizeGroup& group : m_estimate.forecast().groups) {
        rows += double(group.items);
        if (group.work.inferences.contains(id))
            inferences += double(group.items) * group.work.inferences.at(id);
    }
    const int threads = job.gpu() ? plan.workers : plan.modelBatch;
    return {id, rateOf(threads, m_seconds, [&] { return infer; }, m_stop), inferences / std::max(rows, 1.0)};
}

}  // namespace framemill::plan
