// Two blocks that watch a stream of embeddings for unusual ones.

#include <algorithm>
#include <cmath>
#include <deque>
#include <numbers>
#include <numeric>

#include <fmt/format.h>

#include "engine/blocks/video/saved_state.h"
#include "engine/workflow/block.h"

namespace framemill::blocks {
namespace {

using Vector = std::vector<double>;

void requireLength(const Vector& embedding, size_t length) {
    if (embedding.size() != length)
        throw FieldError("embedding",
                         fmt::format("its length changed from {} to {}. Use one model for all frames.",
                                     length, embedding.size()));
}

double dot(const Vector& first, const Vector& second) {
    return std::inner_product(first.begin(), first.end(), second.begin(), 0.0);
}

/// A zero vector stays as it is.
Vector normalised(Vector vector) {
    if (const double length = std::sqrt(dot(vector, vector)); length > 0)
        for (double& element : vector) element /= length;
    return vector;
}

void declareEmbedding(Fields& f, Value& embedding, int& warmup) {
    f("embedding", embedding,
      {.help = FM_TR("block", "A list of numbers that describes the frame."),
       .kinds = kind::list,
       .required = true});
    f("warmup", warmup, {.help = FM_TR("block", "How many frames to learn from before judging any.")});
}

struct Verdict {
    bool isOutlier = false;
    double percentile = 0.5;
    bool isWarmingUp = true;

    void fields(Fields& f) {
        f("is_outlier", isOutlier, {.help = FM_TR("block", "Whether this frame is unusual.")});
        f("percentile", percentile,
          {.help = FM_TR("block", "Where it ranks among the frames before it, from 0 to 1.")});
        f("warming_up", isWarmingUp, {.help = FM_TR("block", "Whether it is still too early to judge.")});
    }
};

struct IdentifyOutliers {
    Value input;
    int warmup = 3;
    double threshold = 0.05;
    std::optional<int> windowSize = 32;

    void fields(Fields& f) {
        declareEmbedding(f, input, warmup);
        f("threshold_percentile", threshold,
          {.help = FM_TR("block", "The share of frames, at either end of the ranking, that is unusual.")});
        f("window_size", windowSize,
          {.help = FM_TR("block", "How many of the latest frames to compare with. If empty, all."),
           .min = 1});
    }

    using Output = Verdict;

    struct State : SavedState<State> {
        std::deque<Vector> window;
        int64_t samples = 0;

        void members(StateArchive& archive) { archive(window, samples); }
    };

    Output run(State& state, Call&) const {
        const Vector embedding = normalised(Codec<Vector>::decode(input));
        if (!state.window.empty()) requireLength(embedding, state.window.front().size());
        state.window.push_back(embedding);
        while (windowSize && std::ssize(state.window) > *windowSize) state.window.pop_front();
        if (++state.samples < warmup) return {};

        Vector sum(embedding.size());
        for (const Vector& past : state.window) std::ranges::transform(sum, past, sum.begin(), std::plus());
        const Vector direction = normalised(std::move(sum));
        const double alignment = dot(embedding, direction);
        const auto lessAligned = std::ranges::count_if(
            state.window, [&](const Vector& past) { return dot(past, direction) < alignment; });
        const double percentile = double(lessAligned) / double(state.window.size());
        return {percentile < threshold || percentile > 1 - threshold, percentile, false};
    }
};

enum class Averaging { Exponential, Cumulative, Window };

/// The running mean and standard deviation of one number.
struct Statistic {
    double mean = 0;
    double deviation = 0;
    /// The variance if averaging is exponential, the sum of squared differences if cumulative.
    double spread = 0;
    Vector window;

    void addExponential(double value, double share) {
        mean = (1 - share) * mean + share * value;
        spread = (1 - share) * spread + share * (value - mean) * (value - mean);
        deviation = std::sqrt(spread);
    }
    void addCumulative(double value, double count) {
        const double surprise = value - mean;
        mean += surprise / count;
        spread += surprise * (value - mean);
        deviation = std::sqrt(spread / (count - 1));
    }
    void addToWindow(double value, int size) {
        window.push_back(value);
        if (std::ssize(window) > size) window.erase(window.begin());
        mean = std::accumulate(window.begin(), window.end(), 0.0) / double(window.size());
        double squares = 0;
        for (const double past : window) squares += (past - mean) * (past - mean);
        deviation = std::sqrt(squares / double(window.size()));
    }
    void members(StateArchive& archive) { archive(mean, deviation, spread, window); }
};

struct IdentifyChanges {
    Value input;
    int warmup = 3;
    double threshold = 0.2;
    Averaging averaging = Averaging::Exponential;
    double smoothing = 0.1;
    int windowSize = 10;

