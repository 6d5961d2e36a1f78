// What blocks hear from other programs: language models' answers, and Python's code and replies.

#include <opencv2/core/mat.hpp>

#include "engine/blocks/language/answers.h"
#include "engine/blocks/language/chat.h"
#include "engine/blocks/python/exchange.h"
#include "engine/blocks/python/manifest.h"
#include "engine/vision/pixels.h"
#include "engine/workflow/editing/json_values.h"
#include "engine/workflow/json.h"
#include "tests/fuzz/targets.h"
#include "tests/support/block_runner.h"

namespace framemill::fuzz {
namespace {

namespace fs = std::filesystem;

struct SampleCall {
    Image image = asFrame(blankImage({48, 32}), 3);
    Services services;
    std::stop_token stop;
    std::string step = "step";
    std::vector<std::string> notes;
    Call call{{&services, &stop, &step, 1, &image, &notes}, Seed()};
};

/// As a row would have it.
template <class T>
void writeIfRead(const std::optional<T>& found) {
    if (found) toJson(*found);
}

void readPredictions(const std::string& answer) {
    using blocks::BadEntries;
    SampleCall sample;
    const std::vector<std::string> classes{"cat", "dog"};
    const blocks::Subject subject{sample.image, classes, {24, 16}};
    for (int format = 0; format <= int(blocks::BoxFormat::UpTo999); ++format)
        for (const BadEntries badEntries : {BadEntries::SpoilAll, BadEntries::SpoilIfAll})
            writeIfRead(boxesInAnswer(answer, subject, blocks::BoxFormat(format), badEntries, sample.call));
    for (const char* task : {"object-detection", "open-vocabulary-object-detection", "region-proposal",
                             "ocr-with-text-detection"})
        writeIfRead(boxesOfFlorence(answer, subject, task, sample.call));
    writeIfRead(masksInAnswer(answer, subject, sample.call));
    writeIfRead(classesInAnswer(answer, subject, "id"));
}

void feedAnswer(std::string_view input, const fs::path&) {
    const Value description = parseJson(input);
    std::string answer;
    for (const Value& part : listMember(description, "parts")) answer += textOf(part);
    if (const Value* body = description.find("completion"))
        answer = blocks::ChatServer{.key = "secret"}.read(textOf(*body), "server").text;
    readPredictions(answer);
    toJson(BlockRunner("json_parser@v1", "{'expected_fields': ['class_name']}").run({{"raw_json", answer}}));
}

/// A reply is to a request that had a picture, and a detection on it.
void feedPython(std::string_view input, const fs::path&) {
    const Value description = parseJson(input);
    if (description.find("manifest")) return void(blocks::PythonManifest(description));
    SampleCall sample;
    blocks::Exchange exchange(&sample.call);
    exchange.pack(Value::List{sample.image, foundOn(sample.image, {{{1, 2, 9, 8}, 0.5, 0, "cat"}})});
    exchange.setBlobs({std::string(16, '\xff'), std::string(8, '\x03'), ""});
    exchange.addPicture(hostPixels(cv::Mat::zeros(8, 8, CV_8UC3)));
    const Value reply = exchange.unpack(memberOr(description, "reply"));
    toJson(reply);
    exchange.pack(reply);
}

}  // namespace

const Target answerTarget{"answer", [](const fs::path&) { return linesOf("fuzz/seeds/answer.jsonl"); },
                          feedAnswer};
const Target pythonTarget{"python", [](const fs::path&) { return linesOf("fuzz/seeds/python.jsonl"); },
                          feedPython};

}  // namespace framemill::fuzz
