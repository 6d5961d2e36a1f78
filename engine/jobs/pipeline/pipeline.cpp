#include "engine/jobs/pipeline/pipeline.h"

#include <algorithm>
#include <atomic>
#include <limits>
#include <thread>

#include "engine/jobs/pipeline/batch_runner.h"
#include "engine/jobs/pipeline/item_queue.h"
#include "engine/jobs/pipeline/video_encoders.h"
#include "engine/jobs/pipeline/video_lane.h"

namespace framemill::jobs {
namespace {

constexpr std::chrono::milliseconds commitInterval(250);
/// Until there is something to show.
constexpr std::chrono::milliseconds firstCommitInterval(20);
/// What a video decoder holds, in frames of three bytes a pixel.
constexpr int64_t framesPerReader = 12;
constexpr int64_t unlimited = std::numeric_limits<int64_t>::max();

/// Counts one more while it lives.
class Counted {
public:
    explicit Counted(std::atomic<int>& count) : m_count(count) { ++m_count; }
    Counted(const Counted&) = delete;
    ~Counted() { --m_count; }

private:
    std::atomic<int>& m_count;
};

class Pipeline {
public:
    Pipeline(const PipelineContext& context, const ResourcePlan& plan, const PipelineHooks& hooks)
        : m_context(context), m_plan(plan), m_hooks(hooks) {}

    void run();

private:
    void guarded(const std::function<void()>& action);
    void decode();
    int nextDecodeBatch();
    void decodeImages(std::span<const NumberedInput> images);
    void decodeVideo(NumberedInput input);
    DecodingHelp decodingHelp();
    void work();
    std::vector<Item> awaitBatch();
    void commitUntilIdle();
    void noteStarted(Reach more);
    bool isStopping() const { return m_stop.stop_requested(); }

    const PipelineContext& m_context;
    const ResourcePlan& m_plan;
    const PipelineHooks& m_hooks;
    std::stop_source m_stop;

    InputCursor m_inputs{m_context.pendingAfter};
    Admission m_pixels{{m_plan.bytesInFlight, m_plan.itemsInFlight()}};
    Admission m_imageDecoders{{unlimited, m_plan.imageDecoders}};
    Admission m_videoReaders{{m_plan.readerBytes, m_plan.videoReaders}};
    VideoEncoders m_videoEncoders{m_context.job, m_plan.videoEncoders, m_stop.get_token()};
    ItemQueue m_queue;
    std::atomic<int> m_busyDecoders = 0;
    std::atomic<int> m_openVideos = 0;
    std::atomic<bool> m_hasIdleDecoder = false;
    std::atomic<int64_t> m_decodeBatches = 0;
    std::atomic<int64_t> m_latestImageBytes = unlimited;

