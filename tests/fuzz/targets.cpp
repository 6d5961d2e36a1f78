#include "tests/fuzz/targets.h"

#include <fstream>
#include <set>

#include "engine/base/errors.h"
#include "engine/base/files.h"
#include "engine/base/text.h"
#include "engine/workflow/json.h"

namespace framemill::fuzz {

namespace fs = std::filesystem;

std::string Target::refusalOf(std::string_view input, const fs::path& folder) const {
    try {
        feed(input, folder);
        return "";
    } catch (const Error& error) {
        return error.what();
    }
}

std::vector<const Target*> allTargets() {
    return {&answerTarget,  &cacheTarget,  &definitionTarget, &folderTarget, &graphTarget,
            &imageTarget,   &jpegTarget,   &labelsTarget,     &ledgerTarget, &modelTarget,
            &packageTarget, &photoTarget,  &pngTarget,        &pythonTarget, &queryTarget,
            &rowsTarget,    &shardsTarget, &textTarget,       &videoTarget};
}

const Target& targetNamed(std::string_view name) {
    std::string names;
    for (const Target* target : allTargets()) {
        if (target->name == name) return *target;
        names += " " + std::string(target->name);
    }
    throw std::invalid_argument("The targets are:" + names);
}

Inputs linesOf(const fs::path& file) {
    return split(trimmed(readFile(FRAMEMILL_TEST_DATA / file)), '\n');
}

Inputs contentsOf(const fs::path& folder, std::string_view extension) {
    const fs::recursive_directory_iterator files(FRAMEMILL_TEST_DATA / folder);
    Inputs contents;
    for (const fs::path& file : std::set<fs::path>(begin(files), end(files)))
        if (file.extension() == extension) contents.push_back(readFile(file));
    return contents;
}

void writeBytes(const fs::path& file, std::string_view bytes) {
    fs::remove(file);  // On ext4, emptying a file instead would wait for the disk.
    std::ofstream(file, std::ios::binary) << bytes;
}

void writeFiles(const fs::path& folder, const Value& files, const Inputs& names) {
    for (const std::string& name : names) {
        const fs::path file = folder / name;
        const Value* contents = files.find(name);
        fs::create_directories(file.parent_path());
        if (!contents) {
            fs::remove(file);
        } else if (contents->is(Value::Type::List) && file.extension() != ".json") {
            std::string lines;
            for (const Value& line : contents->asList()) lines += textOf(line) + '\n';
            writeBytes(file, lines);
        } else {
            writeBytes(file, textOf(*contents));
        }
    }
}

std::string textOf(const Value& value) {
    return value.is(Value::Type::String) ? value.asString() : toJson(value);
}

std::string bigEndianBytes(uint64_t number, int count) {
    std::string bytes;
    while (count-- > 0) bytes += char(number >> 8 * count);
    return bytes;
}

Value memberOr(const Value& object, std::string_view key, const Value& fallback) {
    return object.find(key) ? *object.find(key) : fallback;
}

}  // namespace framemill::fuzz
