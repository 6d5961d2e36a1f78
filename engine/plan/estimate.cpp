#include "engine/plan/estimate.h"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "engine/base/os/file.h"
#include "engine/base/text.h"
#include "engine/base/units.h"
#include "engine/jobs/pipeline/saved_video.h"
#include "engine/media/image_decoder.h"
#include "engine/media/video_writer.h"
#include "engine/models/gpu.h"
#include "engine/plan/work_count.h"

namespace framemill::plan {
namespace {

constexpr int64_t mebibyte = 1 << 20;
constexpr double fullHdPixels = 1920 * 1080;

namespace gpu {
constexpr double startupSeconds = 1;
/// A job with YOLOv8n (8.7 GFLOP) does about as many in the time of one picture through the yardstick.
constexpr double operationsPerYardstick = 8.7e9;
/// What a core spends on a picture that the GPU encodes as a JPEG.
constexpr double writtenJpegPixels = 500e6;
}  // namespace gpu

/// Of one core. Masks, JPEG, PNG and video are measured on a server; the others are round guesses.
namespace core {
constexpr double startupSeconds = 0.3;
constexpr double operations = 50e9;
constexpr double modelFileBytes = 100e6;
constexpr double maskedPictures = 2'000;
constexpr double networkInputPixels = 100e6;
constexpr double jpegPixels = 86 * fullHdPixels;
constexpr double otherImagePixels = 70e6;
constexpr double videoPixels = 120 * fullHdPixels;
constexpr double writtenPngPixels = 60e6;
constexpr double writtenJpegPixels = 100e6;
constexpr double writtenVideoPixels = 100e6;
constexpr double items = 5'000;
}  // namespace core

/// YOLOv8 n to x and YOLOX-s all come close to this, for each byte of their FP32 file and each input pixel.
constexpr double operationsPerByteAndPixel = 8.7e9 / 12.8e6 / (640 * 640);

/// Guesses, in bytes: a row, and the five objects that a picture may show, as boxes and as outlines.
constexpr double rowBytes = 200, boxesBytes = 1'500, outlinesBytes = 15'000;
constexpr double pngBytesPerPixel = 1.5, jpegBytesPerPixel = 0.35;

bool isJpeg(const std::string& path) {
    const std::string name = toLowerAscii(path);
    return name.ends_with(".jpg") || name.ends_with(".jpeg");
}

int countSavedImages(const Workflow& workflow, const jobs::JobSettings& settings) {
    if (!settings.saveImageOutputs) return 0;
    const std::vector<std::string>& chosen = settings.imageOutputsToSave;
    int count = 0;
    for (const Workflow::Output& output : workflow.outputs) {
        if (!chosen.empty() && std::ranges::count(chosen, output.name) == 0) continue;
        for (const auto& [name, column] : output.columns)
            count += workflow.columns[column].kinds == kind::image;
    }
    return count;
}

std::vector<SizeGroup> groupBySize(const InputSurvey& survey, const jobs::JobSettings& settings) {
    std::vector<SizeGroup> groups;
    std::map<std::tuple<media::MediaKind, int, int>, size_t> places;
    for (const SurveyedInput& file : survey.inputs) {
        const auto [place, isNew] =
            places.try_emplace({file.input.kind, file.size.width, file.size.height}, groups.size());
        if (isNew) groups.push_back({.kind = file.input.kind, .size = file.size, .example = file.input.path});
        SizeGroup& group = groups[place->second];
        ++group.files;
        group.items += file.items(settings);
        group.sourceItems += file.sourceFrames;
        group.decodedBytes = std::max(group.decodedBytes, file.decodedBytes);
        group.jpegFiles += isJpeg(file.input.path);
        if (file.isCpuOnly) group.cpuOnlyItems += file.sourceFrames;
    }
    std::ranges::stable_sort(groups, std::greater(), &SizeGroup::items);
    return groups;
}

struct Calibration {
    Basis basis = Basis::Typical;
    double timeFactor = 1;
};

/// The median of the jobs with the same models or, failing those, of all on the same kind of machine.
Calibration calibrate(const std::vector<PastJob>& jobs, bool usesGpu,
                      const std::vector<std::string>& modelIds) {
    for (const Basis basis : {Basis::SimilarJobs, Basis::OtherJobs}) {
        std::vector<double> factors;
        for (const PastJob& job : jobs) {
            const bool isComparable = basis == Basis::SimilarJobs
                                          ? job.modelIds == modelIds
                                          : !job.modelIds.empty() && !modelIds.empty();
            if (job.usedGpu == usesGpu && isComparable) factors.push_back(job.timeFactor);
        }
        std::ranges::sort(factors);
        if (!factors.empty()) return {basis, factors[factors.size() / 2]};
    }
    return {};
}

/// The factor by which the time may be off, either way.
double uncertaintyOf(const Forecast& forecast, const GpuRates& rates) {
    if (forecast.basis == Basis::Sample) return 1.25;
    if (forecast.basis == Basis::SimilarJobs) return 1.5;
    const bool isKnownMachine = forecast.basis == Basis::OtherJobs || (forecast.usesGpu && rates.isMeasured);
    return isKnownMachine ? 2 : 3;
}

}  // namespace

Estimate::Estimate(const Planner& planner, const jobs::JobSettings& settings, const std::stop_token& stop,
                   OtherModels otherModels)
    : m_planner(planner),
      m_otherModels(otherModels),
      m_job(jobs::checkedSettings(settings), planner.dataFolder,
            planner.machine.gpuFor(settings.machineType)),
      m_savedImages(countSavedImages(m_job.workflow(), settings)) {
    planResourceUse();
    countWork(stop);
    addUp();
    addWaitForAnswers();
    estimateMemory();
}

void Estimate::planResourceUse() {
    const Machine& machine = m_planner.machine;
    jobs::MachineResources resources = jobs::measureMachine(m_job, media::ImageDecoder(m_job.gpu()), 0);
    const int64_t limit = m_job.settings().maxMemory;
    resources.cores = machine.cores;
    resources.hostMemory = limit > 0 ? std::min(limit, machine.freeMemory) : machine.freeMemory;
    m_demand = jobs::demandOf(m_job);
    m_resources = jobs::planResources(resources, m_demand);

    m_forecast.usesGpu = m_job.gpu() != nullptr;
    m_forecast.device = m_job.gpu() ? m_job.gpu()->name() : "CPU, " + formatCount(machine.cores, "core");
    m_forecast.workers = m_resources.workers;
    m_forecast.freeMemory = resources.hostMemory;
}

void Estimate::countWork(const std::stop_token& stop) {
    const std::optional<Sample>& sample = m_planner.sample;
    const bool hasSampledModels = sample && sample->modelIds == m_job.modelIds();
    if (hasSampledModels && sample->usedGpu == m_forecast.usesGpu) m_sample = &*sample;

    const WorkCounter counter(m_job, stop);
    m_forecast.contentDependentSteps = counter.contentDependentSteps();
    m_forecast.requests = counter.requests();
    m_forecast.groups = groupBySize(m_planner.survey, m_job.settings());
    for (SizeGroup& group : m_forecast.groups) {
        // A long video is decoded in parts, side by side.
        constexpr int64_t framesPerStream = 1'000;
        if (group.kind == media::MediaKind::Video)
            m_videoStreams += double(std::max(group.files, group.sourceItems / framesPerStream));

        group.work = counter.count(group.kind, group.size);
        for (Requests& requests : m_forecast.requests)
            if (group.work.requests.contains(requests.step))
                requests.count += group.items * group.work.requests.at(requests.step);
        if (hasSampledModels && sample->byKind.contains(group.kind))
            group.work.add(sample->byKind.at(group.kind).extraWork);
    }
}

const SizeGroup& Estimate::groupOf(const SurveyedInput& input) const {
    return *std::ranges::find_if(m_forecast.groups, [&](const SizeGroup& group) {
        return group.kind == input.input.kind && group.size == input.size;
    });
}

void Estimate::addDecoding(const SizeGroup& group, Load& load) const {
    const GpuRates& rates = m_planner.machine.gpuRates;
    const auto pixels = double(group.size.area());
    const double cpuOnlyShare = double(group.cpuOnlyItems) / double(std::max<int64_t>(group.sourceItems, 1));
    if (group.kind == media::MediaKind::Video) {
        // Frames that sub-sampling skips are decoded all the same.
        const double decoded = pixels * double(group.sourceItems) / double(std::max<int64_t>(group.items, 1));
        const double onGpu = m_forecast.usesGpu ? decoded * (1 - cpuOnlyShare) : 0;
        if (onGpu > 0)
            load.decoderSeconds += onGpu / std::min(m_videoStreams * rates.streamPixels, rates.videoPixels);
        const double coreSeconds = (decoded - onGpu) / core::videoPixels;
        load.coreSeconds += coreSeconds;
        load.decoderSeconds += coreSeconds / m_resources.threadsPerReader / double(group.files);
        return;
    }
    const double jpegPixels = pixels * double(group.jpegFiles) / double(group.files);
    const double onGpu = m_forecast.usesGpu ? std::max(jpegPixels - pixels * cpuOnlyShare, 0.0) : 0;
    load.coreSeconds +=
        (pixels - jpegPixels) / core::otherImagePixels + (jpegPixels - onGpu) / core::jpegPixels;
    // The same cores of the GPU decode JPEGs and run the models.
    if (onGpu > 0) load.gpuSeconds += onGpu / rates.jpegPixels;
}

void Estimate::addModels(const SizeGroup& group, Load& load, double& outputBytes) {
    for (const auto& [id, count] : group.work.inferences) {
        const models::ModelInfo& model = m_job.models().describe(id);
        const double pixels = count * double(model.inputSize.area()) * std::pow(m_otherModels.inputScale, 2);
        const double operations = pixels * double(sizeOfFile(model.file)) * operationsPerByteAndPixel;
        if (m_forecast.usesGpu)
            load.gpuSeconds +=
                operations / gpu::operationsPerYardstick / m_planner.machine.gpuRates.yardsticks;
        else
            load.coreSeconds += operations / core::operations + pixels / core::networkInputPixels;
        const bool hasMasks = model.task == models::Task::Outlining ||
                              (model.task == models::Task::Segmentation && !m_otherModels.dropMasks);
        if (hasMasks) load.coreSeconds += count / core::maskedPictures;
        outputBytes += count * (hasMasks ? outlinesBytes : boxesBytes);
    }
}

ItemCost Estimate::typicalCost(const SizeGroup& group) {
    Load load{.coreSeconds = 1 / core::items};
    ItemCost cost{.outputBytes = rowBytes};
    addDecoding(group, load);
    addModels(group, load, cost.outputBytes);

    const bool isPng = m_job.settings().imageFormat == media::ImageFormat::Png;
    const double savedPixels = m_savedImages * double(group.size.area());
    const double jpegRate = m_forecast.usesGpu ? gpu::writtenJpegPixels : core::writtenJpegPixels;
    load.coreSeconds += savedPixels / (isPng ? core::writtenPngPixels : jpegRate);
    cost.outputBytes += savedPixels * (isPng ? pngBytesPerPixel : jpegBytesPerPixel);
    if (group.kind == media::MediaKind::Video) {
        const auto videos = double(jobs::videoOutputs(m_job.workflow(), m_job.settings()).size());
        load.coreSeconds += videos * double(group.size.area()) / core::writtenVideoPixels;
        // A video's segments stay beside the joined file until the job stops.
        cost.outputBytes += videos * 2 * media::videoBytesPerFrame(group.size);
    }

    // On the CPU one worker spreads an item's slices over the cores; a GPU's decoders have their own threads.
    const double threads = m_forecast.usesGpu
                               ? m_resources.workers + m_resources.imageDecoders
                               : m_resources.workers * std::max(group.work.allInferences(), 1.0);
    const double busyCores = std::min<double>(m_planner.machine.cores, threads);
    cost.seconds = std::max({load.coreSeconds / busyCores, load.gpuSeconds, load.decoderSeconds});
    return cost;
}

double Estimate::typicalStartupSeconds() {
    double seconds = m_forecast.usesGpu ? gpu::startupSeconds : core::startupSeconds;
    for (const std::string& id : m_job.modelIds())
        seconds += double(sizeOfFile(m_job.models().describe(id).file)) / core::modelFileBytes;
    return seconds;
}

void Estimate::addUp() {
    const Calibration past = calibrate(m_planner.pastJobs, m_forecast.usesGpu, m_job.modelIds());
    m_forecast.basis = m_sample ? Basis::Sample : past.basis;
    m_forecast.startupSeconds = m_sample ? m_sample->startupSeconds : typicalStartupSeconds();

    Totals& totals = m_forecast.totals;
    totals.seconds = m_forecast.startupSeconds;
    for (const SizeGroup& group : m_forecast.groups) {
        const Sample::Findings findings = m_sample && m_sample->byKind.contains(group.kind)
                                              ? m_sample->byKind.at(group.kind)
                                              : Sample::Findings{.timeFactor = past.timeFactor};
        const ItemCost cost = typicalCost(group);
        const auto items = double(group.items);
        if (group.kind == media::MediaKind::Video) totals.frames += group.items;
        totals.slices += std::llround(items * group.work.slices);
        totals.inferences += std::llround(items * group.work.allInferences());
        totals.seconds += items * cost.seconds * findings.timeFactor;
        totals.outputBytes += std::llround(items * cost.outputBytes * findings.outputFactor);
    }
    const double uncertainty = uncertaintyOf(m_forecast, m_planner.machine.gpuRates);
    const bool missesWork = !m_sample && !m_forecast.contentDependentSteps.empty();
    m_forecast.leastSeconds = totals.seconds / uncertainty;
    m_forecast.mostSeconds = totals.seconds * uncertainty * (missesWork ? 2 : 1);
}

/// Nothing tells how fast a server answers without asking it.
void Estimate::addWaitForAnswers() {
    constexpr double secondsPerAnswer = 5, uncertainty = 5;
    for (const Requests& requests : m_forecast.requests) {
        const double seconds = secondsPerAnswer * std::ceil(double(requests.count) / requests.mostAtOnce);
        m_forecast.totals.seconds += seconds;
        m_forecast.leastSeconds += requests.isExact ? seconds / uncertainty : 0;
        m_forecast.mostSeconds += seconds * uncertainty;
        m_forecast.basis = Basis::Typical;
    }
}

/// The peak: the program, the models, the workers, and as many pixels as the pipeline admits.
void Estimate::estimateMemory() {
    constexpr int64_t programBytes = 100 * mebibyte, driverBytes = 500 * mebibyte,
                      workerBytes = 24 * mebibyte;
    constexpr int64_t framesPerReader = 12;
    int64_t largest = 0, allItems = 0, allBytes = 0, readerBytes = 0;
    for (const SizeGroup& group : m_forecast.groups) {
        largest = std::max(largest, group.decodedBytes);
        allItems += group.items;
        allBytes += group.items * group.decodedBytes;
        if (group.kind == media::MediaKind::Video)
            readerBytes += std::min<int64_t>(group.files, m_resources.videoReaders) * framesPerReader *
                           group.decodedBytes;
    }
    const int64_t items = std::min<int64_t>(allItems, m_resources.itemsInFlight());
    const int64_t meanBytes = allBytes / std::max<int64_t>(allItems, 1);
    const int64_t inFlight = std::max(std::min(items * meanBytes, m_resources.bytesInFlight), largest);
    const int64_t pixels = inFlight + std::min(readerBytes, m_resources.readerBytes);
    // Pictures are drawn only to be saved, one item at a time for each worker.
    const int64_t drawn = m_savedImages > 0 || m_job.settings().saveVideo
                              ? std::min(inFlight, m_resources.workers * largest) * (m_demand.imageCopies + 1)
                              : 0;

    const int64_t segments = m_demand.savesVideo ? (m_resources.videoEncoders + 1) * jobs::segmentBytes : 0;

    const models::ModelFootprint models = m_demand.modelFootprint(m_resources.modelBatch);
    Totals& totals = m_forecast.totals;
    totals.memory =
        programBytes + int64_t(models.hostBytes) + m_resources.workers * workerBytes + drawn + segments;
    totals.memory += m_forecast.usesGpu ? driverBytes : pixels;
    if (m_forecast.usesGpu) totals.gpuMemory = driverBytes + int64_t(models.gpuBytes) + pixels;
}

}  // namespace framemill::plan
