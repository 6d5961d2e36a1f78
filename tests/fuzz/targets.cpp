#include "tests/fuzz/targets.h"

#include <fstream>
#include <set>

#include "engine/base/errors.h"
#include "engine/base/files.h"
#include "engine/base/text.h"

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

const Target& targetNamed(std::string_view name) {
    std::string names;
    for (const Target* target : {&definitionTarget, &queryTarget, &rowsTarget, &reviewTarget, &graphTarget,
                                 &modelTarget, &imageTarget, &jpegTarget}) {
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

Value memberOr(const Value& object, std::string_view key, const Value& fallback) {
    return object.find(key) ? *object.find(key) : fallback;
}

}  // namespace framemill::fuzz