    std::mutex m_mutex;
    std::condition_variable m_threadEnded;
    /// One more than decode images, so that the next headers are read meanwhile.
    int m_decodersLeft = std::max(m_plan.imageDecoders + 1, m_plan.videoReaders);
    int m_workersLeft = m_plan.workers;
    std::exception_ptr m_error;
    Reach m_started;
    Reach m_announced;
};

void Pipeline::run() {
    const std::stop_callback forward(m_context.stop, [this] { m_stop.request_stop(); });
    m_context.recorder.restartNumbering();
    {
        const int decoders = m_decodersLeft;
        std::vector<std::jthread> threads;
        guarded([&] {
            for (int i = 0; i < decoders; ++i) threads.emplace_back([this] { decode(); });
            for (int i = 0; i < m_plan.workers; ++i) threads.emplace_back([this] { work(); });
            commitUntilIdle();
        });
    }
    guarded(m_context.commit);
    if (m_error) {
        m_context.job.videoDecoders().clear();
        std::rethrow_exception(m_error);
    }
    if (m_context.stop.stop_requested()) throw Stopped();
}

/// The first error stops all threads, and is the one that run() throws.
void Pipeline::guarded(const std::function<void()>& action) {
    try {
        action();
    } catch (const Stopped&) {
        m_stop.request_stop();
    } catch (...) {
        const std::scoped_lock lock(m_mutex);
        if (!m_error) m_error = std::current_exception();
        m_stop.request_stop();
    }
}

void Pipeline::commitUntilIdle() {
    while (true) {
        const Recorder::Totals recorded = m_context.recorder.committed();
        const auto interval = recorded.inputs + recorded.frames > 0 ? commitInterval : firstCommitInterval;
        {
            std::unique_lock lock(m_mutex);
            if (m_threadEnded.wait_for(lock, interval, [this] { return m_workersLeft == 0; })) return;
        }
        m_context.commit();
        m_hooks.check();
    }
}

/// Announces twice what is needed, so that announcements are rare.
void Pipeline::noteStarted(Reach more) {
    const std::scoped_lock lock(m_mutex);
    m_started.inputs += more.inputs;
    m_started.frames += more.frames;
    const Recorder::Totals recorded = m_context.recorder.committed();
    const Reach ahead{m_started.inputs - recorded.inputs, m_started.frames - recorded.frames};
    if (ahead.inputs <= m_announced.inputs && ahead.frames <= m_announced.frames) return;
    m_announced = {std::max(m_announced.inputs, 2 * ahead.inputs),
                   std::max(m_announced.frames, 2 * ahead.frames)};
    m_hooks.reaching(m_announced);
}

void Pipeline::decode() {
    guarded([this] {
        while (!isStopping()) {
            std::vector<NumberedInput> inputs = m_inputs.take(nextDecodeBatch());
            if (inputs.empty()) return;
            noteStarted({.inputs = std::ssize(inputs)});
            if (inputs.front().kind == media::MediaKind::Video)
                decodeVideo(std::move(inputs.front()));
            else
                decodeImages(inputs);
        }
    });
    m_hasIdleDecoder = true;
    const std::scoped_lock lock(m_mutex);
    if (--m_decodersLeft == 0) m_queue.close();
}

/// The first ones are small, so that the workers start sooner and the decoders do not all finish at once.
/// Large pictures gain nothing from company, and would hold memory while they wait for their turn.
int Pipeline::nextDecodeBatch() {
    constexpr int64_t mostBytes = 50'000'000;
    const int64_t fitting = std::max<int64_t>(mostBytes / std::max<int64_t>(m_latestImageBytes, 1), 1);
    return int(std::min<int64_t>({++m_decodeBatches, m_plan.decodeBatch, fitting}));
}

/// Inputs get their memory in order, so that their rows come nearly in order too.
void Pipeline::decodeImages(std::span<const NumberedInput> images) {
    std::vector<int64_t> sizes;
    for (const NumberedInput& image : images) sizes.push_back(m_context.source.decodedBytes(image));
    m_latestImageBytes = sizes.back();

    // A group leaves room for the workers' batches and for the next group.
    const int64_t largestGroup = std::min(m_plan.bytesInFlight / 3, m_plan.largestItem);
    m_inputs.awaitTurn(images.front().number, m_stop.get_token());
    for (size_t first = 0, end = 0; first < images.size(); first = end) {
        int64_t bytes = sizes[end++];
        while (end < images.size() && bytes + sizes[end] <= largestGroup) bytes += sizes[end++];
        Admission::Lease lease = m_pixels.acquire({bytes, int64_t(end - first)}, m_stop.get_token());
        const Admission::Lease decoder = m_imageDecoders.acquire({}, m_stop.get_token());
        if (end == images.size()) m_inputs.passTurn(std::ssize(images));

        const Counted busy(m_busyDecoders);
        std::vector<Item> items;
        if (bytes > m_plan.largestItem)
            items.push_back(ItemSource::tooLarge(images[first], bytes, m_plan.largestItem));
        else
            items = m_context.source.decode(images.subspan(first, end - first));
        for (size_t i = 0; i < items.size(); ++i) items[i].lease = lease.split({sizes[first + i]});
        m_queue.push(std::move(items));
    }
}

/// A video's parts wait decoded in memory, which is worth it only where a lone stream would hold the job
/// back. On the CPU the models are slower than that, and so is saving a video.
DecodingHelp Pipeline::decodingHelp() {
    if (!m_context.job.gpu() || m_context.job.settings().saveVideo) return {};
    return {.isAvailable = [this] { return m_hasIdleDecoder && m_openVideos <= 2; },
            .tryAdmit =
                [this](int64_t frames, int64_t frameBytes) {
                    return m_videoReaders.tryAcquire({(framesPerReader + frames) * frameBytes});
                }};
}

void Pipeline::decodeVideo(NumberedInput input) {
    const Counted open(m_openVideos);
    const int64_t number = input.number;
    ItemSource::Video video(m_context.source, std::move(input), m_plan.threadsPerReader, m_stop.get_token(),
                            decodingHelp());
    m_inputs.awaitTurn(number, m_stop.get_token());
    const Admission::Lease reader =
        m_videoReaders.acquire({framesPerReader * video.frameBytes()}, m_stop.get_token());
    m_inputs.passTurn(1);
    while (!video.hasEnded()) {
        Admission::Lease lease = m_pixels.acquire({video.frameBytes()}, m_stop.get_token());
        noteStarted({.frames = 1});
        const Counted busy(m_busyDecoders);
        std::vector<Item> items;
        items.push_back(video.next());
        items.back().lease = std::move(lease);
        m_queue.push(std::move(items));
    }
    noteStarted({.frames = -1});  // The end was no frame.
}

void Pipeline::work() {
    guarded([this] {
        BatchRunner runner(m_context.job, m_context.recorder, m_videoEncoders, m_stop.get_token());
        while (true) {
            std::vector<Item> batch = awaitBatch();
            if (batch.empty()) return;
            m_queue.pushFront(runner.run(std::move(batch)));
        }
    });
    const std::scoped_lock lock(m_mutex);
    --m_workersLeft;
    m_threadEnded.notify_one();
}

/// Decoders that wait for memory are held up by a later stage, and are not to blame.
std::vector<Item> Pipeline::awaitBatch() {
    const Recorder::Clock::time_point start = Recorder::Clock::now();
    const bool isDecoding = m_busyDecoders > 0;
    std::vector<Item> batch = m_queue.take({m_plan.batchBytes, m_plan.batchItems}, m_stop.get_token());
    if (isDecoding && !batch.empty()) m_context.recorder.addTimeSince(start, WorkStage::Decoding);
    return batch;
}

}  // namespace

void runPipeline(const PipelineContext& context, const ResourcePlan& plan, const PipelineHooks& hooks) {
    context.job.models().setMaxBatch(plan.modelBatch);
    Pipeline(context, plan, hooks).run();
}

std::optional<std::string> memoryShortage(const std::function<void()>& action) {
    try {
        action();
        return std::nullopt;
    } catch (const OutOfMemory& error) {
        return error.what();
    } catch (const std::bad_alloc&) {
        return "The system has no memory left.";
    }
}

void runOneByOne(const PipelineContext& context, const ResourcePlan& plan, Reach reach,
                 const std::function<void(const std::string& path, int64_t frame)>& starting) {
    context.job.models().setMaxBatch(1);
    context.recorder.restartNumbering();
    VideoEncoders encoders(context.job, 1, context.stop);
    BatchRunner runner(context.job, context.recorder, encoders, context.stop);
    const auto finish = [&](Item item) {
        std::vector<Item> batch;
        batch.push_back(std::move(item));
        while (!batch.empty()) batch = runner.run(std::move(batch));
        context.commit();
        if (context.stop.stop_requested()) throw Stopped();
    };

    InputCursor cursor(context.pendingAfter);
    for (int64_t taken = 0; taken < reach.inputs; ++taken) {
        std::vector<NumberedInput> inputs = cursor.take(1);
        if (inputs.empty()) return;
        NumberedInput& input = inputs.front();
        // A video may be left unfinished here, and the next input must not wait for it.
        context.recorder.restartNumbering();
        input.number = 0;
        starting(input.path, input.nextFrame);
        if (input.kind == media::MediaKind::Image) {
            const int64_t bytes = context.source.decodedBytes(input);
            finish(bytes > plan.largestItem ? ItemSource::tooLarge(input, bytes, plan.largestItem)
                                            : std::move(context.source.decode(inputs).front()));
            continue;
        }
        ItemSource::Video video(context.source, input, plan.threadsPerReader, context.stop);
        video.lane().checkpointEveryFrame();
        for (int64_t frames = 0; frames <= reach.frames && !video.hasEnded(); ++frames) {
            Item item = video.next();
            const int64_t nextFrame = item.frame + 1;
            finish(std::move(item));
            starting(input.path, nextFrame);
        }
    }
}

}  // namespace framemill::jobs
