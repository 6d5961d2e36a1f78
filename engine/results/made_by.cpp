#include "engine/results/made_by.h"

#include "engine/base/json.h"
#include "engine/base/json_writer.h"
#include "engine/results/job_report.h"

namespace framemill::results {
namespace {

RowMaker rowMakerIn(const Json& fields) {
    RowMaker maker{std::string(fields["version"].string()), std::string(fields["machine_type"].string()),
                   std::string(fields["device"].string()), std::string(fields["why_not_gpu"].string())};
    constexpr int64_t mostRows = 100'000'000'000;
    for (const Json range : fields["rows"].elements()) {
        const int64_t first = range.element(0).integer().value_or(0),
                      last = range.element(1).integer().value_or(0);
        if (first > (maker.ranges.empty() ? 0 : maker.ranges.back().last) && first <= last &&
            last <= mostRows)
            maker.ranges.push_back({first, last});
    }
    return maker;
}

void writeRowMaker(JsonWriter& json, const RowMaker& maker) {
    json.beginObject().key("version").string(maker.version).key("machine_type").string(maker.machineType);
    json.key("device").string(maker.device).key("why_not_gpu").string(maker.whyNotGpu);
    json.key("rows").beginArray();
    for (const RowMaker::Range& range : maker.ranges)
        json.beginArray().integer(range.first).integer(range.last).endArray();
    json.endArray().endObject();
}

}  // namespace

int64_t RowMaker::rows() const {
    int64_t sum = 0;
    for (const Range& range : ranges) sum += range.last - range.first + 1;
    return sum;
}

MadeBy readMadeBy(const std::filesystem::path& outputFolder) {
    const auto document = readJobReport(outputFolder);
    return document ? madeByIn(document->root()) : MadeBy();
}

MadeBy madeByIn(const Json& report) {
    const Json fields = report["made_by"];
    MadeBy madeBy;
    if (fields["workflow"].isObject()) madeBy.definition = fields["workflow"].compact();
    if (fields["parameters"].isObject()) madeBy.parameters = fields["parameters"].compact();
    for (const Json word : fields["options"].elements()) madeBy.options.emplace_back(word.string());
    for (const Json model : fields["models"].elements())
        madeBy.models.push_back({std::string(model["id"].string()), std::string(model["name"].string()),
                                 std::string(model["sha256"].string())});
    for (const Json maker : fields["devices"].elements()) madeBy.makers.push_back(rowMakerIn(maker));
    return madeBy;
}

void writeMadeBy(JsonWriter& json, const MadeBy& madeBy) {
    json.beginObject().key("devices").beginArray();
    for (const RowMaker& maker : madeBy.makers) writeRowMaker(json, maker);
    json.endArray().key("models").beginArray();
    for (const MadeBy::Model& model : madeBy.models) {
        json.beginObject().key("id").string(model.id).key("name").string(model.name);
        json.key("sha256").string(model.sha256).endObject();
    }
    json.endArray().key("options").beginArray();
    for (const std::string& word : madeBy.options) json.string(word);
    json.endArray().key("parameters").raw(madeBy.parameters.empty() ? "null" : madeBy.parameters);
    json.key("workflow").raw(madeBy.definition.empty() ? "null" : madeBy.definition).endObject();
}

}  // namespace framemill::results
