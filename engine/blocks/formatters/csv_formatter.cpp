#include "engine/workflow/block.h"
#include "engine/workflow/query/python_text.h"
#include "engine/workflow/query/query.h"

namespace framemill::blocks {
namespace {

constexpr const char* timeColumn = "timestamp";

/// Quoting doubles a text's quotes, so a chain of formatters would otherwise fill the memory.
void requireLength(const std::string& text) {
    if (text.size() > 16'000'000)
        throw StepError("the CSV text would be longer than 16 MB. Write fewer or smaller values.");
}

std::string quotedIfNeeded(const std::string& text) {
    if (text.find_first_of(",\"\r\n") == std::string::npos) return text;
    std::string quoted = "\"";
    for (const char letter : text) quoted.append(letter == '"' ? 2 : 1, letter);
    return quoted + '"';
}

std::string cellOf(const Value& value) {
    const std::string text = value.isNull() ? "" : query::toText(value);
    // A spreadsheet would run such a text as a formula.
    const bool isFormula = value.is(Value::Type::String) && text.find_first_of("=+-@\t\r") == 0;
    return quotedIfNeeded(isFormula ? "'" + text : text);
}

struct CsvFormatter {
    Value::Object columns;
    query::NamedChains operations;

    void fields(Fields& f) {
        f("columns_data", columns, {.help = FM_TR("block", "Each column's value."), .required = true});
        f("columns_operations", operations, {.help = FM_TR("block", "Operations to apply to them first.")});
    }

    void check(const Services&) const {
        if (findMember(columns, timeColumn))
            throw FieldError("columns_data", "the block adds a column 'timestamp' itself. Rename yours.");
    }

    struct Output {
        std::optional<std::string> content;
        void fields(Fields& f) {
            f("csv_content", content,
              {.help = FM_TR("block",
                             "A header and up to 16 MB of rows. An image's last crop gets those of all.")});
        }
    };

    std::string header() const {
        std::string line;
        for (const auto& column : columns) line += quotedIfNeeded(column.first) + ',';
        return line + timeColumn + '\n';
    }

    std::string row(Call& call) const {
        std::string line;
        for (const auto& column : operations.apply(columns, call))
            requireLength(line += cellOf(column.second) + ',');
        return line + toIsoText({call.input().video().timestamp}) + '\n';
    }

    static std::vector<Output> runBatch(std::span<CsvFormatter* const> blocks, std::span<Call> calls) {
        std::vector<Output> outputs(blocks.size());
        std::string rows;
        for (size_t i = 0; i < blocks.size(); ++i) {
            requireLength(rows += blocks[i]->row(calls[i]));
            const bool endsImage = i + 1 == blocks.size() || &calls[i + 1].input() != &calls[i].input();
            if (endsImage) outputs[i].content = blocks[i]->header() + std::exchange(rows, {});
        }
        return outputs;
    }
};

}  // namespace

void addCsvFormatter(BlockRegistry& registry) {
    addBlock<CsvFormatter>(
        registry,
        {.type = "roboflow_core/csv_formatter",
         .title = FM_TR("block", "CSV Formatter"),
         .help = FM_TR("block", "Writes values as CSV text, with the media's time in a last column.")});
}

}  // namespace framemill::blocks