    void fields(Fields& f) {
        declareEmbedding(f, input, warmup);
        f("threshold_percentile", threshold,
          {.help = FM_TR("block", "The share of frames, over both ends of the ranking, that is unusual.")});
        f("strategy", averaging,
          {.help = FM_TR("block",
                         "What is usual: mostly the recent frames, all frames alike, or only the latest."),
           .supply = Supply::Literal,
           .choices = "Exponential Moving Average (EMA)|Simple Moving Average (SMA)|Sliding Window"});
        f("smoothing_factor", smoothing,
          {.help = FM_TR("block", "The newest frame's share in the exponential average."),
           .min = 0,
           .max = 1,
           .takesNull = true});
        f("window_size", windowSize,
          {.help = FM_TR("block", "How many frames the sliding window holds."), .min = 1, .takesNull = true});
    }

    struct Output {
        Verdict verdict;
        double zScore = 0;
        Value::List means;
        Value::List deviations;

        void fields(Fields& f) {
            verdict.fields(f);
            f("z_score", zScore,
              {.help =
                   FM_TR("block", "How many standard deviations more like the average it is than usual.")});
            f("average", means, {.help = FM_TR("block", "The average embedding.")});
            f("std", deviations, {.help = FM_TR("block", "How much each of its numbers varies.")});
        }
    };

    struct State : SavedState<State> {
        std::vector<Statistic> elements;
        /// The cosine similarity of each embedding to the average before it.
        Statistic similarity;
        int64_t samples = 0;

        void members(StateArchive& archive) { archive(elements, similarity, samples); }
    };

    Output run(State& state, Call&) const {
        const Vector embedding = normalised(Codec<Vector>::decode(input));
        if (state.samples == 0) state.elements.resize(embedding.size());
        requireLength(embedding, state.elements.size());
        Output output;
        output.verdict.isWarmingUp = state.samples++ < warmup;
        if (state.samples > 1) judge(embedding, state, output);
        for (size_t i = 0; i < embedding.size(); ++i) {
            Statistic& element = state.elements[i];
            if (state.samples == 1)
                element.mean = embedding[i];
            else
                add(element, embedding[i], state.samples);
            output.means.emplace_back(element.mean);
            output.deviations.emplace_back(element.deviation);
        }
        return output;
    }

    void judge(const Vector& embedding, State& state, Output& output) const {
        Vector average(embedding.size());
        std::ranges::transform(state.elements, average.begin(), &Statistic::mean);
        const double similarity = dot(embedding, normalised(std::move(average)));
        Statistic& usual = state.similarity;
        if (state.samples == 2)
            usual.mean = similarity;
        else
            add(usual, similarity, state.samples);
        if (usual.deviation > 0) output.zScore = (similarity - usual.mean) / usual.deviation;
        const double percentile = std::erfc(output.zScore / std::numbers::sqrt2) / 2;
        const bool isExtreme = percentile <= threshold / 2 || percentile >= 1 - threshold / 2;
        output.verdict.percentile = percentile;
        output.verdict.isOutlier = isExtreme && !output.verdict.isWarmingUp;
    }

    void add(Statistic& statistic, double value, int64_t samples) const {
        switch (averaging) {
        case Averaging::Exponential: return statistic.addExponential(value, smoothing);
        case Averaging::Cumulative: return statistic.addCumulative(value, double(samples));
        case Averaging::Window: return statistic.addToWindow(value, windowSize);
        }
    }
};

}  // namespace

void addIdentifyUnusual(BlockRegistry& registry) {
    addBlock<IdentifyOutliers>(
        registry,
        {.type = "roboflow_core/identify_outliers",
         .title = FM_TR("block", "Identify Outliers"),
         .help = FM_TR("block", "Flags the frames whose embedding is unlike those of the latest frames.")});
    addBlock<IdentifyChanges>(
        registry,
        {.type = "roboflow_core/identify_changes",
         .title = FM_TR("block", "Identify Changes"),
         .help = FM_TR("block", "Flags the frames whose embedding changes unusually fast or slowly.")});
}

}  // namespace framemill::blocks
