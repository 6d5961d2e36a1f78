#include <algorithm>

#include "engine/workflow/block.h"
#include "engine/workflow/query/python_values.h"
#include "engine/workflow/query/query.h"

namespace framemill::blocks {
namespace {

enum class Mode { Sum, Average, Max, Min, Difference, Count, Distinct, CountDistinct, Counts };

const std::vector<std::string> modeNames{
    "sum", "avg", "max", "min", "values_difference", "count", "distinct", "count_distinct", "values_counts"};

/// One output: a mode of one of the values.
struct Aggregate {
    std::string name;
    Mode mode;
};

struct Aggregates : std::vector<Aggregate> {
    using Conversion = query::TreeCodec<Aggregates, kind::dictionary>;

    Aggregates() = default;
    explicit Aggregates(const query::Node& object) {
        for (const auto& [name, modes] : object.asObject())
            for (const query::Node& mode : query::Node(modes, name).elements())
                push_back({name, Mode(mode.among(modeNames))});
    }
};

/// What one aggregate has seen since the last output. Each mode fills only what it needs.
struct Accumulator {
    Value total = 0;
    Value least;
    Value most;
    query::Tally tally;

    void add(const Value& value, Mode mode) {
        using enum Mode;
        if (mode == Sum || mode == Average) total = query::add(total, value);
        if (mode == Count) total = query::add(total, query::findLength(value).value_or(1));
        if (mode == Min || mode == Max || mode == Difference) {
            if (least.isNull() || std::is_lt(query::compare(value, least))) least = value;
            if (most.isNull() || std::is_gt(query::compare(value, most))) most = value;
        }
        if (mode == Distinct || mode == CountDistinct || mode == Counts)
            for (const Value& element : value.is(Value::Type::List) ? value.asList() : Value::List(1, value))
                tally.add(element);
    }

    Value result(Mode mode, int64_t runs) const {
        switch (mode) {
        case Mode::Sum:
        case Mode::Count: return total;
        case Mode::Average: return query::toFloat(total) / double(runs);
        case Mode::Max: return most;
        case Mode::Min: return least;
        case Mode::Difference: return most.isNull() ? most : query::add(most, query::multiply(least, -1));
        case Mode::CountDistinct: return tally.entries().size();
        case Mode::Counts: return tally.toObject();
        case Mode::Distinct: break;
        }
        Value::List values;
        for (const query::Tally::Entry& entry : tally.entries()) values.push_back(entry.value);
        return values;
    }

    Value save() const {
        Value::List parts{total, least, most};
        for (const query::Tally::Entry& entry : tally.entries())
            parts.insert(parts.end(), {entry.value, entry.count});
        return parts;
    }

    static Accumulator restored(const Value::List& parts) {
        Accumulator accumulator{parts.at(0), parts.at(1), parts.at(2)};
        for (size_t i = 3; i < parts.size(); i += 2)
            accumulator.tally.add(parts[i], parts.at(i + 1).asInteger());
        return accumulator;
    }
};

struct DataAggregator {
    enum class Unit { Seconds, Minutes, Hours, Runs };

    Value::Object data;
    query::NamedChains operations;
    Aggregates aggregates;
    double interval = 0;
    Unit unit = Unit::Seconds;

    void fields(Fields& f) {
        f("data", data, {.help = FM_TR("block", "The values to gather, by name."), .required = true});
        f("data_operations", operations, {.help = FM_TR("block", "Operations to apply to them first.")});
        f("aggregation_mode", aggregates,
          {.help = FM_TR("block",
                         "For each name, a list of sum, avg, max, min, values_difference, count, distinct, "
                         "count_distinct or values_counts. Each makes an output NAME_MODE."),
           .required = true});
        f("interval", interval,
          {.help = FM_TR("block", "How much video goes into one result."), .required = true, .above = 0});
        f("interval_unit", unit,
          {.help = FM_TR("block", "The interval's unit. A run is one frame that reaches this step."),
           .choices = "seconds|minutes|hours|runs"});
    }

    void check(const Services&) const {
        for (const Aggregate& aggregate : aggregates)
            if (!findMember(data, aggregate.name))
                throw FieldError("aggregation_mode",
                                 "'" + aggregate.name + "' is not one of the names in 'data'.");
    }

    std::vector<std::string> outputNames() const {
        std::vector<std::string> names;
        for (const auto& [name, mode] : aggregates) names.push_back(name + "_" + modeNames[size_t(mode)]);
        return names;
    }

    struct State {
        /// Of the interval, in media time.
        std::optional<int64_t> start;
        int64_t runs = 0;
        std::vector<Accumulator> accumulators;

        Value save() const {
            Value::List parts{Codec<decltype(start)>::encode(start), runs};
            for (const Accumulator& accumulator : accumulators) parts.push_back(accumulator.save());
            return parts;
        }
        void restore(const Value& saved) {
            const Value::List& parts = saved.asList();
            *this = {Codec<decltype(start)>::decode(parts.at(0)), parts.at(1).asInteger()};
            for (size_t i = 2; i < parts.size(); ++i)
                accumulators.push_back(Accumulator::restored(parts[i].asList()));
        }
    };

    double elapsed(const State& state, int64_t now) const {
        if (unit == Unit::Runs) return double(state.runs);
        return double(now - *state.start) / (unit == Unit::Hours     ? 3600e6
                                             : unit == Unit::Minutes ? 60e6
                                                                     : 1e6);
    }

    Value::List run(State& state, Call& call) {
        const Value::Object values = operations.apply(std::move(data), call);
        const int64_t now = call.input().video().timestamp;
        state.accumulators.resize(aggregates.size());
        for (size_t i = 0; i < aggregates.size(); ++i)
            state.accumulators[i].add(*findMember(values, aggregates[i].name), aggregates[i].mode);
        state.start = state.start.value_or(now);
        ++state.runs;

        Value::List results(aggregates.size());
        if (elapsed(state, now) < interval) return results;
        for (size_t i = 0; i < aggregates.size(); ++i)
            results[i] = state.accumulators[i].result(aggregates[i].mode, state.runs);
        state = {.start = now};
        return results;
    }
};

}  // namespace

void addDataAggregator(BlockRegistry& registry) {
    addBlock<DataAggregator>(
        registry,
        {.type = "roboflow_core/data_aggregator",
         .title = FM_TR("block", "Data Aggregator"),
         .help = FM_TR("block", "Sums up values over each interval of a video, and gives null in between.")});
}

}  // namespace framemill::blocks
